import pytest

from tests.combat.systems.sword_and_axe.cast import AXE, brawl, dodge_against, grip, grips, last, play, result_of


@pytest.mark.parametrize(
    ("place", "held"),
    [
        ("1", ("right", "head", 10)),
        ("30", ("right", "right arm", 10)),
        ("31", ("both", "chest", 10)),
        ("80", ("both", "abdomen", 10)),
        ("81", ("right", "right leg", 10)),
        ("left leg with left", ("left", "left leg", 20)),
    ],
)
def test_a_grip_does_no_damage_and_takes_one_hand_or_two_for_the_body(place, held):
    assert grips(brawl(grip(place) + '? asks = ""; ? bo.health = 30')) == [held]


def test_a_grapple_holds_where_it_lands():
    assert grips(brawl("ada grapple bo at left arm; go; roll 84")) == [("both", "chest", 50)]  # 20 + 25
    assert grips(brawl("ada grapple bo at left arm; go; roll 85")) == []


def test_a_body_grip_fails_without_a_second_free_hand():
    fight = brawl(grip("chest") + "? holds = []; ? ada.details.amr_left = 5", Ada={"weapons": [AXE]})
    assert "two free hands" in last(fight, "hit-wasted").why


def test_each_hand_has_a_grip_of_its_own_and_the_foe_may_grapple_back():
    brawl(
        grip("neck")
        + grip("left leg")
        + grip("neck", "bo", "ada")
        + '? holds = ["grapple ada bo", "grapple ada bo", "grapple bo ada"]; ! illegal ada grapple cy'
    )


def test_a_grapple_halves_d_only_against_outsiders():
    fight = brawl(grip("neck"), Ada={"d": 25})
    lines = ("ada kick bo", "bo kick ada", "cy kick bo", "cy kick ada", "ada kick cy")
    assert [dodge_against(fight, line) for line in lines] == [20, 25, 10, 12, 20]


def test_several_grapples_halve_d_once_and_not_against_any_partner():
    fight = brawl(grip("neck") + grip("left leg", "cy") + 'join {name = "Di"}')
    assert [dodge_against(fight, f"{who} kick bo") for who in ("ada", "cy", "di")] == [20, 20, 10]


def test_a_held_arm_neither_attacks_nor_parries():
    script = "! illegal bo strike ada; ! illegal bo weapon-parry; ! illegal bo hand-parry with right; bo punch ada"
    brawl(grip("right arm") + script, Bo={"weapons": [AXE]})


def test_nobody_in_a_grapple_dodges_or_tumbles():
    fight = brawl(grip("neck"))
    for verb in ("acrobatic-parry", "missile-parry", "somersault", "bounce"):
        play(fight, f"! illegal ada {verb}; ! illegal bo {verb}")


def test_breaking_free_needs_a_strictly_lower_result_and_no_free_hand():
    brawl(
        grip("right arm")
        + grip("left arm")
        + """
        bo break-free ada; go; roll attack 52; ? holds = ["grapple ada bo", "grapple ada bo"]    # 20 ties with 20
        bo break-free ada; go; roll attack 42; ? holds = ["grapple ada bo"]    # 10 breaks the 20 alone
        bo break-free ada; go; roll attack 41; ? holds = []; ! illegal bo break-free ada
        """
    )


def test_one_roll_breaks_every_weaker_grip_of_that_holder_alone():
    brawl(
        grip("neck")
        + grip("left leg")
        + grip("right leg", "cy")
        + '! ambiguous bo break-free; bo break-free ada; go; roll 41; ? holds = ["grapple cy bo"]'
    )


def test_tightening_keeps_the_lower_result_and_the_place():
    fight = brawl(grip("neck") + "ada tighten bo; go; roll attack 80")
    assert grips(fight) == [("right", "neck", 10)]
    assert grips(play(fight, "ada tighten bo; go; roll 43")) == [("right", "neck", 9)]


def test_with_picks_the_grip_to_tighten_and_the_off_hand_pays_its_penalty():
    fight = brawl(grip("left leg with left") + grip("neck") + "ada tighten; go; roll 34")
    assert grips(fight) == [("left", "left leg", 20), ("right", "neck", 0)]
    assert grips(play(fight, "ada tighten with left; go; roll 34"))[0] == ("left", "left leg", 10)


def test_with_also_picks_the_foe():
    script = '! ambiguous ada let-go; ada let-go with left; go; ? holds = ["grapple ada bo"]'
    brawl(grip("neck") + grip("neck", foe="cy") + script + "; ! illegal ada tighten with left")


def test_nothing_is_done_through_an_arm_that_is_itself_held():
    script = "! illegal ada tighten; ! illegal ada throw; ! illegal ada strangle; ada let-go"
    brawl(grip("neck") + grip("right arm", "bo", "ada") + script)


def test_a_body_grip_is_the_good_hands_and_needs_both_arms_unheld():
    fight = brawl(grip("chest with left") + "! illegal ada tighten with left")
    assert result_of(fight, "ada tighten with right") == 66
    play(fight, grip("left arm", "bo", "ada") + "! illegal ada tighten; ! illegal ada throw")


def test_letting_go_is_free_and_releases_all_his_grips_on_that_foe_or_the_one_named():
    both = grip("neck") + grip("left leg")
    brawl(both + "ada let-go; go; ? holds = []; ! illegal ada let-go bo", Ada={"amr": 2})
    assert grips(brawl(both + "ada let-go bo with right; go")) == [("left", "left leg", 20)]


def test_letting_go_comes_before_any_attack():
    assert dodge_against(brawl(grip("neck", "cy")), "cy let-go; ada punch bo") == 20


def test_letting_go_frees_no_hand_for_that_seconds_plot():
    brawl(grip("chest") + "ada let-go; ! illegal ada punch bo; ada kick bo; go; roll 100; ada punch bo with right")
    assert result_of(brawl(grip("neck")), "ada let-go; ada punch bo") == 74
    assert grips(brawl(grip("neck") + "ada let-go; " + grip("chest"))) == []


def test_a_parry_plotted_beside_a_let_go_has_the_freed_hand_from_the_next_second():
    ready = grip("neck") + "ada let-go; ada hand-parry\n"
    blow = "bo punch ada; go; roll 10; roll parry 100"
    assert last(brawl(ready + blow), "checked").result == 52  # 100 - (58 - 10)
    assert last(brawl(ready + "go; " + blow), "checked").result == 42


def test_someone_out_cannot_be_grappled_and_holds_end_with_him():
    script = "cy punch bo; go; roll 10; roll 1; ? holds = []; ! illegal ada grapple bo; ada kick bo"
    brawl(grip("neck") + grip("neck", "bo", "ada") + script, Bo={"hp": 1})
