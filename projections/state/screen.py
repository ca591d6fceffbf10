"""Who is behind the game master's screen, and what is left of an entry or a state without their numbers."""

from collections.abc import Sequence, Set
from typing import Any, NamedTuple

from cattrs.errors import ForbiddenExtraKeysError

from events.common import EVENTS, Event, HoldChanged
from events.immutable import evolve, frozen
from events.inputs import INPUTS
from events.log.chain import glance
from events.log.codec import Json, read_event
from projections.state.fight import AnyFighter, AnyState, Band, Holds
from projections.state.glimpses import WHOLE, Glimpse
from projections.state.projection import AnyProjection
from projections.state.seals import MOVES_THE_HEAD, events_in

_SEEN_WHEN_SCREENED = ("n", "prev", "at", "by", "hash", "signed", "host", "format", "repeats", "more")
_TELLING = (b'"fighter-joined"', b'"fighter-screened"', b'"fight-ended"', b'"fight-reopened"', b'"to"')
_NOTHING = Glimpse("")


class _Moment(NamedTuple):
    joined: frozenset[str] = frozenset()
    screened: frozenset[str] = frozenset()
    over: bool = False


class Screen:
    """It reads bare events, so that it serves a damaged log too.

    Undoing a `screen` lifts it. But a fighter whose joining is undone still has his sheet in the log, and an amendment
    may stop before it has given the `screen` again, so those stay behind it.
    """

    def __init__(self) -> None:
        self._moments: list[_Moment] = []  # after each entry
        self._lingering: frozenset[str] = frozenset()
        self._joins: dict[str, int] = {}

    def reading(self, lines: Sequence[bytes]) -> "Screen":
        """Take in the lines after those already read."""
        for n in range(len(self._moments), len(lines)):
            now = self._moments[-1] if n else _Moment()
            if any(tag in lines[n] for tag in _TELLING):
                entry = glance(lines[n])
                for event in events_in(entry):
                    now = self._after(now, n, entry, event)
            self._moments.append(now)
        return self

    def _after(self, now: _Moment, n: int, entry: Json, event: Json) -> _Moment:
        tag, who, to = event.get("type"), str(event.get("who")), event.get("to")
        if tag == "fighter-joined":
            self._joins.setdefault(who, n)
            self._lingering -= set() if "repeats" in entry else {who}
            return now._replace(joined=now.joined | {who})
        if tag == "fighter-screened":
            self._lingering -= {who}
            return now._replace(screened=now.screened | {who} if event.get("on") else now.screened - {who})
        if tag in MOVES_THE_HEAD and type(to) is int and 0 <= to < n:
            then, request = self._moments[to], entry.get("input")
            amends = isinstance(request, dict) and "amends" in request
            self._lingering = (
                self._lingering | (now.screened if amends else now.screened - then.joined)
            ) - then.screened
            return then
        return now._replace(over=tag == "fight-ended") if tag in ("fight-ended", "fight-reopened") else now

    @property
    def behind(self) -> frozenset[str]:
        """Those who are screened, even if the end of the fight has made that moot."""
        return self._lingering | self._moments[-1].screened if self._moments else frozenset()

    @property
    def hidden(self) -> frozenset[str]:
        return frozenset() if self._moments and self._moments[-1].over else self.behind

    def joined_in(self, who: str) -> int:
        return self._joins.get(who, 0)


@frozen
class ScreenedEvent(Event):
    """An event that has lost fields which its own class needs. Those that are left read as its attributes."""

    fields: Json

    def __getattr__(self, name: str) -> Any:
        if name != "fields" and name in self.fields:
            return self.fields[name]
        raise AttributeError(name)


def read_screened(event: Json) -> Event:
    try:
        return read_event(event)
    except (KeyError, TypeError, ValueError, ForbiddenExtraKeysError):
        return ScreenedEvent(event)


def screened_entry(entry: Json, hidden: Set[str], projection: AnyProjection, state: AnyState) -> Json:
    """The entry itself, if it gives nothing away. `state` is the one after it."""
    request, glimpses = entry["input"], projection.glimpses
    kind = INPUTS[request["kind"]]
    if entry["n"] and not kind.undoable:
        return entry  # the rules never see these, so no sheet goes into them

    def concerns_them(value: Json, cls: type) -> bool:
        glimpse = glimpses.get(cls, _NOTHING)
        return glimpse is not WHOLE and not hidden.isdisjoint(glimpse.concerns(value, state))

    concerned = [concerns_them(event, EVENTS[event["type"]]) for event in entry["events"]]
    if not (any(concerned) or concerns_them(request, kind)):
        return entry
    events = [
        glimpse.of(event, hidden) if theirs or glimpse.follows else event
        for event, theirs in zip(entry["events"], concerned, strict=True)
        if (glimpse := glimpses.get(EVENTS[event["type"]]))
    ]
    if glimpses.get(kind) is not WHOLE and (kind not in glimpses or concerns_them(request, kind)):
        request = glimpses.get(kind, _NOTHING).of(request, hidden)
    seen = {key: entry[key] for key in _SEEN_WHEN_SCREENED if key in entry}
    return {**seen, "input": request, "events": events, "screened": True}


def screened_state(state: AnyState, hidden: Set[str], projection: AnyProjection) -> AnyState:
    """Each of them is replaced by a stand-in who has only what anyone can see. The open question is left as it is."""

    def fighters(among: dict[str, AnyFighter]) -> dict[str, AnyFighter]:
        return {who: _stand_in(each, state, projection) if who in hidden else each for who, each in among.items()}

    def holds(among: Holds) -> Holds:
        return {key: screened_hold(each, hidden, projection) for key, each in among.items()}

    state = evolve(
        state,
        fighters=fighters(state.fighters),
        departed=fighters(state.departed),
        holds=holds(state.holds),
        holds_by_party={who: holds(his) for who, his in state.holds_by_party.items()},
    )
    seen: AnyState = projection.behind_screen(state)
    return seen


def screened_hold(hold: HoldChanged, hidden: Set[str], projection: AnyProjection) -> HoldChanged:
    """The hold itself, if it gives nothing away, and otherwise with 0 for each number that would."""
    glimpse = projection.glimpses.get(type(hold), _NOTHING)
    if glimpse is WHOLE or hidden.isdisjoint((hold.holder, hold.target)):
        return hold
    kept = glimpse.keeps.split()
    zeros: Json = {name: 0 for name, value in vars(hold).items() if type(value) is int and name not in kept}
    return evolve(hold, **zeros)


def _stand_in(fighter: AnyFighter, state: AnyState, projection: AnyProjection) -> AnyFighter:
    return state.fighter_type(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        typed=fighter.typed,
        health=1,
        max_health=1,
        conditions=fighter.conditions,
        out=fighter.out,
        bot=fighter.bot,
        looks=_band(fighter),
        **projection.in_plain_sight(fighter),
    )


def _band(fighter: AnyFighter) -> Band:
    if fighter.out:
        return "out"
    if fighter.health >= fighter.max_health:
        return "unhurt"
    return "hurt" if 2 * fighter.health > fighter.max_health else "badly-hurt"
