"""Improvising, other names for the book's weapons, and `[[rules.weapons]]`."""

import pytest

from scuffle import Fight, Refused, audit, survivors
from tests.combat.systems.car_wars.bouts import TOUGH, VAN, bout, needs
from tests.support import play, refused, shown

KATANA = {"name": "Big Katana", "hands": 2, "damage": "1d+1 **", "to_hit": 10, "block": 5, "cost": 400, "weight": 2.5}
RULES = {"weapons": [KATANA]}


def test_improvised_is_a_club_and_a_chainsaw_is_a_large_power_tool():
    fight = bout(Ada={"weapon": "Improvised", "carries": ["chainsaw"]})
    assert (shown(fight, "ada.weapons"), shown(fight, "ada.sheet.carries")) == (["club"], ["large-power-tool"])
    play(fight, 'ada wield with chainsaw\ngo\n? ada.weapons = ["large-power-tool"]')


def test_improvising_takes_the_whole_turn_leaves_no_block_and_ends_with_a_club():
    script = """
        ada improvise
        ! illegal ada attack bo
        bo attack ada
        go
        roll 2
        ? asks = "bo damage"
        ? ada.weapons = ["knife"]
        roll 1
        ? ada.weapons = ["club"]
        ? ada.sheet.carries = ["knife"]
        ada attack bo
        go
    """
    assert needs(bout(script, Ada={"weapon": "knife"})) == 11 - 3


def test_the_tables_own_weapon_hits_blocks_and_wounds_by_its_columns():
    fight = bout("ada attack bo\ngo", RULES, Ada={"weapon": "big katana", "blade": 2, "brawling": 4}, Bo=TOUGH)
    assert needs(fight) == 10 - 3 + 2
    assert needs(play(fight, "roll 2\nchoose block")) == 12 - 3 - 5 - 2
    play(fight, "roll 12\nroll 4\n? bo.details.armour = 45")
    assert audit(fight.log()).verdict == "verified"
    assert shown(Fight.create(survivors(fight)), "ada.weapons") == ["big-katana"]


@pytest.mark.parametrize(
    ("written", "roll", "damage"),
    [("1d-2", 6, 4), ("1D6 − 2", 6, 4), (-2, 6, 4), ("+1", 6, 7), ("d6", 6, 6), ("1d", 5, 5), ("2d6+1", 11, 12)],
)
def test_damage_reads_as_the_book_or_a_player_writes_it(written, roll, damage):
    rules = {"weapons": [{"name": "pipe", "damage": written, "to_hit": 11}]}
    fight = bout(f"ada attack bo\ngo\nroll 2\nchoose take\nroll {roll}", rules, Ada={"weapon": "pipe"}, Bo=TOUGH)
    assert shown(fight, "bo.details.armour") == 50 - damage


@pytest.mark.parametrize(("stars", "parts"), [("*", []), ("**", ["tyre"]), ("***", ["", "tyre"])])
def test_the_books_asterisks_say_what_it_does_to_a_vehicle(stars, parts):
    rules = {"weapons": [{"name": "thing", "damage": f"1d {stars}", "to_hit": 11}]}
    fight = bout("", rules, Ada={"weapon": "thing"}, Van=VAN)
    assert [each.line.partition(" at ")[2] for each in fight.actions("ada") if each.target == "van"] == parts


def test_a_row_with_a_name_of_the_books_replaces_it():
    rules = {"weapons": [{"name": "sword", "damage": "1d6", "to_hit": 8}]}
    assert needs(bout("ada attack bo\ngo", rules, Ada={"weapon": "sword"})) == 8 - 3


def test_every_mistake_in_the_weapons_is_named():
    rows = [
        KATANA,
        KATANA,
        KATANA | {"name": "a", "damage": "1d8"},
        {"name": "b"},
        KATANA | {"name": "c", "damage": "0d"},
    ]
    with pytest.raises(Refused) as caught:
        bout("", {"weapons": rows})
    for cause in ("a name of its own", "'1d8' is not six-sided", "needs damage and to_hit", "has no dice"):
        assert cause in str(caught.value)
    with pytest.raises(Refused, match=r"weapon: 'big-katna' is not known\. Did you mean big-katana"):
        bout("", RULES, Ada={"weapon": "big-katna"})


def test_a_weapon_can_be_added_in_mid_fight_and_not_taken_from_a_hand():
    fight = bout('house weapons {name = "chain", damage = "1d-3", to_hit = 10}\nrule ada set weapon chain')
    assert "would no longer fit" in refused(fight, "house weapons nothing").message
    fight.do("leave ada")
    assert "would no longer fit" in refused(fight, "house weapons nothing").message
    fight.undo()
