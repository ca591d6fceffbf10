import pytest

from tests.combat.systems.sword_and_axe.cast import brawl, grip, play, result_of

# Result 0 on Co 3, in the second second: he dies at the end of the fourth.
CHOKING = grip("neck") + "ada strangle bo; go; roll attack 31\n"
FRAIL = {"co": 3}


def dies_in(fight):
    return [hold["details"]["dies_in"] for hold in fight.status().to_dict()["holds"] if hold["kind"] == "strangle"]


@pytest.mark.parametrize("place", ["9", "11", "eyes", "chest"])
def test_a_strangle_needs_a_grip_on_the_highest_location_of_the_head(place):
    brawl(grip(place) + "! illegal ada strangle bo")


def test_a_grip_that_drifts_onto_the_neck_will_do():
    brawl("ada grapple bo at 9; go; roll 60; ada strangle bo; ! illegal ada strangle bo with left")  # Result 26


@pytest.mark.parametrize(("result", "after"), [(1, []), (0, [11]), (-4, [11]), (-5, [10]), (-10, [9]), (-14, [9])])
def test_death_takes_co_seconds_with_the_attempt_less_one_for_each_full_5(result, after):
    assert dies_in(brawl(grip("neck") + f"ada strangle bo; go; roll {31 + result}", Bo={"co": 12})) == after


def test_he_dies_at_the_end_of_the_last_second_with_his_health_as_it_was():
    brawl(
        CHOKING
        + """
        go; ? bo.is.dead = false
        bo kick ada; go; roll 10; roll damage 1; ? ada.health = 29
        ? bo.is.dead = true; ? bo.health = 30; ? holds = []
        """,
        Bo=FRAIL,
    )


def test_a_strangle_lasts_at_least_the_second_of_the_attempt():
    attempt = grip("neck") + "ada strangle bo; bo break-free; go; ada roll 1; ? bo.is.dead = false\n"  # 3 - 6
    brawl(attempt + "bo roll 100; ? bo.is.dead = true", Bo=FRAIL)
    brawl(attempt + 'bo roll 1; ? asks = "bo stun"', Bo=FRAIL)


def test_a_further_strangle_can_only_bring_death_forward():
    fight = brawl(CHOKING + "ada strangle bo; go; roll 31")
    assert dies_in(fight) == [8]
    assert dies_in(play(fight, "ada strangle bo; go; roll 100")) == [7]
    assert dies_in(play(fight, "ada strangle bo; go; roll 11")) == [5]  # Result -20: 6 seconds, with this one


def test_a_pair_has_one_strangle_on_the_grip_that_kills_soonest():
    two = CHOKING + grip("neck")
    assert result_of(brawl(two), "ada strangle bo with left") == 79
    assert dies_in(brawl(two + "ada strangle bo with left; go; roll 1; ada let-go with right; go")) == [4]  # 6 - 2
    assert dies_in(brawl(two + "ada strangle bo with left; go; roll 11; ada let-go with right; go")) == []  # 8, a tie


def test_breaking_another_grip_leaves_the_strangle():
    assert dies_in(brawl(CHOKING + grip("left leg") + "bo break-free; go; roll 42")) == [7]


def test_breaking_free_before_the_second_of_death_lets_him_fight_on():
    brawl(CHOKING + 'bo break-free; go; roll 41; ? asks = ""; ? holds = []; go 3; ? bo.conditions = []', Bo=FRAIL)


def test_breaking_free_in_the_second_of_death_stuns_at_once_and_for_the_next_d6_seconds():
    brawl(
        CHOKING
        + """
        go; bo break-free; cy punch bo; go; roll 41; ? asks = "bo stun"; ! illegal roll 7; roll 2
        cy roll 100; ? asks = "cy damage"; roll 1    # D 0: 100 - 56
        ? bo.left.stunned = 2; ? acting = ["ada", "cy"]; ! illegal bo wait
        go; ? bo.left.stunned = 1
        go; ? bo.conditions = []; bo punch ada
        """,
        Bo=FRAIL,
    )


@pytest.mark.parametrize(
    "ending", ["ada let-go; go", "ada throw; go; roll 1; choose let-go", "cy punch ada; go; roll 10; roll 1"]
)
def test_a_grip_that_ends_any_other_way_in_that_second_stuns_too(ending):
    script = f'{CHOKING} go; {ending}; ? asks = "bo stun"; roll 1; ? bo.is.dead = false; ? bo.left.stunned = 1'
    brawl(script, Ada={"hp": 1}, Bo=FRAIL)


def test_the_stunned_victim_lets_go_and_his_action_lapses():
    script = 'ada let-go; bo kick ada; go; roll stun 1; ? holds = []; ? asks = ""'
    brawl(CHOKING + grip("left leg", "bo", "ada") + script, Bo=FRAIL)


def test_two_who_strangle_each_other_in_one_second_die_together():
    brawl(
        """
        leave cy
        ada grapple bo at neck; bo grapple ada at neck; go; roll 44; roll 44
        ada strangle; bo strangle; go; roll 31; roll 31
        go 9; ? ada.is.dead = true; ? bo.is.dead = true; ? over = true; ? clock.second = 5
        """,
        Ada=FRAIL,
        Bo=FRAIL,
    )


def test_escaping_one_strangler_does_not_save_him_from_another():
    brawl(
        """
        ada grapple bo at neck; cy grapple bo at neck; go; roll 44; roll 44
        ada strangle; cy strangle; go; roll 31; roll 31
        go; bo break-free ada; go; roll 1; roll stun 3; ? bo.is.dead = true; ? holds = []
        """,
        Bo=FRAIL,
    )
