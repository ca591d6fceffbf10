"""Initiative, the passing of the turn, timers, and fighters who come and go."""

import pytest

from tests.combat.systems.spells_and_swords.brawls import HIT, brawl, unbegun
from tests.combat.transcripts import told
from tests.support import events_of, play, refused, shown

PAIR = {"Ada": {"side": "us"}, "Cy": {"side": "us"}}


def test_nobody_acts_until_the_first_go():
    assert "`go`" in refused(play(unbegun(), "? acting = []"), "ada wait").message


def test_each_side_rolls_once_through_its_first_fighter_with_its_lowest_bonus():
    script = """
        go
        ada roll initiative 12
        bo roll initiative 14
        ? ada.details.initiative = 13
        ? acting = ["bo"]
        bo wait
        ? acting = ["ada", "cy"]
        go
        ? clock = { round = 2, side = "bo" }
    """
    play(unbegun(Ada={"side": "us", "initiative": 5}, Cy={"side": "us", "initiative": 1}), script)


def test_a_tie_goes_by_sheet_order():
    play(unbegun(), "go\nroll 9\nroll 9\n? acting = ['ada']")


def test_a_sides_fighters_act_once_each_in_any_order():
    brawl("! illegal bo wait\ncy wait\n! illegal cy wait\n? acting = ['ada']\nada wait\n? acting = ['bo']", **PAIR)


def test_go_ends_a_turn_and_go_round_the_round():
    fight = brawl("cy wait\ngo\n? acting = ['bo']\ngo 2\n? clock = { round = 2, side = 'bo' }", **PAIR)
    play(fight, "go round\n? clock = { round = 3, side = 'us' }")
    assert "The turn ends with no action from Ada." in told(fight)


@pytest.mark.parametrize(("attacker", "victim", "before"), [("ada", "bo", ""), ("bo", "ada", "ada wait")])
def test_a_stun_of_two_rounds_costs_two_turns_whichever_side_is_first(attacker, victim, before):
    script = f"""
        {before}
        {attacker} slap {victim}
        {HIT}
        roll duration 2
        ? {victim}.left.stunned = 1
        {attacker} wait
        ? {victim}.is.stunned = false
        {attacker} wait
        ? acting = ["{victim}"]
    """
    assert told(brawl(script)).count("passed over") == 2


def test_a_condition_from_an_ally_does_not_count_the_turn_under_way():
    script = f"""
        ada slap cy
        {HIT}
        roll duration 1
        ? acting = ["bo"]
        ? cy.left.stunned = 1
        bo wait
        ? acting = ["ada"]
        ? cy.left.stunned = 1
        ada wait
        ? cy.is.stunned = false
    """
    brawl(script, **PAIR)


@pytest.mark.parametrize(("first", "second"), [(2, 5), (5, 2)])
def test_a_repeat_keeps_the_longer_time(first, second):
    blows = (f"{who} box-ears bo\n{HIT}\nroll duration {face}" for who, face in (("ada", first), ("cy", second)))
    brawl("\n".join([*blows, "? bo.left.dizzy = 5"]), **PAIR)


def test_a_side_chokes_in_sheet_order_before_its_timers_run():
    script = """
        rule cy add choking
        rule ada add choking
        rule ada add dazed 1
        go
        roll save 1
        roll save 1
        bo wait
        go
        ada roll save 1
        ? asks = "cy save"
        ? ada.is.dazed = true
        roll save 1
        ? ada.is.dazed = false
    """
    brawl(script, **PAIR)


@pytest.mark.parametrize(("lead", "next_first"), [(0, "bo"), (1, "bo"), (2, "ada")])
def test_a_slowed_side_is_one_lower_for_a_round_at_most_and_loses_ties(lead, next_first):
    script = f"""
        go
        roll {10 + lead}
        roll 10
        go
        rule ada add slowed
        rule cy add slowed
        bo wait
        ? clock.round = 2
        ? ada.is.slowed = false
        ? cy.is.slowed = false
    """
    fight = play(unbegun(**PAIR), script)
    assert shown(fight, "acting")[0] == next_first
    play(fight, "go round\n? acting = ['ada', 'cy']")


def test_after_twenty_empty_rounds_the_fight_waits_for_the_game_master():
    script = """
        ? clock.round = 21
        ? acting = []
        ? over = false
        rule ada add dazed
        ? clock.round = 21
        go 600
        ? clock.round = 42
        rule bo remove stunned
        ? acting = ["bo"]
    """
    brawl(script, Ada={"conditions": "stunned"}, Bo={"conditions": "stunned"})


def test_one_who_joins_acts_this_round_unless_his_sides_turn_is_past():
    script = """
        join {name = "Di", side = "us"}
        join {name = "Ed", side = "bo"}
        ? acting = ["ada", "cy", "di"]
        go
        join {name = "Flo", side = "us"}
        ? acting = ["bo", "ed"]
        go
        ? acting = ["ada", "cy", "di", "flo"]
    """
    brawl(script, **PAIR)


@pytest.mark.parametrize(("face", "turns"), [(1, ["bo", "di", "ada", "bo"]), (20, ["bo", "ada", "di", "bo"])])
def test_a_new_side_rolls_as_it_joins_and_takes_its_place(face, turns):
    fight = brawl(f"ada wait\njoin {{name = 'Di'}}\ndi roll initiative {face}")
    for who in turns:
        play(fight, f"? acting = ['{who}']\n{who} wait")


@pytest.mark.parametrize(
    ("leaver", "turns"),
    [("ada", ["bo", "cy", "bo"]), ("bo", ["cy", "ada", "cy"]), ("cy", ["bo", "ada", "bo"])],
)
def test_leaving_after_during_or_before_his_turn_skips_nobody(leaver, turns):
    fight = brawl(f"ada wait\nleave {leaver}", Cy={})
    for who in turns:
        play(fight, f"? acting = ['{who}']\n{who} wait")


@pytest.mark.parametrize("leaver", ["ada", "bo"])
def test_a_leavers_holds_end_by_logged_events(leaver):
    fight = brawl(f"ada strangle bo\n{HIT}\nleave {leaver}\n? holds = []", Cy={})
    assert [(each.state, each.why) for each in events_of(fight, "grab-changed")][-1] == (
        "lapsed",
        f"{leaver.title()} is leaving",
    )
    assert not any(each.conditions for each in fight.status().fighters)


def test_changing_sides_gives_no_second_action_and_runs_no_timer_twice():
    script = """
        go
        rule cy add dazed 3
        go round
        cy wait
        ada wait
        ? cy.left.dazed = 2
        rule cy set side bo
        ? acting = ["bo"]
        ! illegal cy wait
        bo wait
        ? cy.left.dazed = 2
    """
    brawl(script, **PAIR)


def test_choking_can_end_the_fight_at_the_end_of_a_turn():
    script = f"ada strangle bo\n{HIT}\nbo wait\n? winner = 'ada'\n? holds = []\n? clock.round = 1"
    play(brawl(script, Bo={"wound_level": 1}), "rule bo health 1\n? acting = ['ada']\n? clock.round = 2")
