"""House rules, amended tables, sheets, and what a survivor takes to his next fight."""

import json

import pytest

from scuffle import Fight, Refused, audit, survivors
from tests.combat.systems.spells_and_swords.brawls import HIT, SWORD, SYSTEM, brawl, conditions, needs, unbegun
from tests.support import play, run, shown, typed_fight


def test_the_attack_roll_and_the_worth_of_the_brawl_skill_are_house_rules():
    assert needs(brawl(rules={"attack_needs": 14, "brawl_bonus": 2}, Ada={"brawl": 2}), "ada body-blow bo") == 10


def test_a_house_rule_lets_elbow_strikes_chain():
    elbow = "ada elbow-strike bo\nroll attack 1\n"
    brawl(f"{elbow * 2}? acting = ['ada']\n{elbow}? acting = ['bo']", {"extra_attacks": 2})


def test_a_house_rule_sets_the_cost_of_choking():
    brawl(f"ada strangle bo\n{HIT}\nbo wait\n? bo.health = 17", {"choke_markers": 3})


def test_a_house_rule_sets_the_cost_of_being_slowed():
    play(unbegun({"slowed_penalty": 5}, Ada={"conditions": "slowed"}), "go\nroll 14\nroll 10\n? acting = ['bo']")


def test_an_amended_row_keeps_the_fields_that_it_does_not_give():
    row = {"row": 11, "name": "Pint Pot", "effects": [{"condition": "Soaked", "lasts": "d4/2+1"}, "grab"]}
    rules = {"brawl_table": [row], "conditions": [{"name": "soaked", "attack": -5}]}
    fight = brawl("! unreadable ada jab bo", rules)
    assert needs(fight, "ada pint pot bo") == 9
    play(fight, f"ada attack bo\nroll brawl-table 11\n{HIT}\nroll duration 3\n? bo.left.soaked = 3")
    assert needs(fight, "bo body-blow ada") == 11 + 5 - 1


def test_a_condition_can_be_amended():
    fight = brawl(rules={"conditions": [{"name": "prone", "attack": -5}]}, Ada={"conditions": "prone"})
    assert needs(fight, "ada body-blow bo") == 16
    assert needs(play(fight, "ada wait"), "bo body-blow ada") == 9


@pytest.mark.parametrize(("face", "health"), [(10, 20), (11, 19), (19, 18), (20, 10)])
def test_the_damage_table_can_be_amended_and_added_to(face, health):
    table = [{"name": "minor", "least": 8}, {"name": "mortal", "least": 17, "markers": 10}]
    brawl(f"ada body-blow bo\nroll attack 11\nroll damage {face}\n? bo.health = {health}", {"damage_table": table})


def test_with_no_feasible_row_there_is_no_attack():
    rules = {"brawl_table": [{"row": row, "hands": 2} for row in range(1, 55)]}
    rolls = "ada attack bo\nroll brawl-table 1\n? acting = ['bo']\nundo\nroll brawl-table 60\n? acting = ['bo']"
    brawl(rolls, rules, Ada={"shield": True})


def test_entry_0_holds_every_table_whole(log):
    typed_fight(SYSTEM, {"brawl_table": [{"row": 1, "attack": 4}]}, log, Ada={}, Bo={})
    rules = json.loads(log.read_text(encoding="utf-8"))["events"][0]["rules"]
    assert [row["row"] for row in rules["brawl_table"]] == list(range(1, 55))
    assert (rules["brawl_table"][0]["attack"], rules["brawl_table"][0]["damage"]) == (4, 1)
    assert [wound["least"] for wound in rules["damage_table"]] == [6, 15, 20]
    assert {"stunned", "lost-ear"} <= {condition["name"] for condition in rules["conditions"]}
    assert audit(log).verdict == "verified"


