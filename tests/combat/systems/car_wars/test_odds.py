"""Exact odds, against values worked by hand and against icepool."""

from fractions import Fraction

import pytest
from icepool import d6

from tests.combat.systems.car_wars.bouts import VAN, bout


def test_a_fist_hits_a_pedestrian_thirty_times_in_thirty_six():
    odds = bout().odds("ada attack bo")
    assert odds.chance("hit") == Fraction(30, 36)
    assert odds.chance("blocked") == Fraction(30, 36) * Fraction(30, 36)
    assert odds.chance("wounded") == Fraction(30, 36) * Fraction(6, 36) * Fraction(1, 6)
    assert odds.chance("dead") == 0


def test_a_natural_twelve_keeps_a_master_from_certainty():
    assert bout(Ada={"martial_arts": 4}).odds("ada attack bo").chance("hit") == Fraction(35, 36)


@pytest.mark.parametrize(
    ("ada", "bo", "line", "hits_on", "blocks_on", "damage"),
    [
        ({}, {}, "attack bo", 9, 9, d6 - 5),
        ({"weapon": "club", "brawling": 2}, {"conditions": ["prone"]}, "attack bo", 9, 6, d6 - 4),
        ({"weapon": "knife", "martial_arts": 4}, {"weapon": "sword", "armour": 2}, "attack bo", 13, 6, d6 - 1),
        ({"weapon": "sword", "blade": 1}, {"brawling": 2}, "attack bo mod -2", 6, 5, d6 - 1),
        ({"weapon": "claymore"}, {"weapon": "machete", "blade": 1, "armour": 9}, "attack bo", 6, 7, d6 + 1),
        ({"weapon": "large-power-tool"}, {}, "attack van", 9, 0, (d6 + 1) // 2),
        ({"weapon": "machete"}, {}, "attack van at tyre", 7, 0, d6 - 2),
    ],
)
def test_odds_agree_with_icepool(ada, bo, line, hits_on, blocks_on, damage):
    hit, blocked = 2 @ d6 <= min(hits_on, 11), 2 @ d6 <= blocks_on
    dealt = hit.if_else(blocked.if_else(0, damage.clip(0, None)), 0)
    odds = bout(Ada=ada, Bo=bo, Van=VAN).odds(f"ada {line}")
    assert odds.chance("hit") == hit.probability(True)
    assert odds.damage == {amount: dealt.probability(amount) for amount in dealt if dealt.probability(amount)}
    assert sum(outcome.chance for outcome in odds.outcomes) == 1


def test_a_later_attack_has_the_odds_of_the_first_whatever_its_exchange():
    fight = bout("ada attack bo", Ada={"martial_arts": 2})
    later = fight.odds("ada attack bo in 3")
    assert (later.line, later.outcomes) == ("ada attack bo in 3", fight.odds("ada attack bo").outcomes)


def test_odds_take_no_account_of_plots():
    prone = {"conditions": ["prone"]}
    assert bout("bo get-up\nada attack bo", Bo=prone).odds("ada attack bo") == bout(Bo=prone).odds("ada attack bo")
