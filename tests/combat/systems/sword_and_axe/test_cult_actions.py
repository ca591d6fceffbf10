import pytest

from scuffle import Refused
from tests.combat.systems.sword_and_axe.cast import AXE, KNIFE, brawl, play, result_of

MAUL = {"name": "Bear Maul", "cult": "Bear", "damage": "1d8+1", "ws": 2, "stn": 14, "dxn": 6, "vs": [0, -2, -4]}
BEAR = {"cult": "bear"}


def with_maul(script="", maul=None, **sheets):
    return brawl(script, {"actions": [{**MAUL, **(maul or {})}]}, **sheets)


def test_a_restricted_action_is_for_its_cult_at_its_ws():
    script = "! illegal bo bear-maul ada; ! illegal cy bear-maul ada; ada bear maul bo"
    fight = with_maul(script, Ada=BEAR, Bo={"cult": "Bird"}, Cy={**BEAR, "ws": 1})
    assert {action.actor for action in fight.actions() if action.verb == "bear-maul"} == {"ada"}
    brawl("! unreadable ada bear-maul bo", Ada=BEAR)


def test_it_is_an_attack_with_the_columns_given():
    fight = with_maul(Ada={**BEAR, "damage_bonus": 2}, Bo={"armour": "chain"})
    assert result_of(fight, "ada bear-maul bo", die=82) == 50  # A 50 - 4 + 6
    play(fight, "roll damage 8; ? bo.health = 23; ? ada.details.amr_left = 5")  # 9 + 2 - 2 - 2


def test_with_no_stn_it_takes_no_damage_bonus():
    script = "ada bear-maul bo; go; roll 10; roll 8; ? bo.health = 21"
    with_maul(script, {"stn": None}, Ada={**BEAR, "damage_bonus": 2})


def test_it_needs_its_limb():
    full = {**BEAR, "weapons": [AXE, KNIFE]}
    with_maul("! illegal ada bear-maul bo", Ada=full)
    assert result_of(with_maul(maul={"limb": "foot"}, Ada=full), "ada bear-maul bo with left") == 78
    assert result_of(with_maul(maul={"limb": "mouth"}, Ada=full), "ada bear-maul bo") == 68


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "Punch"}, "taken"),
        ({"name": "gouge"}, "taken"),
        ({"cult": " "}, "name of the cult"),
        ({"limb": "tail"}, "limb"),
        ({"vs": [1, 2]}, "list of 3"),
    ],
)
def test_a_bad_action_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refused, match=cause):
        with_maul(maul=change)