def row(**fields):
    return {"brawl_table": [{"row": 8, **fields}]}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (row(attack="high"), "brawl_table, row 8, attack: 'high' is not a whole number"),
        (row(atack=1), "row 8: unknown field 'atack'. Did you mean attack?"),
        (row(hands=3), "row 8, hands: 3 is too high"),
        (row(needs=["wings"]), "row 8, needs: 'wings' is not known"),
        (row(name="jab"), "row 8, name: 'jab' is already a verb"),
        (row(name="Wait"), "row 8, name: 'wait' is already a verb"),
        (row(name="!"), "row 8, name: it has no letters"),
        (row(effects=["stuned"]), "row 8, effects, number 1, condition: 'stuned' is not known. Did you mean stunned"),
        (row(effects=[{"lasts": 2}]), "row 8, effects, number 1, condition: '' is not known"),
        (row(effects=[{"does": "explode"}]), "row 8, effects, number 1, does: 'explode' is not known"),
        (row(effects=[{"condition": "dazed", "lasts": "ages"}]), "number 1, lasts: 'ages' is not dice"),
        (row(effects=[{"condition": "dazed", "lasts": "1d4-1"}]), "lasts: 1d4-1 can come to less than 1"),
        (row(effects=[{"condition": "dazed", "lasts": 1, "permanent": 5}]), "number 1, permanent: a condition"),
        (row(effects=[{"does": "grab", "amount": 2}]), "number 1, amount: it means nothing"),
        (row(effects=["wound"]), "number 1, amount: a wound is 1 marker or more"),
        ({"brawl_table": [{"row": 55}]}, "row 55, row: 55 is too high"),
        ({"brawl_table": [{"attack": 1}]}, "number 1: it needs a row"),
        ({"brawl_table": [{"row": 2}, {"row": "2"}]}, "row '2': it is given twice"),
        ({"brawl_table": 7}, "number 1: 7 is not a table"),
        ({"damage_table": [{"name": "grave", "least": 30}]}, "'grave': a new wound needs least and markers"),
        ({"damage_table": [{"name": "major", "least": 6}]}, "'major', least: 6 is also where 'minor' starts"),
        ({"conditions": [{"name": "dead", "out": False}]}, "conditions, 'dead', out: a fighter who is dead"),
        ({"conditions": [{"name": "dazed", "replaces": "dazed"}]}, "'dazed', replaces: 'dazed' is not known"),
        ({"free_pick": "all"}, "free_pick: 'all' is not known"),
    ],
)
def test_a_bad_amendment_is_refused_with_its_row_and_field(rules, message):
    with pytest.raises(Refused) as caught:
        unbegun(rules)
    assert message in caught.value.message


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"weapon": SWORD | {"hands": 2}, "shield": True}, "shield: the sword takes both hands"),
        ({"weapon": ""}, "weapon: it needs a name"),
        ({"attacks": [{"name": "claw", "follow_up": "bite"}]}, "'claw', follow_up: 'bite' is not known"),
        ({"attacks": ["claw", "Claw"]}, "each attack needs a name of its own"),
        ({"wound_level": 0}, "wound_level: 0 is too low"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_field(sheet, message):
    with pytest.raises(Refused) as caught:
        unbegun(Ada=sheet)
    assert message in caught.value.message


def test_permanent_injuries_and_appearance_carry_from_fight_to_fight():
    blows = [f"ada {verb} bo\n{HIT}\n{rolls}\nbo wait" for verb, rolls in INJURIES]
    fight = brawl("\n".join(blows), Bo={"weapon": SWORD})
    for _ in range(2):
        fight = Fight.create(survivors(fight))
        assert conditions(fight, "bo") == {"blind": None, "scarred": None}
        assert [shown(fight, path) for path in ("bo.details.appearance", "bo.weapons")] == [-3, ["sword"]]


INJURIES = [("thumbs-in-both-eyes", ""), ("face-claw", ""), ("break-nose", ""), ("poke-in-the-eye", "roll chance 51")]


def test_an_injury_that_a_ruling_removes_is_no_longer_permanent():
    brawl(f"ada thumbs-in-both-eyes bo\n{HIT}\nrule bo remove blind\n? bo.details.permanent = []")


@pytest.mark.parametrize(
    ("topic", "words"),
    [("damage-table", "Damage (house rule)"), ("rolls", "11 or more hits (house rule)"), ("jab", "+2")],
)
def test_the_rules_command_shows_the_tables_and_says_which_are_house_rules(topic, words):
    assert words in run("rules", SYSTEM, topic, "--json").output
