import pytest

from scuffle import simulate
from tests.combat.systems.sword_and_axe.cast import AXE, brawl, grip, last, play
from tests.support import scenario

SHEETS = {
    "default": {},
    "trained": {"st": 14, "dx": 14, "ftl": 8, "ws": 4, "a": 55, "d": 20},
    "armed": {"st": 13, "dx": 12, "ftl": 5, "ws": 2, "a": 50, "armour": "chain", "shield": 30, "weapons": [AXE]},
}


@pytest.mark.parametrize("kind", SHEETS)
def test_the_sensible_bot_wins_four_in_five_mirror_duels_from_either_seat(kind):
    duel = scenario("sword-and-axe", Ada=SHEETS[kind], Bo=SHEETS[kind])
    seats = [("ada", "bo"), ("bo", "ada")]
    assert sum(simulate(duel, 10, bots={random: "random"}).wins[sensible].count for sensible, random in seats) >= 16


def bos_plot(fight):
    (plot,) = last(play(fight, "auto bo; go"), "plots-shown").plots
    return plot.verb, plot.target


def test_it_struggles_when_it_is_being_strangled():
    assert bos_plot(brawl(grip("neck") + "ada strangle; go; roll 31")) == ("break-free", "ada")


def test_it_picks_up_a_better_weapon_than_its_fists():
    fight = brawl("ada disarm bo; go; roll 10", Bo={"ws": 1, "a": 30, "weapons": [AXE]})
    assert bos_plot(fight) == ("pick-up", None)


def test_it_spares_its_own_side():
    _, target = bos_plot(brawl(Ada={"side": "watch", "hp": 1}, Bo={"side": "watch"}))
    assert target == "cy"
