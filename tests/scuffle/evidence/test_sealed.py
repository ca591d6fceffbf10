"""Two fights that differ only in one sealed plot look the same to every other seat, hashes and times aside."""

import json
import re
import secrets
from random import Random

import pytest

from combat.rules.system import system_named
from events.stores.memory import MemoryStore
from events.systems import SYSTEMS
from fixtures import freeze
from projections.state.view import open_to
from scuffle import Fight, Refused, audit
from scuffle.evidence.disputes import compare, explain
from tests.scuffle.evidence.forging import crudely, duel, entries_of, give, recorded, rehashed, said
from tests.support import run

_HASH_OR_TIME = re.compile(r"[0-9a-f]{16,64}|\d{4}-\d\d-\d\dT[\d:.]+Z")


def masked(value):
    return _HASH_OR_TIME.sub("", value if isinstance(value, str) else json.dumps(value))


@pytest.fixture(params=[name for name in SYSTEMS if system_named(name).sealed])
def pair(request, tmp_path, monkeypatch):
    """Two logs, and the fighter who has not plotted. The game master gave a mod with one of the two plots."""
    logs = []
    for pick in (0, -1):
        monkeypatch.setattr(secrets, "token_bytes", Random(0).randbytes)
        (tmp_path / str(pick)).mkdir()
        logs.append(tmp_path / str(pick) / "fight.jsonl")
        fight = Fight.create(freeze.cast(request.param), logs[-1])
        freeze.play_to_a_roll(fight, Random(1))
        plotter, other, *_ = (each.who for each in fight.status().waiting)
        attacks = [action.line for action in fight.actions(plotter) if action.target]
        give(fight, attacks[pick] + ' mod +3 "a secret"' * -pick, "undo", "redo", 'note "after it"')
    assert masked(logs[0].read_text()) != masked(logs[1].read_text())
    return logs, plotter, other


def attempt(call):
    try:
        return call()
    except Refused as refusal:
        return [refusal.code, refusal.message]


def in_python(log, seat, plotter, other):
    fight = Fight.open(log)
    last = fight.status().entry
    lines = [action.line for who in (plotter, other) for action in fight.actions(who, seat)]
    return {
        "status": [fight.status(at, seat).to_dict() for at in (None, *range(last - 4, last))],
        "actions": lines,
        "odds": [attempt(lambda line=line: fight.odds(line, seat).to_dict()) for line in (lines[0], lines[-1])],
        "entries": [[entry.told(), entry.text("markdown"), repr(entry.events)] for entry in fight.entries(seat=seat)],
        "replay": [entry.told() for entry in fight.replay(everything=True, seat=seat)],
        "log": fight.log(seat).decode(),
        "fork": fight.fork(seat=seat).status().to_dict(),
        "late fork": attempt(lambda: fight.fork(at=last, seat=seat).log().decode()),
        "audit": [audit(each, seat=seat).to_dict() for each in (fight, log, log.read_bytes())],
        "explain": [explain(fight, who, seat).to_dict() for who in (plotter, other)],
        "preview": attempt(lambda: fight.preview("go", seat).to_dict()),
        "inputs": [attempt(lambda line=line: fight.give(line, seat).to_dict()) for line in ("undo", "again", *lines)],
    }


def on_the_command_line(log, seat, plotter, other):
    action = Fight.open(log).actions(other)[0].line
    commands = [
        *(["status"], ["actions"], ["actions", plotter], ["replay", "--all"], ["audit"], ["odds", action]),
        *(["explain", plotter], ["compare", log], ["undo"], ["do", "go"]),
    ]
    results = [run(name, log, *rest, "--as", seat, *form) for name, *rest in commands for form in ([], ["--json"])]
    results += [run("fork", log, log.with_name("fork.jsonl"), "--as", seat), run("do", log, action, "--as", seat)]
    assert [each.exit_code for each in results[:16]] == [0] * 16
    return [each.output.replace(str(log.parent), "") for each in results]


@pytest.mark.parametrize("outputs", [in_python, on_the_command_line])
@pytest.mark.parametrize("spectating", [False, True])
def test_a_sealed_plot_makes_no_difference_to_any_output(pair, outputs, spectating):
    logs, plotter, other = pair
    one, two = (masked(outputs(log, "spectator" if spectating else other, plotter, other)) for log in logs)
    assert one == two


def test_the_two_fights_compare_as_the_same_only_for_other_seats(pair):
    logs, plotter, other = pair
    lines = [log.read_bytes().splitlines(keepends=True) for log in logs]
    entries = entries_of(b"".join([*lines[0][:-4], *lines[1][-4:]]))
    assert compare(logs[0], rehashed(entries), other).relation == "same"
    assert compare(logs[0], rehashed(entries), plotter).relation == "parted"


def test_no_report_holds_an_unrevealed_key(pair):
    (log, _), plotter, other = pair
    (key,) = Fight.open(log).secret_keys().values()
    for seat in ("gm", "spectator", plotter, other):
        assert key.hex()[:16] not in run("audit", log, "--as", seat, "--json").output


def test_a_seats_audit_stops_before_the_plot_and_does_not_take_a_later_receipt_for_a_cut():
    fight = duel()
    fight.do("ada punch bo", "ada")
    own = fight.do("bo kick ada", "bo")
    report = audit(fight, [own.receipt], "bo")
    assert (report.verdict, report.entries, report.sealed_from, report.witnessed_to) == ("verified", 1, 1, None)
    assert "stops before entry 1" in said(report)
    assert audit(fight, [f"2:{'ab' * 16}"], "bo").verdict == "failed"


def test_a_damaged_log_still_keeps_a_plot_from_a_seat_and_still_shows_earlier_damage():
    fight = duel()
    give(fight, "ada punch bo", "go", "ada kick bo")
    entries = entries_of(fight.log())
    entries[3]["events"][0]["type"] = "plodded"
    assert "kick" in json.dumps(audit(crudely(entries)).to_dict())
    assert "kick" not in json.dumps(audit(crudely(entries), seat="bo").to_dict())
    entries[2]["by"] = "ada"
    assert audit(crudely(entries), seat="bo").fault.entry == 2


def test_reading_lines_and_reading_a_fight_agree_on_what_a_seat_may_have(system):
    lines = recorded(system).splitlines()
    for count in range(1, len(lines) + 1):
        fight = Fight(MemoryStore(lines[:count]))
        for seat in ("gm", "spectator", *(each.id for each in fight.status().fighters)):
            assert open_to(lines[:count], seat) == fight.log(seat).count(b"\n")


def test_an_unknown_seat_is_refused():
    with pytest.raises(Refused, match="Did you mean ada"):
        audit(duel(), seat="adda")
