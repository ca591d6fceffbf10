"""Each stated limit, at its edge and just past it, in a process with little memory and time."""

import json
import subprocess
import sys

import pytest

from scuffle import Fight
from tests.portable import WINDOWS
from tests.support import scenario

pytestmark = pytest.mark.slow

MIB = 1024 * 1024
DUEL = scenario("sword-and-axe", Ada={}, Bo={})


def capped(*arguments, input=b""):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (400 * MIB, 400 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    command = [sys.executable, "-m", "scuffle", *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, preexec_fn=None if WINDOWS else cap)


def assert_too_large(done, limit):
    assert (done.returncode, b"too-large" in done.stderr, limit.encode() in done.stderr) == (2, True, True), done.stderr


def with_sheet(**sheet):
    return json.dumps(scenario("sword-and-axe", Ada=sheet, Bo={}))


def crowd(size):
    return json.dumps({"system": "sword-and-axe", "fighters": [{"name": "Orc"}] * size})


@pytest.mark.parametrize(
    ("at_the_edge", "past_it", "limit"),
    [
        (crowd(200), crowd(201), "200 fighters"),
        (with_sheet().ljust(MIB), with_sheet().ljust(MIB + 1), "1 MiB"),
        (with_sheet(a=10_000, d=-10_000), with_sheet(d=-10_001), "10,000"),
        (with_sheet(claws="100d6"), with_sheet(claws="101d6"), "100 dice"),
    ],
    ids=["fighters", "scenario size", "sheet numbers", "dice"],
)
def test_a_scenario_may_reach_a_limit_but_not_pass_it(tmp_path, log, at_the_edge, past_it, limit):
    (tmp_path / "past").write_text(past_it)
    assert_too_large(capped("new", log, tmp_path / "past"), limit)
    (tmp_path / "edge").write_text(at_the_edge)
    assert capped("new", log, tmp_path / "edge").returncode == 0


@pytest.mark.parametrize(
    "text",
    ['{"rules": ' + "[" * 32 + "]" * 32 + "}", "rules = " + "[" * 500_000, "a." * 400_000 + "a = 1"],
    ids=["33 deep", "endless brackets", "an endless dotted key"],
)
def test_nesting_past_32_is_refused(tmp_path, log, text):
    (tmp_path / "deep").write_text(text)
    assert_too_large(capped("new", log, tmp_path / "deep"), "32 levels")


@pytest.mark.parametrize(
    ("at_the_edge", "past_it", "limit"),
    [("note ".ljust(2000, "x"), "note ".ljust(2001, "x"), "2,000 characters"), ("go 600", "go 601", "600")],
    ids=["input", "go"],
)
def test_an_input_may_reach_a_limit_but_not_pass_it(log, at_the_edge, past_it, limit):
    fight = Fight.create(DUEL, log)
    assert_too_large(capped("do", log, at_the_edge, past_it), limit)
    assert fight.status().entry == 1


def test_the_two_hundred_and_first_fighter_cannot_join(log):
    Fight.create(json.loads(crowd(200)), log)
    everyone = ",".join(["orc", *(f"orc-{n}" for n in range(2, 201))])
    done = capped("do", log, f"{everyone} wait", "join like orc")
    assert_too_large(done, "200 fighters")
    assert b" 200  Orc 200 plots" in done.stdout


def test_an_endless_script_is_refused(log):
    Fight.create(DUEL, log)
    assert_too_large(capped("do", log, input=b"#" * (MIB + 1)), "1 MiB")


@pytest.mark.parametrize("command", ["status", "audit"])
def test_a_log_line_past_8_mib_and_a_log_past_1_gib_are_refused(log, command):
    Fight.create(DUEL, log)
    with log.open("ab") as file:
        file.write(b"x" * (8 * MIB + 1) + b"\n")
        file.flush()
        assert_too_large(capped(command, log), "8 MiB")
        file.truncate(1024 * MIB + 1)
    assert_too_large(capped(command, log), "1 GiB")


def test_odds_that_would_take_too_long_are_refused(log):
    Fight.create(json.loads(with_sheet(claws="100d10000")), log)
    assert_too_large(capped("odds", log, "ada claw bo"), "odds")
