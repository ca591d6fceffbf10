"""The sensible bot."""

import pytest

from scuffle import bot_fight, simulate
from tests.combat.systems.car_wars.bouts import VAN, bout
from tests.support import bundled, events_of, scenario, shown


def first_plots(**sheets):
    fight = bout("auto ada\ngo", **sheets)
    return [(act.verb, act.with_ or act.target) for act in events_of(fight, "plots-shown")[0].plots]


def test_it_plots_every_attack_on_the_foe_nearest_to_falling():
    plots = first_plots(Ada={"martial_arts": 4, "side": "dojo"}, Bo={"armour": 9}, Cy={}, Di={"side": "dojo", "dp": 2})
    assert plots == [("attack", "cy")] * 3


def test_it_takes_up_a_far_better_weapon_and_closes_a_gap():
    assert first_plots(Ada={"carries": ["club", "sword"]}) == [("wield", "sword")]
    assert first_plots(Ada={"weapon": "machete", "carries": ["sword"]}) == [("attack", "bo")]
    assert first_plots(Bo={"conditions": ["apart"]}) == [("close", "bo")]


@pytest.mark.parametrize(("ada", "bo", "answer"), [("knife", "fists", "block"), ("fists", "claymore", "take")])
def test_it_gives_up_an_attack_only_to_block_something_worse(ada, bo, answer):
    script = "bo attack ada\nauto bo\nada attack bo\ngo\nroll attack 2"
    fight = bout(script, Ada={"martial_arts": 1, "weapon": ada}, Bo={"weapon": bo})
    assert [each.option for each in events_of(fight, "chose")] == [answer]


def test_it_gets_out_a_power_tool_to_finish_a_vehicle():
    fight = bot_fight(scenario("car-wars", Ada={"weapon": "knife", "carries": ["power-tool"]}, Van=VAN), "wreck")
    assert (shown(fight, "winner"), shown(fight, "van.is.dead")) == ("ada", True)


@pytest.mark.parametrize(("sensible", "random"), [("ada", "bo"), ("bo", "ada")])
def test_it_beats_the_random_bot_in_four_mirror_duels_of_five(sensible, random):
    sheet = {"martial_arts": 2, "weapon": "knife", "armour": 3}
    assert simulate(scenario("car-wars", Ada=sheet, Bo=sheet), 80, bots={random: "random"}).wins[sensible].share >= 0.8


def test_the_bundled_bout_shows_a_block_and_a_level_gained():
    fight = bot_fight(bundled("car-wars"), "demo")
    assert shown(fight, "over")
    assert events_of(fight, "block-spent") and events_of(fight, "level-gained")
