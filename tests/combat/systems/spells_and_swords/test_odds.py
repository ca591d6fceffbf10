"""Exact odds, against values worked by hand and against icepool; and the sensible bot."""

from fractions import Fraction

import pytest
from icepool import d20

from scuffle import simulate
from tests.combat.systems.spells_and_swords.brawls import HIT, KNIGHT, SWORD, SYSTEM, TROLL, brawl, unbegun
from tests.support import scenario


def markers(result):
    return (result >= 6) + (result >= 15) + (result >= 20)


def hits(bonus):
    return d20.map(lambda face: face == 20 or (face > 1 and face + bonus >= 11))


@pytest.mark.parametrize(
    ("line", "ada", "bo", "attack", "damage", "on_top"),
    [
        ("ada jab bo", {}, {}, 2, -4, 0),
        ("ada wild-swing bo", {"brawl": 1}, {"defense": 3, "armor": 2}, -4, -4, 0),
        ("ada body-slam bo", {"gauntlets": True, "damage": 3}, {}, 1, 3, 0),
        ("ada throat-punch bo", {"attack": 30}, {}, 30, -3, 1),
        ("ada bite bo", {"conditions": "blind"}, {"defense": 9}, -14, -2, 0),
        ("ada attack bo with bite", TROLL, {"conditions": "prone"}, 3, 2, 0),
    ],
)
def test_hits_and_damage_agree_with_icepool(line, ada, bo, attack, damage, on_top):
    odds = brawl(Ada=ada, Bo=bo).odds(line)
    wounds = hits(attack).if_else((d20 + damage).map(markers) + on_top, 0)
    assert odds.chance("hit") == hits(attack).probability(True)
    assert odds.damage == {each: wounds.probability(each) for each in wounds.outcomes()}


@pytest.mark.parametrize(
    ("script", "line", "outcome", "chance"),
    [
        ("", "ada headlock bo", "knocked-out", "1/2"),
        ("", "ada bite bo", "lost-ear", "9/160"),  # 9/20 × 1/4 × 1/2
        ("", "ada poke-in-the-eye bo", "permanent", "1/4"),
        ("", "ada head-butt bo", "ada-stunned", "11/20"),
        ("", "ada choke-hold bo", "subdual", "11/20"),
        ("", "ada taunt bo", "distracted", "11/20"),
        ("", "ada jab bo", "grab", "0"),
        ("rule ada add flustered", "ada jab bo", "miss", "1"),
        (f"ada basic-grab bo\n{HIT}", "ada jab bo", "grab", "0"),
        (f"ada wrestle bo\n{HIT}", "bo break-free", "subdual-escaped", "11/20"),
        (f"ada wrestle bo\n{HIT}\nbo wait", "ada kill", "dead", "3/5"),
        (f"ada wrestle bo\n{HIT}\nbo wait", "ada pressure", "damage", "13/20"),
        ("rule bo add prone", "ada attack bo", "no-attack", "7/60"),  # 14 rows in 60, half of the time
    ],
)
def test_a_chance_is_as_worked_by_hand(script, line, outcome, chance):
    assert brawl(script).odds(line).chance(outcome) == Fraction(chance)


def test_the_odds_of_an_attack_run_over_the_whole_table():
    # Rows 17 and 18 give way to row 16, row 40 to row 39, and an Opportunity Attack to row 1.
    modifiers = [-2] * 7 + [2] + [1] * 8 + [-1]
    faces = 10 * (60 - len(["intimidate", "taunt", "clinch"])) + sum(modifiers)
    odds = brawl().odds("ada attack bo")
    assert odds.chance("hit") == Fraction(faces, 60 * 20)
    assert sum(each.chance for each in odds.outcomes) == 1


def test_half_of_an_armed_fighters_odds_are_his_weapons():
    odds = brawl(Ada=KNIGHT, Bo={"weapon": SWORD}).odds("ada attack bo")
    assert (odds.chance("weapon-attack"), odds.chance("disarmed")) == (Fraction(1, 2), Fraction(9, 2 * 60 * 20))


def test_odds_can_be_asked_before_his_turn():
    assert unbegun().odds("bo jab ada").chance("hit") == brawl().odds("bo jab ada").chance("hit") == Fraction(3, 5)


@pytest.mark.parametrize(("sheet", "random", "sensible"), [({}, "ada", "bo"), (KNIGHT, "bo", "ada")])
def test_the_sensible_bot_beats_the_random_one_in_a_mirror_duel(sheet, random, sensible):
    assert simulate(scenario(SYSTEM, Ada=sheet, Bo=sheet), 40, bots={random: "random"}).wins[sensible].share >= 0.8
