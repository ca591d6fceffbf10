from tests.combat.systems.sword_and_axe.cast import brawl, dodge_against, grip, play, result_of

THROWN = grip("left leg") + "ada throw bo; go; roll attack 53\n"  # 53 - 48 + 20 = 25


def test_a_throw_needs_the_throwers_own_grip_and_his_feet():
    brawl("! illegal ada throw bo; " + grip("neck") + "! illegal bo throw ada; rule ada add prone; ! illegal ada throw")


def test_a_result_of_25_throws_for_no_damage_and_26_does_not():
    brawl(THROWN + '? asks = "ada grip"; ? waiting.0.options = ["keep", "let-go"]; choose keep; ? bo.is.prone = true')
    brawl(THROWN + "choose keep; ? bo.health = 30")
    brawl(grip("neck") + 'ada throw bo; go; roll 54; ? asks = ""; ? bo.is.prone = false; ? holds = ["grapple ada bo"]')


def test_a_throw_takes_no_wrong_hand_penalty():
    assert result_of(brawl(grip("neck with left")), "ada throw bo") == 72


def test_thrown_and_held_he_has_half_d_against_the_holder_and_a_quarter_against_others():
    fight = brawl(THROWN + "choose keep; rule bo set d 23; ! illegal bo get-up")
    assert (dodge_against(fight, "ada kick bo"), dodge_against(fight, "cy kick bo")) == (11, 5)


def test_thrown_and_let_go_he_has_half_d_until_the_end_of_the_second_in_which_he_gets_up():
    fight = brawl(THROWN + "choose let-go; go 2")
    assert dodge_against(fight, "cy kick bo") == 10
    assert dodge_against(fight, "bo get-up; ada kick bo") == 10
    assert dodge_against(fight, "ada kick bo") == 20
    play(fight, "! illegal bo get-up")


def test_letting_go_after_a_throw_releases_every_grip_on_that_foe_and_no_other():
    brawl(grip("neck") + THROWN + "choose let-go; ? holds = []")
    brawl(
        grip("neck") + grip("neck", foe="cy") + 'ada throw bo; go; roll 1; choose let-go; ? holds = ["grapple ada cy"]'
    )


def test_getting_up_is_free_and_lapses_if_he_is_seized_meanwhile():
    brawl("rule bo add prone; bo get-up; go; ? bo.is.prone = false", Bo={"amr": 0})
    brawl("rule bo add prone; bo get-up; " + grip("neck") + "? bo.is.prone = true")
