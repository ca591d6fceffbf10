"""`auto FIGHTERS subdue`: a bot that tries to win without killing."""

import pytest

from scuffle import Fight, audit
from tests.support import play, refused, scenario, shown, typed_fight

# Ada against two whom she could easily kill, and who can hardly hurt her.
KILLERS = {
    "sword-and-axe": ({"a": 95, "amr": 6, "hp": 99, "weapons": [{"name": "maul", "damage": "4d10"}]}, {"hp": 4}),
    "spells-and-swords": (
        {"attack": 9, "defense": 20, "save": 20, "strength": 9, "wound_level": 30},
        {"wound_level": 9, "save": -9},
    ),
    "car-wars": ({"weapon": "claymore", "blade": 4, "brawling": 4, "armour": 99}, {}),
}


def deaths(system, mode, seed):
    ada, foe = KILLERS[system]
    rules = {"brawl_table": [{"row": 50, "effects": []}]} if system == "spells-and-swords" else {}
    cast = scenario(system, rules, Ada=ada, Bo=foe | {"side": "foes"}, Cy=foe | {"side": "foes"})
    fight = play(Fight.create(cast, seed=str(seed)), f"auto ada {mode}\nauto side foes\ngo 300")
    assert shown(fight, "winner") == "ada"
    assert audit(fight.log()).verdict == "verified"
    return shown(fight, "bo.is.dead") + shown(fight, "cy.is.dead")


@pytest.mark.parametrize("system", KILLERS)
def test_it_wins_with_no_death_where_the_plain_bot_kills(system):
    assert [deaths(system, "subdue", seed) for seed in range(3)] == [0, 0, 0]
    assert any(deaths(system, "", seed) for seed in range(3))


def test_it_lets_go_of_a_strangle_that_it_inherits():
    fight = typed_fight("sword-and-axe", Ada={"a": 90, "amr": 6}, Bo={})
    play(fight, "ada grapple bo at neck\ngo\nroll 60\nada strangle\ngo\nroll 80\nauto ada subdue\ngo\n? holds = []")


def test_a_bot_changes_its_ways_by_a_line_that_can_be_undone(duel):
    assert "tries not to kill" in play(duel, "auto ada").do("auto ada,bo subdue").text()
    assert "already" in refused(duel, "auto ada subdue").message
    play(duel, "auto ada\nundo\n! illegal auto ada subdue\nauto ada off\n? ada.bot = false\n! illegal auto ada off")
