import pytest

from tests.combat.systems.sword_and_axe.cast import brawl, play
from tests.support import shown


def conditions(fight):
    return [each["name"] for each in shown(fight, "bo.conditions")]


def gouge(die):
    return f"ada claw bo at eyes; go; roll attack {die}\n"


@pytest.mark.parametrize(("die", "lost"), [(42, []), (41, ["one-eyed"]), (17, ["one-eyed"])])
def test_a_result_from_0_to_minus_24_takes_one_eye(die, lost):
    assert conditions(brawl(gouge(die) + '? asks = ""; ? bo.health = 29')) == lost


@pytest.mark.parametrize(("answer", "lost"), [("both", ["blind"]), ("one", ["one-eyed"])])
def test_at_minus_25_the_game_master_says_whether_both_go(answer, lost):
    assert conditions(brawl(gouge(16) + f'? asks = "gm eyes"; choose {answer}')) == lost


def test_the_second_eye_blinds_and_nothing_is_asked_of_it():
    fight = brawl(gouge(41) + gouge(16) + '? asks = ""')
    assert conditions(fight) == ["blind"]
    assert conditions(play(fight, gouge(1) + '? asks = ""')) == ["blind"]


@pytest.mark.parametrize(
    "attack", ["claw bo at 4; go; roll 1", "claw bo at 6; go; roll 1", "punch bo at eyes; go; 1; 4"]
)
def test_only_a_claw_on_the_very_point_gouges(attack):
    assert conditions(brawl(f'ada {attack}; ? asks = ""')) == []


@pytest.mark.parametrize(
    ("bo", "lost"),
    [
        ({"ads": {"face": 1}}, ["one-eyed"]),  # 1 - 1 = 0
        ({"armour": {"face": "leather"}}, []),  # 1 - 1 - 1
        ({"armour": "plate"}, ["one-eyed"]),  # the face is bare
    ],
)
def test_a_gouge_needs_damage_of_0_or_more_before_it_is_raised(bo, lost):
    assert conditions(brawl(gouge(41), Bo=bo)) == lost


def test_claws_roll_their_dice_and_meet_ads_but_no_armour_column():
    brawl("ada claw bo; go; roll 10; roll damage 6; ? bo.health = 27", Ada={"claws": "1d6"}, Bo={"armour": "plate"})


@pytest.mark.parametrize(("aim", "turned_to", "lost"), [(5, 5, ["one-eyed"]), (5, 6, []), (9, 5, ["one-eyed"])])
def test_a_gouge_tests_the_point_after_deflection(aim, turned_to, lost):
    script = f"bo hand-parry; ada claw bo at {aim}; go; roll 41; roll parry 1; roll damage 9; choose {turned_to}"
    assert conditions(brawl(script, Ada={"claws": "1d10"})) == lost


def test_a_hand_parry_that_takes_more_than_the_damage_saves_the_eye():
    assert conditions(brawl("bo hand-parry; " + gouge(1) + 'roll parry 1; ? asks = ""')) == []


def test_a_spell_of_blindness_neither_mends_an_eye_nor_guards_one():
    assert conditions(brawl(gouge(41) + "rule bo add blind 1; go")) == ["one-eyed"]
    assert conditions(brawl("rule bo add blind 1; " + gouge(61))) == ["one-eyed"]  # D 0: 61 - 61
