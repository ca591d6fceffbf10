"""python play.py URL HOST_TOKEN SYSTEM: a fight, and then the other routes, through the generated Python client."""

import json
import random
import sys
from datetime import datetime
from typing import Any, TypeVar

from scuffle_client import AuthenticatedClient, models
from scuffle_client.api.evidence import audit_fight, audit_upload, get_log, get_odds, get_replay
from scuffle_client.api.hosting import fork_fight, get_seat, list_fights, start_fight
from scuffle_client.api.playing import get_status, give_input, list_actions, list_entries, preview_input
from scuffle_client.api.reference import check_scenario, get_system, list_examples, list_systems
from scuffle_client.api.summaries import explain_fighter, get_sheets
from scuffle_client.types import Response

T = TypeVar("T")

url, host_token, system = sys.argv[1:]
host, chance = AuthenticatedClient(url, host_token), random.Random(1)


def whole(response: Response[models.Problem | T]) -> T:
    """The parsed answer, which must hold all that was sent."""
    parsed: Any = response.parsed
    assert response.status_code < 300, response.content
    if hasattr(parsed, "to_dict"):
        require_same(parsed.to_dict(), json.loads(response.content), type(parsed).__name__)
    answer: T = parsed
    return answer


def require_same(kept: object, sent: object, place: str) -> None:
    if isinstance(kept, dict) and isinstance(sent, dict):
        for key in kept | sent:
            require_same(kept.get(key, ...), sent.get(key, ...), f"{place}.{key}")
    elif isinstance(kept, list) and isinstance(sent, list):
        for n, (one, other) in enumerate(zip(kept, sent, strict=True)):
            require_same(one, other, f"{place}[{n}]")
    elif isinstance(kept, str) and isinstance(sent, str) and place.endswith("at"):
        assert kept == sent or datetime.fromisoformat(kept) == datetime.fromisoformat(sent), place
    else:
        assert kept == sent, f"{place} was sent as {sent!r}, and read as {kept!r}"


assert system in [each.name for each in whole(list_systems.sync_detailed(client=host)).systems]
assert whole(get_system.sync_detailed(system, client=host)).verbs
example = next(each for each in whole(list_examples.sync_detailed(client=host)).examples if each.system == system)
# The last fighter is screened, so the spectator's answers have all three kinds of entry.
example.scenario = "[[fighters]]\nscreened = true".join(example.scenario.rsplit("[[fighters]]", 1))
checked = whole(check_scenario.sync_detailed(client=host, body=models.Sources(scenario=example.scenario)))
assert checked.scenario is not None

new_fight = models.NewFight(scenario=checked.scenario, dice=models.NewFightDiceType0.TYPED)
started = whole(start_fight.sync_detailed(client=host, body=new_fight))
fight, seats = started.id, {seat: AuthenticatedClient(url, token) for seat, token in started.seats.to_dict().items()}
acted: set[str] = set()
frail = f"rule {','.join(each.id for each in checked.sheets)} health 2"  # or the fight is long
whole(give_input.sync_detailed(fight, client=host, body=models.NewLine(line=frail)))

while not (status := whole(get_status.sync_detailed(fight, client=host))).over:
    whole(get_status.sync_detailed(fight, client=seats["spectator"]))
    wanted = next((each for each in status.waiting if each.kind != "action" or each.who not in acted), None)
    client = seats[wanted.who if wanted else "gm"]
    body: models.NewGo | models.NewRoll | models.NewChoose | models.NewLine
    match wanted:
        case models.WaitingForRoll():
            count, sides = map(int, wanted.dice.split("d"))
            body = models.NewRoll(kind="roll", numbers=[chance.randint(1, sides) for _ in range(count)])
        case models.WaitingForChoice():
            body = models.NewChoose(kind="choose", option=chance.choice(wanted.options))
        case models.WaitingForAction():
            actions = whole(list_actions.sync_detailed(fight, client=client)).actions
            side = {each.id: each.side for each in status.fighters}
            foes = [each.id for each in status.fighters if each.side != side[wanted.who] and not each.out]
            body = models.NewLine(line=chance.choice([each for each in actions if each.target in foes] or actions).line)
            if status.entry < 10:
                whole(get_odds.sync_detailed(fight, client=host, line=body.line))
            acted.add(wanted.who)
        case _:
            body, acted = models.NewGo(kind="go"), set()
    reply = whole(give_input.sync_detailed(fight, client=client, body=body))
    whole(list_entries.sync_detailed(fight, client=seats["spectator"], after=reply.entries[0].n - 1))

refused = give_input.sync(fight, client=seats["spectator"], body=models.NewLine(line="undo"))
assert isinstance(refused, models.Problem) and refused.code == "forbidden"
assert whole(get_seat.sync_detailed(fight, client=host)).seat == "gm"
assert whole(preview_input.sync_detailed(fight, client=host, body=models.NewUndo(kind="undo"))).entries
assert whole(explain_fighter.sync_detailed(fight, client=host, fighter=status.fighters[0].id)).entries
assert whole(get_replay.sync_detailed(fight, client=host)).startswith("<!")
assert fight in [each.id for each in whole(list_fights.sync_detailed(client=host)).fights]
whole(fork_fight.sync_detailed(fight, client=host, body=models.AtObject(at=1)))
survivors = whole(get_sheets.sync_detailed(fight, client=host))
whole(start_fight.sync_detailed(client=host, body=models.NewFight(scenario=survivors)))
log = whole(get_log.sync_detailed(fight, client=host))
assert whole(audit_upload.sync_detailed(client=host, body=log)).entries == status.entry + 1

print(f"Winner: {status.winner}. Audit: {whole(audit_fight.sync_detailed(fight, client=host)).verdict}.")
