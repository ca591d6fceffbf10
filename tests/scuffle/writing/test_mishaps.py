"""Files, arguments and terminals that are not as tidy as they might be."""

import os
import signal
import subprocess
import sys
from uuid import UUID

import pytest

from events.systems import SYSTEMS
from scuffle import Fight, Refused, audit, bot_fight, simulate
from scuffle.cli.commands.simulate import _pool
from tests.support import play, refused, run, scenario, shown, state_of

CAST = scenario("sword-and-axe", Ada={"amr": 6}, Zoë={"amr": 6})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}```", "```\n{}```\n"])
def test_a_log_with_any_line_ends_or_in_a_fence_opens_and_goes_on(log, encoding, end, wrapping):
    fight = play(Fight.create(CAST, seed="x"), "ada punch zoë\ngo")
    log.write_bytes(wrapping.format(fight.log().decode()).replace("\n", end).encode(encoding))
    assert Fight.open(log).status() == fight.status()
    assert Fight.open(log).do("go").n == 3
    assert (Fight.open(log).status().entry, audit(log).verdict) == (3, "verified")


@pytest.mark.parametrize("system", SYSTEMS)
def test_null_is_a_field_left_out(system):
    plain = Fight.create(scenario(system, Ada={}, Bo={}))
    fields = [*plain.status().to_dict()["fighters"][0]["sheet"], "side", "dice", "conditions", "meta"]
    cast = scenario(system, Ada=dict.fromkeys(fields), Bo={"meta": {"discord": None}})
    nulls = dict.fromkeys(["title", "dice", "undo_dice", "auto_go", "rules"])
    assert state_of(Fight.create(cast | nulls)) == state_of(plain)
    with pytest.raises(Refused, match="needs a name"):
        Fight.create({"system": system, "fighters": [{"name": None}]})


def test_a_comment_does_not_swallow_a_second_line(duel):
    assert refused(duel, "ada punch bo # first\nbo punch ada").code == "unreadable"


def test_a_line_must_be_text_but_an_idempotency_key_need_not(duel):
    assert refused(duel, None).code == "unreadable"
    assert [duel.do("note x", idempotency_key=key).n for key in (7, UUID(int=7), 7)] == [1, 2, 1]


def test_a_seed_may_be_a_number_and_a_seat_is_found_however_its_accents_are_encoded():
    assert simulate(CAST, 1, seed=7, rounds=1).seed == "7"
    assert bot_fight(CAST, 7, rounds=1).do("note x", seat="Zoe\u0308").by == "zoë"


def test_a_bot_with_nothing_to_do_adds_no_entries_to_a_go():
    fight = play(Fight.create(scenario("sword-and-axe", Ada={"hp": 50}, Bo={}), seed="x"), "auto bo")
    assert [entry.input.kind for entry in fight.give("go round").entries] == ["act", *["go"] * 6]


def test_the_prompt_keeps_waiting_actions_when_an_answer_is_taken_back(log):
    cast = scenario("spells-and-swords", Ada={"side": "a"}, Bo={"side": "a"}, Cy={})
    fight = play(Fight.create(cast, log, dice="typed"), "go\nroll 20\nroll 1")
    run("play", log, input="ada,bo headlock cy\n19\nundo\n2\n")
    assert shown(fight, "asks") == "bo attack"


def test_an_amendment_for_several_stands_once_the_first_has_acted():
    cast = scenario("spells-and-swords", Ada={"side": "a"}, Bo={"side": "a"}, Cy={})
    fight = Fight.create(cast, dice="typed")
    fight.do("go")
    while fight.status().waiting[0].kind == "roll":
        fight.do("roll 1" if fight.status().waiting[0].who == "cy" else "roll 6")
    if fight.status().waiting[0].who == "cy":
        fight.do("go")
    reply = fight.give(f'amend {fight.do("ada wait").n} "ada,bo headlock cy"')
    assert reply.postponed == ("bo headlock cy",)


def test_a_preview_does_not_show_a_drawn_die_with_other_sides():
    cast = scenario(
        "sword-and-axe", Ada={"a": 200, "amr": 6, "weapons": {"name": "sword", "damage": "1d8"}}, Bo={"hp": 50}
    )
    fight = play(Fight.create(cast, seed="x"), "ada kick bo\ngo")
    assert "new damage die" in fight.preview('amend 1 "ada strike bo"').remarks[-1]


def test_a_line_without_its_quotes_is_shown_with_them(log):
    Fight.create(CAST, log)
    assert '"ada punch zoë"' in run("do", log, "ada", "punch", "zoë").stderr
    assert run("odds", log, "ada", "punch", "zoë", "mod", "-5").exit_code == 0


def command(*arguments, stdout=subprocess.PIPE, **environment):
    line = [sys.executable, "-m", "scuffle", *map(str, arguments)]
    return subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, check=False)


def test_a_narrow_locale_keeps_names_and_minus_signs(log):
    Fight.create(CAST, log, seed="x")
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "latin-1"}
    assert b"- A " in command("do", log, "zoë punch ada", "go", **narrow).stdout


def test_output_that_cannot_be_written_is_not_taken_for_a_damaged_log(log):
    Fight.create(CAST, log)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed, log.open("rb") as read_only:
        piped, failed = (command("status", log, stdout=each) for each in (closed, read_only))
    assert (piped.returncode, piped.stderr) == (141, b"")
    assert (failed.returncode, failed.stderr[:13]) == (2, b"Error: Cannot")


def test_a_second_ctrl_c_cannot_cut_short_the_end_of_a_simulation(request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    with _pool(2):
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
