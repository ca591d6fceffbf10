import pytest

from tests.combat.systems.sword_and_axe.cast import AXE, BOW, brawl, grip, last, play
from tests.support import shown

AXEMAN = {"weapons": [AXE]}


def axe_parried(total, place=50, **bo):
    return brawl(f"bo hand-parry; ada strike bo at {place}; go; roll 10; roll parry 1; roll {total}", Ada=AXEMAN, Bo=bo)


@pytest.mark.parametrize(("parry", "needs"), [("acrobatic-parry", 96), ("weapon-parry", 80)])
def test_a_parry_succeeds_at_a_result_of_50_and_harms_nobody(parry, needs):
    # No D counts: 96 - 46, and 80 - the axe's own 30.
    brawl(
        f"""
        bo {parry}; ada punch bo; go; roll 10; ? asks = "bo parry"; roll {needs}; ? asks = ""
        ? ada.health = 30; ? bo.health = 30
        bo {parry}; ada punch bo; go; roll 10; roll parry {needs + 1}; ? asks = "ada damage"
        """,
        Bo={"weapons": [{**AXE, "a": 30}]},
    )


def test_a_parry_outlasts_a_miss_and_a_wait_and_is_used_up_even_by_failing():
    brawl(
        """
        bo acrobatic-parry; ada punch bo; go; roll 100
        bo wait; go
        ada punch bo; cy punch bo; go; roll 10; roll parry 100; roll damage 1
        cy roll attack 10; ? asks = "cy damage"
        """
    )


def test_a_parry_ends_with_its_owners_next_amr_action_before_any_blow_falls():
    brawl('bo hand-parry; go; bo punch ada; ada punch bo; go; ada roll 10; ? asks = "ada damage"')


def test_a_parry_lasts_to_the_end_of_the_round_and_no_longer():
    brawl('bo hand-parry; go 5; ada punch bo; go; roll 10; ? asks = "bo parry"')
    brawl('bo hand-parry; go 6; ada punch bo; go; roll 10; ? asks = "ada damage"')


def test_the_last_amr_buys_a_parry_that_is_rolled():
    brawl('bo hand-parry; go; ada punch bo; go; roll 10; ? asks = "bo parry"', Bo={"amr": 1})


def test_a_missile_parry_fits_only_missiles():
    brawl(
        """
        bo missile-parry; ada punch bo; go; roll 10; roll damage 1
        cy shoot bo; go; roll 10; roll parry 93; ? asks = ""; ? bo.health = 29    # 93 - 43
        """,
        Cy={"weapons": [BOW]},
    )


@pytest.mark.parametrize("parry", ["hand-parry", "acrobatic-parry", "weapon-parry"])
def test_no_other_parry_fits_a_missile(parry):
    script = f'bo {parry}; cy shoot bo; go; roll 10; roll damage 1; ? bo.details.parry = "{parry}"'
    brawl(script, Bo=AXEMAN, Cy={"weapons": [BOW]})


def test_a_parry_that_could_not_be_plotted_now_is_not_rolled_but_stays():
    brawl(
        """
        bo acrobatic-parry; go; rule bo add prone
        ada punch bo; bo get-up; go; roll 10; roll damage 1
        ada punch bo; go; roll 10; ? asks = "bo parry"
        """
    )


def test_the_parrying_hand_is_chosen_when_the_blow_falls():
    fight = brawl(grip("right arm") + "bo hand-parry; go; ada let-go; cy punch bo; go; roll 10; roll parry 100")
    assert last(fight, "checked").result == 44  # the good hand again: 100 - 56


def test_a_hand_parry_stops_a_grapple_or_a_disarm_outright():
    brawl(
        """
        bo hand-parry; ada grapple bo; go; roll 10; roll parry 1; ? holds = []; ? asks = ""
        bo hand-parry; ada disarm bo; go; roll 10; roll parry 1; ? bo.weapons = ["axe"]
        """,
        Bo=AXEMAN,
    )


def test_a_hand_parry_takes_8_off_and_asks_to_deflect_only_what_is_left():
    play(axe_parried(8), '? asks = ""; ? bo.health = 30')
    play(axe_parried(9), '? asks = "bo deflect"; choose 50; ? bo.health = 29')


def test_the_defenders_damage_bonus_adds_to_the_parry_and_twice_to_its_reach():
    play(axe_parried(10, damage_bonus=2), '? asks = ""')
    script = "! illegal choose 29; ! illegal choose 71; choose 30; undo; choose 70; ? bo.health = 29"
    play(axe_parried(11, damage_bonus=2), script)


def test_a_deflection_stays_on_the_body():
    assert shown(axe_parried(9, place=95), "waiting.0.options") == [str(each) for each in range(79, 101)]


def test_the_parry_comes_before_armour_and_the_armour_is_that_of_the_new_point():
    fight = axe_parried(11, armour={"chest": "plate", "abdomen": "leather"})
    play(fight, "choose 60; ? bo.health = 30; undo; choose 61; ? bo.health = 28")  # 11 - 8, less 3 or 1


def test_the_default_deflection_is_the_nearest_point_of_the_best_armour_in_reach():
    fight = axe_parried(11, armour={"abdomen": "chain", "legs": "plate"})
    assert shown(fight, "waiting.0.default") == "61"
