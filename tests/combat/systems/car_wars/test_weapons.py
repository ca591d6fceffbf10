"""Unarmed Combat Equipment, To-Hit Modifiers, and wounds."""

import pytest

from tests.combat.systems.car_wars.bouts import TOUGH, VAN, bout, needs
from tests.combat.transcripts import told
from tests.support import play, refused, shown

# Weapon, to-hit, damage on a 6.
EQUIPMENT = [
    ("fists", 12, 1),
    ("club", 11, 2),
    ("knife", 12, 3),
    ("power-tool", 11, 4),
    ("machete", 10, 4),
    ("short-sword", 10, 4),
    ("sword", 10, 5),
    ("large-power-tool", 9, 7),
    ("claymore", 9, 7),
]
HIT = "ada attack bo\ngo\nroll attack 2\nchoose take\n"


@pytest.mark.parametrize(("weapon", "to_hit", "most"), EQUIPMENT)
def test_a_weapon_hits_a_pedestrian_at_three_under_its_to_hit_and_does_its_damage(weapon, to_hit, most):
    script = f"""
        ada attack bo
        go
        roll attack {to_hit - 2}
        ? asks = ""
        ada attack bo
        go
        roll attack {to_hit - 3}
        choose take
        roll damage 6
        ? bo.details.armour = {50 - most}
    """
    bout(script, Ada={"weapon": weapon}, Bo=TOUGH)


@pytest.mark.parametrize(
    ("weapon", "brawling", "blade", "martial_arts"),
    [
        *((weapon, 2, 0, 2) for weapon in ("fists", "club")),
        ("knife", 2, 2, 2),
        *((weapon, 0, 2, 0) for weapon in ("machete", "sword", "claymore")),
        *((weapon, 2, 0, 0) for weapon in ("power-tool", "large-power-tool")),
    ],
)
def test_a_skill_adds_its_level_only_with_the_weapons_that_it_covers(weapon, brawling, blade, martial_arts):
    def target(**skill):
        return needs(bout("ada attack bo\ngo", Ada={"weapon": weapon, **skill}))

    bonuses = [target(**{skill: 2}) - target() for skill in ("brawling", "blade", "martial_arts")]
    assert bonuses == [brawling, blade, martial_arts]


def test_the_best_skill_counts_and_never_a_sum():
    assert needs(bout("ada attack bo\ngo", Ada={"weapon": "knife", "brawling": 1, "blade": 3, "martial_arts": 2})) == 12


@pytest.mark.parametrize(("weapon", "target"), [("power-tool", 10), ("large-power-tool", 8)])
def test_a_kind_referee_lets_blade_cover_power_tools(weapon, target):
    assert needs(bout("ada attack bo\ngo", {"kind_referee": True}, Ada={"weapon": weapon, "blade": 2})) == target


@pytest.mark.parametrize(
    ("scene", "target"),
    [
        (["rain"], 7),
        (["heavy-rain"], 6),
        (["fog"], 6),
        (["night"], 6),
        (["rubble"], 5),
        (["bad-footing"], 8),
        (["standing-still"], 11),
        (["rain", "heavy-rain", "standing-still"], 6),
    ],
)
def test_the_scene_adds_up_for_attacks_and_blocks_alike(scene, target):
    fight = bout("ada attack bo\ngo", {"scene": scene})
    assert needs(fight) == target
    assert needs(play(fight, "roll attack 2\nchoose block")) == target


def test_a_prone_pedestrian_is_at_minus_four_and_a_wounded_attacker_at_minus_two():
    assert needs(bout("rule bo add prone\nada attack bo\ngo")) == 8
    assert needs(bout("rule ada health 2\nada attack bo\ngo")) == 7


def test_a_mod_raises_the_target_of_its_own_attack_only():
    fight = bout('ada attack bo mod +2 "ambush"\nada attack bo\ngo', Ada={"martial_arts": 1})
    assert needs(fight) == 12
    assert needs(play(fight, "roll 12")) == 10


@pytest.mark.parametrize(("rules", "asks"), [({}, ""), ({"twelve_misses": False}, "bo block")])
def test_a_natural_twelve_misses_by_house_rule(rules, asks):
    fight = bout(f'ada attack bo\ngo\nroll 6 6\n? asks = "{asks}"', rules, Ada={"brawling": 4})
    assert any("natural 12" in line and "house rule" in line for line in told(fight).splitlines()) == (not asks)


@pytest.mark.parametrize(("rules", "health"), [({}, 3), ({"min_damage": 1}, 2)])
def test_a_hit_does_at_least_the_minimum_damage(rules, health):
    bout(f"{HIT}roll damage 1\n? bo.health = {health}", rules)


