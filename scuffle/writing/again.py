"""`again`: each fighter's last plots or action, where still legal."""

from collections.abc import Collection
from itertools import islice

from combat.referee.legality import require_fighter, require_open
from events.errors import Refused, illegal
from events.immutable import evolve
from events.inputs import Act
from events.log.codec import Json, structure
from scuffle.writing.draft import Draft

_LOOKS_BACK = 2_000


def again(draft: Draft, named: tuple[str, ...]) -> None:
    state = draft.state
    if not draft.seat.is_gm and not draft.seat.fighters.issuperset(named or draft.seat.fighters or [""]):
        raise Refused("forbidden", f"The seat {draft.seat.name} cannot act for those fighters")
    for who in named:
        require_fighter(state, who)
    require_open(state)
    fighters = named or [
        who
        for who in state.acting
        if draft.seat.speaks_for(who) and who not in state.plots and not state.fighters[who].bot
    ]
    last = _last_actions(draft, fighters)
    for act in (act for who in fighters for act in last.get(who, ())):
        draft.offer(evolve(act, mod=0, why=""))  # a mod was for its own moment
    if not draft.lines:
        raise illegal(
            "\n  ".join(["Nobody who is yet to act has an earlier action that is legal now.", *draft.remarks])
        )


def _last_actions(draft: Draft, fighters: Collection[str]) -> dict[str, list[Act]]:
    record = draft.record
    last: dict[str, list[Act]] = {}
    for n in islice(record.history.lineage(record.history.head), _LOOKS_BACK):
        acts = _acts_in(record.entry(n), draft.system.sealed)
        last = {**{act.actor: [each for each in acts if each.actor == act.actor] for act in acts}, **last}
        if all(who in last for who in fighters):
            break
    return last


def _acts_in(entry: Json, sealed: bool) -> list[Act]:
    """A plot counts once it has been shown. Waiting is not worth repeating."""
    if sealed:
        found = [plot for event in entry["events"] if event["type"] == "plots-shown" for plot in event["plots"]]
    else:
        kind = entry["input"].pop("kind")
        found = [entry["input"]] if kind == Act.kind else []
    return [structure(each, Act) for each in found if each["verb"] != "wait"]
