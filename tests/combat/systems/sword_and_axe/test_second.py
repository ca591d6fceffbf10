import pytest

from tests.combat.systems.sword_and_axe.cast import brawl, grip, last, play
from tests.support import events_of, shown

TIED = {"Ada": {"dx": 8}, "Bo": {"dx": 12}}
MELEE = "cy punch ada; bo punch ada; ada punch bo; go\n"


def test_plots_are_sealed_and_nothing_happens_until_go():
    fight = brawl('ada punch bo; ? asks = ""; ? acting = ["ada", "bo", "cy"]; ? ada.details.plotted = ["ada punch bo"]')
    assert fight.status(seat="bo").to_dict()["fighters"][0]["details"]["plotted"] is None


def test_a_later_plot_replaces_the_earlier_and_a_let_go_stands_beside_it():
    brawl('ada punch bo; ada wait; go; ? asks = ""; ? ada.details.amr_left = 6')
    fight = brawl(grip("neck") + "ada punch bo; ada let-go; ada kick cy")
    assert sorted(shown(fight, "ada.details.plotted")) == ["ada kick cy", "ada let-go bo"]


def test_a_refused_plot_leaves_the_earlier_one():
    brawl('ada punch bo; ! illegal ada throw bo; ! illegal ada punch ada; go; ? asks = "ada attack"')


def test_higher_dx_acts_first():
    brawl(MELEE + 'ada roll attack 100; bo roll attack 100; cy roll attack 100; ? asks = ""')


@pytest.mark.parametrize(("ada", "cy", "first"), [(51, 50, "cy"), (50, 51, "ada"), (50, 50, "ada")])
def test_those_tied_roll_initiative_before_anyone_acts_and_the_lower_is_first(ada, cy, first):
    script = f'ada roll initiative {ada}; cy roll initiative {cy}; bo roll attack 100; ? asks = "{first} attack"'
    brawl(MELEE + script, **TIED)


def test_initiative_is_rolled_in_sheet_order_across_all_ties():
    fight = brawl('join {name = "Di", dx = 12}; di punch ada; ' + MELEE, **TIED)
    play(fight, "".join(f"{who} roll initiative 9;" for who in ("ada", "bo", "cy", "di")) + '? asks = "bo attack"')


@pytest.mark.parametrize("plot", ["cy hand-parry", "cy wait", "rule cy add prone; cy get-up", ""])
def test_parries_free_actions_and_the_idle_roll_no_initiative(plot):
    brawl(f'ada punch bo; {plot}; go; ? asks = "ada attack"', **TIED)


def test_an_action_that_has_become_illegal_lapses_with_its_amr_spent():
    fight = brawl("bo punch ada with right; " + grip("right arm") + '? asks = ""; ? bo.details.amr_left = 5')
    assert "arm that is held" in last(fight, "action-lapsed").why


def test_the_default_hand_is_chosen_when_the_action_resolves():
    fight = brawl("bo punch ada; " + grip("right arm") + "bo roll 100")
    assert last(fight, "checked").result == 74


def test_a_blow_still_falls_on_someone_just_knocked_out_but_his_own_lapses():
    fight = brawl("bo punch ada; cy punch bo; ada punch bo; go; roll 10; roll 1; cy roll 100", Bo={"hp": 1})
    assert last(fight, "checked").result == 44  # D 0


def test_once_the_fight_is_over_the_rest_lapses_the_second_ends_and_go_stops():
    brawl(
        """
        ada punch bo; cy punch bo; go 4; roll 10; roll damage 1
        ? asks = ""; ? acting = []; ? winner = "watch"; ? clock.second = 2; ! illegal go; ! illegal cy punch bo
        """,
        Ada={"side": "watch"},
        Bo={"hp": 1},
        Cy={"side": "watch"},
    )


def test_go_n_plays_the_plots_once_and_carries_on_after_the_dice():
    fight = brawl("ada punch bo; go 8; ? clock.second = 1; roll 100; ? clock = {round = 2, second = 3}")
    assert len(events_of(fight, "checked")) == 1


def test_a_second_names_those_who_could_have_acted_and_gave_no_plot():
    assert last(brawl("rule cy add stunned 1; ada wait; go"), "plots-shown").idle == ("bo",)


def test_a_parry_is_in_force_before_a_faster_foe_strikes():
    brawl('cy hand-parry; ada punch cy; go; roll 10; ? asks = "cy parry"')
