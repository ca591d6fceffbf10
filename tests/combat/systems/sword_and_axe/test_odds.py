from fractions import Fraction

import pytest
from icepool import d
from icepool import map as mapped

from tests.combat.systems.sword_and_axe.cast import AXE, BOW, brawl, grip

MIXED = {"face": "leather", "arms": "leather", "chest": "chain", "abdomen": "plate"}


def percent(n):
    return Fraction(n, 100)


def odds_of(line, script="", **sheets):
    odds = brawl(script, **sheets).odds(line)
    assert sum(each.chance for each in odds.outcomes) == sum(odds.damage.values()) == 1
    return odds


def test_a_punch_hits_86_times_in_100_for_1_or_2():
    odds = odds_of("ada punch bo")
    assert odds.chance("hit") == percent(86)
    assert odds.damage == {0: percent(14), 1: percent(43), 2: percent(43)}


def test_a_hit_counts_as_one_even_if_it_is_then_stopped():
    odds = odds_of("ada punch bo", "bo acrobatic-parry; go", Bo={"shield": 25})
    assert odds.chance("hit") == percent(86)
    assert odds.chance("shielded") == percent(86) / 4
    assert odds.chance("damage") == percent(86) * percent(75) * percent(4)  # the parry fails on 97 to 100


def test_a_gouge_takes_both_eyes_on_16_and_one_on_41():
    odds = odds_of("ada claw bo at eyes")
    assert (odds.chance("blind"), odds.chance("one-eyed")) == (percent(16), percent(25))


@pytest.mark.parametrize(
    ("line", "outcome", "chance"),
    [
        ("ada throw bo", "prone", 53),
        ("ada strangle bo", "strangle", 31),
        ("ada tighten bo", "grapple", 43),
        ("bo break-free ada", "grapple-broken", 41),
        ("ada disarm bo", "disarmed", 53),  # with the off hand
        ("cy somersault", "prone", 7),
    ],
)
def test_the_odds_of_holds_and_feats_are_those_worked_by_hand(line, outcome, chance):
    assert odds_of(line, grip("neck"), Bo={"weapons": [AXE]}).chance(outcome) == percent(chance)


@pytest.mark.parametrize(("die", "chance"), [(4, 1), (3, 0)])
def test_a_grip_that_no_roll_can_break_shows_as_0(die, chance):
    # Bo's best Result is 1 - 32 = -31, which beats a grip of -30 and not one of -31.
    odds = odds_of("bo break-free ada", f"ada grapple bo at neck; go; roll {die}")
    assert odds.chance("hit") == odds.chance("grapple-broken") == percent(chance)


def protection(location, columns):
    """What MIXED armour adds to damage: the column, less the ADS."""
    leather, chain, plate = columns[0] - 1, columns[1] - 2, columns[2] - 3
    if location == 5 or 11 <= location <= 30:
        return leather
    return chain if 31 <= location <= 60 else plate if 61 <= location <= 80 else 0


def oracle(less, aim, damage, columns, shield=0, parry=0):
    """The attack sequence in icepool. A Result is the die less `less`; `parry` is a hand parry's chance."""

    def outcome(die, amount, shielded, parried):
        result = die - less
        if result > 50 or shielded:
            return 0
        point = min(max(aim + max(result - 25, 0) * (-1 if die % 2 else 1), 1), 100)
        reach = 16 if parried and amount > 8 else 0
        best = min(protection(each, columns) for each in range(max(point - reach, 1), min(point + reach, 100) + 1))
        return max(amount - 8 * parried + best, 0)

    die = mapped(outcome, d(100), damage, d(100) <= shield, d(100) <= parry)
    return {amount: Fraction(ways, die.denominator()) for amount, ways in die.items() if ways}


BLUNT = (-1, -3, -6)


@pytest.mark.parametrize(
    ("line", "less", "aim", "damage", "columns"),
    [
        ("ada punch bo at neck", 36, 10, (d(4) + 1) // 2 + 3, BLUNT),
        ("ada kick bo at left leg", 39, 90, (d(6) + 1) // 2 + 2 + 3, BLUNT),
        ("ada jump-kick bo", 32, 50, d(6) + 2 + 3, BLUNT),
        ("ada bite bo at eyes", 30, 5, (d(4) + 1) // 2, (-1, -4, -8)),
        ("ada claw bo at eyes", 41, 5, d(1) + 3, (-1, -4, -8)),
        ("cy shoot bo at abdomen", 30, 70, d(6), (0, 0, 0)),
    ],
)
def test_damage_matches_icepool(line, less, aim, damage, columns):
    sheets = {"Ada": {"damage_bonus": 3, "gear": ["bladed-boot"]}, "Cy": {"weapons": [BOW]}}
    assert odds_of(line, Bo={"armour": MIXED}, **sheets).damage == oracle(less, aim, damage, columns)


def test_a_weapon_against_shield_hand_parry_and_mixed_armour_matches_icepool():
    bo = {"armour": MIXED, "shield": 30, "a": 20}  # he parries on 76: A 20 + 4 + 2
    ada = {"weapons": [{**AXE, "damage": "2d6+2", "vs": [1, 0, -1]}]}
    odds = odds_of("ada strike bo", "bo hand-parry; go", Ada=ada, Bo=bo)
    assert odds.damage == oracle(30, 50, 2 @ d(6) + 2, (1, 0, -1), shield=30, parry=76)
