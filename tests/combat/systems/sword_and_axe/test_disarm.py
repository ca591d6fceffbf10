import pytest

from tests.combat.systems.sword_and_axe.cast import AXE, KNIFE, brawl, grip, last, result_of

ARMED = {"weapons": [AXE]}
DANCING = {"weapons": [{**AXE, "dancing": True}]}
DISARMED = "ada disarm bo; go; roll attack 63\n"  # 63 - 58 + 20 = 25


@pytest.mark.parametrize(("verb", "die"), [("disarm", 63), ("disarm-kick", 57)])
def test_a_disarm_must_land_on_the_middle_of_the_arm(verb, die):
    brawl(
        f"""
        ada {verb} bo; go; roll {die + 1}; ? bo.weapons = ["axe"]
        ada {verb} bo; go; roll {die}; ? bo.weapons = []; ? bo.health = 30
        ! illegal bo strike ada; bo punch ada with right; ! illegal ada {verb} bo
        """,
        Bo=ARMED,
    )


def test_at_an_arm_picks_the_weapon_and_the_default_is_the_good_hands():
    two = {"weapons": [KNIFE, AXE]}
    brawl(DISARMED + '? bo.weapons = ["knife"]; ' + DISARMED + "? bo.weapons = []", Bo=two)
    brawl('ada disarm bo at left arm; go; roll 63; ? bo.weapons = ["axe"]', Bo=two)
    brawl("! illegal ada disarm bo at left arm; ! illegal ada disarm bo at neck", Bo=ARMED)


def test_a_two_handed_weapon_is_struck_from_the_good_arm():
    fight = brawl(DISARMED + "? bo.weapons = []", Bo={"handed": "left", "weapons": [{**AXE, "hand": "both"}]})
    assert last(fight, "blow-landed").place == "left arm"


def test_a_shield_is_rolled_even_for_a_hit_off_the_point():
    brawl('ada disarm bo; go; roll 80; ? asks = "bo shield"', Bo={**ARMED, "shield": 10})


def test_magic_adds_5_a_point_to_d_after_halving_and_only_against_a_disarm():
    fight = brawl("rule bo add prone", Bo={"weapons": [{**AXE, "bonus": 3}]})
    assert result_of(fight, "ada disarm bo") == 67  # 100 - 58 + 10 + 15
    assert result_of(fight, "ada chop bo") == 52


def test_a_dancing_weapon_is_back_at_the_end_of_the_next_second_and_no_other_is():
    brawl(DISARMED + '? bo.weapons = []; go; ? bo.weapons = ["axe"]', Bo=DANCING)
    brawl(DISARMED + "go 12; ? bo.weapons = []", Bo=ARMED)


def test_a_dancing_weapon_waits_for_its_hand():
    script = 'go 2; ? bo.weapons = []; bo let-go; bo punch ada; go; roll 100; ? bo.weapons = ["axe"]'
    brawl(DISARMED + grip("neck", "bo", "ada") + script, Bo=DANCING)


def test_picking_up_is_free_and_takes_effect_as_the_second_ends():
    script = 'bo pick-up; cy punch bo; go; ? bo.weapons = []; roll 100; ? bo.weapons = ["axe"]; ! illegal bo pick-up'
    brawl(DISARMED + "! illegal ada pick-up; " + script, Bo={**ARMED, "amr": 0})


def test_picking_up_needs_the_hand_that_the_weapon_left():
    brawl(DISARMED + "bo pick-up; " + grip("right arm") + "? bo.weapons = []; ! illegal bo pick-up", Bo=ARMED)


def test_with_says_which_weapon_to_pick_up():
    brawl(DISARMED * 2 + 'bo pick-up with knife; go; ? bo.weapons = ["knife"]', Bo={"weapons": [AXE, KNIFE]})


def test_the_blow_of_a_weapon_knocked_away_lapses():
    fight = brawl("bo strike ada; " + DISARMED + '? asks = ""; ? bo.details.amr_left = 5', Bo=ARMED)
    assert last(fight, "action-lapsed").verb == "strike"
