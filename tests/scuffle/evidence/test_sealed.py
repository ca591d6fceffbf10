"""Two fights that differ only in one sealed plot look the same to every other seat, hashes and times aside."""

import json
import re
import secrets
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.system import system_named
from events.stores.memory import MemoryStore
from events.systems import SYSTEMS
from fixtures import freeze
from projections.state.view import open_to
from scuffle import Fight, Refused, audit
from scuffle.evidence.disputes import compare, explain
from tests.scuffle.evidence.forging import crudely, duel, entries_of, give, recorded, rehashed, said
from tests.support import run, scenario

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
    assert masked(logs[0].read_text("utf-8")) != masked(logs[1].read_text("utf-8"))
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


def trio(system="sword-and-axe"):
    sheet = {"hp": 500, "amr": 10} if system == "sword-and-axe" else {"dp": 500}
    return Fight.create(scenario(system, Ada=sheet, Bo=sheet, Cy=sheet), seed="trio")


@pytest.mark.parametrize(
    "lines",
    [
        ["bo punch cy", "go", "ada kick bo", 'amend 1 "bo kick cy"'],
        ["ada kick bo", "rule bo health 0", "rule cy health 0", "undo"],
        ["ada kick bo", "end", "undo"],
        ["ada kick bo", "go", "undo"],
        ["ada kick bo", "go", "go", "undo to 0"],
        ["bo wait", "ada kick bo", 'amend 1 "go 2"'],
        ["bo wait", "go", "ada kick bo", "undo to 0", "go"],
    ],
    ids=str,
)
def test_a_plot_that_is_still_to_be_played_is_sealed(lines):
    fight = trio()
    give(fight, *lines)
    last = fight.status().entry
    seen = [fight.log("bo").decode(), *(json.dumps(each.told()) for each in fight.entries(seat="bo"))]
    assert not any("kick bo" in each or '"target":"bo"' in each for each in seen)
    assert {fight.status(at, "bo").fighters[1].health for at in range(last + 1)} <= {0, 500}
    assert any("kick bo" in each.text() for each in fight.entries(seat="ada"))
    assert open_to(fight.log().splitlines(), "bo") == fight.log("bo").count(b"\n")


@pytest.mark.parametrize("lines", [["go"], ["undo", "go"], ["end"], ["go", "undo", "redo"], ["end", "join like bo"]])
def test_a_plot_is_open_once_its_second_is_played_or_the_fight_ends(lines):
    fight = trio()
    give(fight, "ada kick bo", *lines)
    assert fight.log("spectator") == fight.log()


def test_the_game_master_is_told_when_an_undo_seals_a_plot_again():
    fight = trio()
    give(fight, "ada kick bo", "bo wait", "go", "cy wait")
    assert fight.give("undo").remarks == ()
    assert fight.give("undo").remarks == ("Sealed again, but others may have seen what Ada and Bo plotted.",)
    assert fight.give("undo").remarks == ()


MOVES = [
    *["bo ATTACK cy", "cy ATTACK ada", "bo wait", "go", "go 2", "undo", "undo", "redo", "undo to N", "end"],
    *['amend N "bo ATTACK ada"', 'amend N "go"', "amend on", "rule cy health 0", "rule cy health 9", "join like cy"],
    *["rule bo health 0", "leave cy", 'note "hm"', "restore N", 'insert N "bo ATTACK ada"', 'insert N "go"'],
    *["amend N nothing", "amend off"],
]


def shown_to(fight, seat):
    last = fight.status().entry
    return {
        "status": [fight.status(at, seat).to_dict() for at in (None, *range(last + 1))],
        "entries": [entry.told() for entry in fight.entries(seat=seat)],
        "replay": [entry.told() for entry in fight.replay(everything=True, seat=seat)],
        "log": fight.log(seat).decode(),
        "audit": audit(fight, seat=seat).to_dict(),
        "explain": explain(fight, "ada", seat).to_dict(),
        "actions": [action.line for action in fight.actions("ada", seat)],
    }


def still_to_be_played(fight, plot):
    """Worked out from the clock, and not from what Scuffle says is sealed."""
    entries, copies = entries_of(fight.log()), {plot}
    for entry in entries:
        copies |= {entry["n"]} if entry.get("repeats") in copies and entry["input"].get("actor") == "ada" else set()
    made_for = max(tuple(fight.status(at=n).clock.values()) for n in copies)
    ended = any(event.type == "fight-ended" for entry in fight.replay() for event in entry.events)
    paused = any(each.kind != "action" for each in fight.status().waiting)
    return not (ended or paused) and tuple(fight.status().clock.values()) <= made_for


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from([("sword-and-axe", "punch"), ("car-wars", "attack")]),
    *[st.lists(st.tuples(st.sampled_from(MOVES), st.integers(0, 99)), max_size=size) for size in (3, 7)],
)
def test_two_fights_that_differ_in_one_sealed_plot_look_alike_whatever_follows(game, before, after):
    system, verb = game
    seen = []
    for target in ("bo", "cy"):
        with patch("secrets.token_bytes", Random(0).randbytes):
            fight = trio(system)
            lines = [*before, (f"ada {verb} {target}", 0), *after]
            given_as = [
                attempt(lambda line=line, n=n, fight=fight: fight.do(numbered(line, n, verb, fight)).n)
                for line, n in lines
            ]
        plot = given_as[len(before)]
        if not isinstance(plot, int) or not still_to_be_played(fight, plot):
            return
        seen.append((given_as, [masked(shown_to(fight, seat)) for seat in ("bo", "spectator")]))
    if seen[0][0] == seen[1][0]:  # or the game master's own lines came out differently
        assert seen[0][1] == seen[1][1]


def numbered(line, n, verb, fight):
    return line.replace("ATTACK", verb).replace("N", str(n % (fight.status().entry + 1)))
