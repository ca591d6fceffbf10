"""Refusals and the transcript, as a player reads them."""

import re
import tomllib

import pytest

from scuffle.simulation import bot_fight
from tests.combat.systems.sword_and_axe.cast import AXE, KNIFE, brawl, grip
from tests.combat.transcripts import told
from tests.support import FIXTURES, refused

REFUSALS = [
    ("", "bo strangle ada", "Bo has no grip on Ada's neck; a Strangle needs one (H3.5)"),
    ("", "bo throw ada", "Bo has no grip on Ada; a Throw needs one (H3.3.1)"),
    ("", "bo break-free ada", "Ada has no grip on Bo to break free of (H3.2.2)"),
    (
        "",
        "cy punch bo",
        "needs a free hand to punch, and the right holds the axe and the left holds the knife (H3.1.3)",
    ),
    ("", "ada disarm bo", "Bo holds no weapon to disarm (H3.7)"),
    ("", "ada bounce jump", "no `jump` for a Thievish Jump (H3.8.6)"),
    ("rule bo set ws 2", "bo somersault", "Somersault needs WS 3 in unarmed combat, and Bo has WS 2 (H3)"),
    ("rule bo set amr 1; bo hand-parry; go", "bo kick ada", "Bo has used all 1 AMR of this round"),
    ("rule bo add prone", "bo jump-kick ada", "Bo is prone, and cannot jump-kick (house rule)"),
    ("rule bo add stunned", "bo kick ada", "Bo is stunned, and cannot act"),
    (grip("left arm", foe="cy"), "cy strike ada with knife", "cannot use the knife with an arm that is held (H3.2.3)"),
    (grip("left leg"), "bo kick ada with left", "Bo's left leg is held, and a held leg cannot kick (house rule)"),
    (grip("neck") + "rule bo add prone", "bo get-up", "Bo cannot get up while held (house rule)"),
]


@pytest.mark.parametrize(("before", "line", "cause"), REFUSALS, ids=[row[1] for row in REFUSALS])
def test_a_refusal_names_its_cause_and_rule(before, line, cause):
    refusal = refused(brawl(before, Cy={"weapons": [AXE, KNIFE]}), line)
    assert refusal.code == "illegal"
    assert cause in refusal.message


def test_a_strangle_shows_its_working_and_when_it_kills():
    text = told(brawl(grip("neck") + "ada strangle bo; go; roll 21", Bo={"co": 12}))
    assert "d100 21 (typed) − A 51 (50, +1 for St†) + D 20 = −10, needs 0 or less" in text
    assert "Bo will die at the end of round 2, second 5" in text  # the 9th second after the 2nd


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("ada disarm bo; go; roll 64", "a Disarm must land on the middle of the arm"),
        (grip("neck") + "ada tighten; go; roll 44", "the grip is already as strong"),
        (grip("neck") + "ada strangle; go; roll 31; ada strangle; go; roll 31", "it would kill no sooner"),
    ],
)
def test_a_hit_that_changes_nothing_says_why(script, why):
    assert f"It comes to nothing: {why}" in told(brawl(script, Bo={"weapons": [AXE]}))


def added_up(working):
    """The sum of "d100 21 − A 51 + D 20", read as a player would."""
    steps = re.split(r" (?=[+−] )", re.sub(r" (\(.*?\)|\[.*?\])", "", working))
    return sum(int(step.split()[-1]) * (-1 if step.startswith("−") else 1) for step in steps)


def test_every_printed_sum_adds_up_in_random_fights():
    cast = tomllib.loads((FIXTURES / "casts" / "sword-and-axe.toml").read_text(encoding="utf-8"))
    bots = {"watch": "random", "raiders": "random"}
    text = "\n".join(told(bot_fight(cast, str(seed), rounds=3, bots=bots)) for seed in range(4))
    sums = re.findall(r": ([^:\n]+) = (−?\d+)", text)
    parts = re.findall(r"(\d+) \((\d+(?:, [+−]\d+ for [^,)]+)+)\)", text)
    assert min(len(sums), len(parts)) > 30
    for working, result in sums:
        assert added_up(working) == int(result.replace("−", "-")), working
    for total, pieces in parts:
        assert sum(int(each.split()[0].replace("−", "-")) for each in pieces.split(", ")) == int(total), pieces