@pytest.mark.parametrize(
    ("face", "health", "conditions"),
    [(3, 3, []), (4, 2, ["wounded"]), (5, 1, ["unconscious"]), (6, 0, ["dead"])],
)
def test_armour_goes_first_and_then_only_the_worst_condition_shows(face, health, conditions):
    fight = bout(f"{HIT}roll damage {face}", Ada={"weapon": "sword"}, Bo={"armour": 2})
    assert (shown(fight, "bo.details.armour"), shown(fight, "bo.health")) == (0, health)
    assert [each["name"] for each in shown(fight, "bo.conditions")] == conditions
    assert shown(fight, "over") == (health <= 1)


def test_a_fighter_with_more_dp_is_wounded_below_full_and_unconscious_at_one():
    script = f"""
        {HIT}roll damage 2
        ? bo.is.wounded = true
        {HIT}roll damage 5
        ? bo.is.wounded = false
        ? bo.is.unconscious = true
    """
    bout(script, Ada={"weapon": "sword"}, Bo={"dp": 6})


@pytest.mark.parametrize(
    ("weapon", "body", "tyre"),
    [
        *((weapon, False, False) for weapon in ("fists", "club")),
        *((weapon, False, True) for weapon in ("knife", "machete", "sword", "claymore")),
        *((weapon, True, True) for weapon in ("power-tool", "large-power-tool")),
    ],
)
def test_an_attack_that_cannot_harm_that_part_of_a_vehicle_is_refused(weapon, body, tyre):
    for aim, harms in (("", body), ("at body", body), ("at tyre", tyre)):
        bout(f"{'' if harms else '! illegal'} ada attack van {aim}", Ada={"weapon": weapon}, Van=VAN)


@pytest.mark.parametrize(
    ("rules", "face", "damage"),
    [
        ({}, 6, 2),
        ({}, 5, 1),
        ({}, 1, 0),
        ({"halves_round_down": False}, 5, 2),
        ({"min_damage": 1}, 1, 0),
        ({"min_damage": 2}, 1, 1),
        ({"min_damage": 1, "min_damage_before_halving": False}, 1, 1),
        ({"min_damage_before_halving": False}, 1, 0),
    ],
)
def test_a_power_tool_does_half_to_a_vehicles_body_which_has_no_modifier_and_no_block(rules, face, damage):
    fight = bout("ada attack van\ngo", rules, Ada={"weapon": "power-tool"}, Van=VAN)
    assert needs(fight) == 11
    play(fight, f"roll attack 11\nroll damage {face}\n? van.health = {10 - damage}\n? van.conditions = []")


def test_tyres_are_one_pool_at_minus_three_and_take_full_damage():
    fight = bout("ada attack van at tires\ngo", Ada={"weapon": "power-tool"}, Van=VAN)
    assert needs(fight) == 8
    script = """
        roll attack 8
        roll damage 5
        ? van.details.tyres = 1
        ada attack van at tyre
        go
        roll attack 8
        roll damage 6
        ? van.details.tyres = 0
        ? van.health = 10
        ! illegal ada attack van at tyre
    """
    play(fight, script)


def test_a_vehicle_never_acts_is_whole_at_one_and_is_dead_at_zero():
    script = """
        ? acting = ["ada", "bo"]
        ! illegal van attack ada
        ! illegal van wait
        ! illegal rule van add wounded
        rule van health 1
        ? van.conditions = []
        rule van health 0
        ? van.is.dead = true
    """
    bout(script, Van=VAN)


@pytest.mark.parametrize(
    ("ada", "over"),
    [({"weapon": "sword"}, True), ({"weapon": "power-tool"}, False), ({"carries": ["large-power-tool"]}, False)],
)
def test_a_vehicle_keeps_its_side_in_the_fight_only_while_a_foe_has_a_power_tool(ada, over):
    fight = bout("rule bo health 0", Ada=ada, Van={**VAN, "side": "bo"})
    assert (shown(fight, "over"), shown(fight, "winner")) == (over, "ada" if over else None)


def test_the_power_tool_of_an_ally_or_of_someone_who_is_out_keeps_no_vehicle_in():
    tool = {"weapon": "power-tool"}
    bout('rule bo health 1\n? winner = "ada"', Bo=tool, Van=VAN)
    bout('rule bo health 1\n? winner = "ada"', Ada=tool, Van={**VAN, "side": "ada"})


def test_a_refusal_names_its_cause_and_its_rule():
    message = refused(bout(Ada={"weapon": "knife"}, Van=VAN), "ada attack van").message
    assert message == "Van is a vehicle, and the knife can harm only a vehicle's tyres: add `at tyre` (Equipment)"
