"""Every row of the Random Brawl Attacks Table, with its numbers as the book prints them."""

import pytest

from tests.combat.systems.spells_and_swords.brawls import HIT, SWORD, asked, brawl, conditions, needs, verbs
from tests.combat.transcripts import told
from tests.support import events_of, play, shown

NONE = None
GRAB, SUBDUAL = "? holds = ['grab ada bo']", "? holds = ['subdual ada bo']"

# Row, verb, Attack, Damage, what follows the damage roll, and the foe's conditions then.
BOOK = [
    (1, "wild-swing", -2, 1, "", {}),
    (2, "basic-punch", 0, 0, "roll chance 50", {"slowed": None}),
    (3, "foot-stomp-to-knee", 0, 0, "", {"broken-leg": None}),
    (4, "dislocate-shoulder", 0, 0, "", {"hurt-arm": None}),
    (5, "groin-shot", 0, 0, "! illegal roll 7; roll duration 6", {"prone": None, "distracted": 6}),
    (6, "poke-in-the-eye", 0, 0, "roll chance 50; ? bo.details.permanent = ['partly-blind']", {"partly-blind": None}),
    (7, "thumbs-in-both-eyes", 0, 0, "? bo.details.permanent = ['blind']", {"blind": None}),
    (8, "solar-plexus", 0, 0, "! illegal roll 5; roll duration 4", {"stunned": 4}),
    (9, "break-jaw", 0, 0, "", {"broken-head": None}),
    (10, "foot-stomp", 0, 0, "roll chance 50", {"broken-foot": None}),
    (11, "jab", 2, -1, "", {}),
    (12, "slap", 0, 0, "! illegal roll 4; roll duration 3", {"stunned": 3}),
    (13, "gut-punch", 0, 0, "", {"winded": 1}),
    (14, "choke-hold", 1, 0, SUBDUAL, {"choking": None}),
    (15, "bear-hug", 0, 1, SUBDUAL, {}),
    (16, "head-butt", 1, 0, "! illegal roll 4; roll duration 3; ? ada.left.stunned = 3", {"stunned": 3}),
    (17, "disarm", -1, NONE, "? bo.weapons = []", {}),
    (18, "pommel-strike", 0, 1, "", {}),
    (19, "basic-grab", 0, 0, GRAB, {}),
    (20, "bite", -1, 1, "roll chance 25; roll chance 50", {"lost-finger": None}),
    (21, "break-nose", 0, 0, "? bo.details.appearance = -2", {"broken-nose": None}),
    (22, "black-eye", 0, 0, "! illegal roll 11; roll duration 10", {"partly-blind": 60}),
    (23, "scratch", 0, 1, "? bo.details.appearance = -1", {}),
    (24, "improvised-weapon", 0, 1, "", {}),
    (25, "throw-sand-in-eyes", 0, NONE, "! illegal roll 7; roll duration 6", {"blind": 6}),
    (26, "push", 0, 0, "roll chance 50", {"prone": None}),
    (27, "shove", 1, 0, "", {"prone": None}),
    (28, "trip", 0, -1, "", {"prone": None}),
    (29, "pull-hair", 1, 0, GRAB, {}),
    (30, "arm-lock", 0, 0, SUBDUAL, {"hurt-arm": None}),
    (31, "finger-lock", 0, 0, GRAB, {"hurt-hand": None}),
    (32, "flip", 0, 0, "", {"prone": None}),
    (33, "throw", 0, 0, "", {"prone": None}),
    (34, "bash-in-skull", 0, 1, "", {"skull-crack": None}),
    (35, "basic-kick", 0, 1, "", {}),
    (36, "elbow-strike", 0, 0, "? ada.details.extra_attack = -1", {}),
    (37, "leg-sweep", 0, 0, "", {"prone": None}),
    (38, "knee-strike", 0, 0, "", {}),
    (39, "wrestle", 0, 0, SUBDUAL, {}),
    (40, "pick-up-and-throw", 0, 0, "", {"prone": None}),
    (41, "throat-punch", 0, 0, "", {"choking": None}),
    (42, "strangle", 0, 0, GRAB, {"choking": None}),
    (43, "roundhouse-kick", 1, 0, "? ada.details.guard_until_attacking = -1", {}),
    (44, "body-slam", 1, 1, "", {"prone": None}),
    (47, "wink", 0, NONE, "", {"flustered": None}),
    (48, "drag", 0, 0, GRAB, {"prone": None}),
    (50, "headlock", 0, 0, "? over = true", {"knocked-out": None}),
    (51, "axe-kick", 0, 0, "! illegal roll 7; roll duration 6", {"dazed": 6}),
    (52, "face-claw", 0, 0, "? bo.details.appearance = -1; ? bo.details.permanent = ['scarred']", {"scarred": None}),
    (53, "body-blow", 0, 0, "", {"broken-rib": None}),
    (54, "box-ears", 0, 0, "! illegal roll 7; roll duration 6", {"dizzy": 6}),
]
VERB_OF = {row: verb for row, verb, *_ in BOOK} | {45: "intimidate", 46: "taunt", 49: "clinch"}


@pytest.mark.parametrize(("row", "verb", "attack", "damage", "then", "left"), BOOK, ids=[each[1] for each in BOOK])
def test_a_row_has_the_books_attack_modifier_damage_modifier_and_effect(row, verb, attack, damage, then, left):
    # Cy keeps the turn open, so that no timer has run when the conditions are read.
    ada = {"side": "pair", "strength": 2} | ({"weapon": SWORD} if row == 18 else {})
    fight = brawl(Ada=ada, Bo={"weapon": SWORD}, Cy={"side": "pair"})
    play(fight, "ada attack bo\n" + "roll brawl-chance 50\n" * (row == 18) + f"roll brawl-table {row}")
    play(fight, "choose strike" * (row == 38))
    assert [each.name for each in events_of(fight, "attack-launched")] == [verb]

    play(fight, f"roll attack {10 - attack}\n? asks = ''\n? holds = []\n? bo.health = 20\n? bo.weapons = ['sword']")
    assert conditions(fight, "bo") == {}
    play(fight, f"undo\nroll attack {11 - attack}")

    extra = row == 41
    if damage is not NONE:
        wounds_at = 6 + 3 - damage
        play(fight, f"roll damage {wounds_at - 1}\n? bo.health = {20 - extra}\nundo\nroll damage {wounds_at}")
    play(fight, then.replace("; ", "\n") + "\n? asks = ''")
    assert shown(fight, "bo.health") == 20 - (damage is not NONE) - extra
    assert conditions(fight, "bo") == left
    assert bool(shown(fight, "holds")) == (then in (GRAB, SUBDUAL))
    assert bool(events_of(fight, "flipped-over")) == (row in (32, 33))


@pytest.mark.parametrize(
    ("verb", "rolls", "left"),
    [
        ("basic-punch", [51], []),
        ("poke-in-the-eye", [51], ["partly-blind"]),
        ("foot-stomp", [51], ["hurt-foot"]),
        ("bite", [26], []),
        ("push", [51], ["apart"]),
    ],
)
def test_one_over_a_percentage_gives_the_other_outcome(verb, rolls, left):
    fight = brawl(f"ada {verb} bo\n{HIT}\n" + "\n".join(f"ada roll chance {each}" for each in rolls))
    assert (list(conditions(fight, "bo")), shown(fight, "bo.details.permanent")) == (left, [])


def test_a_bite_takes_an_ear_on_the_second_roll_for_good():
    brawl(f"ada bite bo\n{HIT}\nroll chance 1\nroll chance 51\n? bo.details.permanent = ['lost-ear']")


@pytest.mark.parametrize(("row", "skill"), [(45, "intimidate"), (46, "taunt")])
def test_intimidate_and_taunt_are_checks_that_no_attack_modifier_touches(row, skill):
    script = f"""
        ada attack bo
        roll brawl-table {row}
        ada roll check 6
        ? bo.is.distracted = false
        undo
        roll check 7
        ? bo.left.distracted = 1
        ? bo.health = 20
    """
    brawl(script, Ada={skill: 3, "attack": 5, "brawl": 5, "conditions": ["blind"]}, Bo={"defense": 9})


def test_a_clinch_needs_no_roll_does_not_add_to_itself_and_serves_one_attack():
    fight = brawl("ada attack bo\nroll brawl-table 49\nbo wait\nada clinch")
    assert needs(fight, "bo basic-kick ada") == 13
    assert "Ada uses Clinch on Bo" in told(fight)
    play(fight, "bo basic-kick ada\nroll attack 12\nada wait")
    assert needs(fight, "bo basic-kick ada") == 11


def test_a_roundhouse_kick_lowers_defense_hit_or_miss_until_the_next_attack():
    fight = brawl("ada roundhouse-kick bo\nroll attack 2\nbo basic-kick ada\nroll attack 2\nada wait")
    assert needs(fight, "bo basic-kick ada") == 10
    play(fight, "bo wait\nada jab bo\nroll attack 2")
    assert needs(fight, "bo basic-kick ada") == 11


def test_a_knee_strike_declared_a_grapple_subdues():
    fight = brawl("ada knee-strike bo\n? asks = 'ada knee'")
    assert asked(fight).options == ("strike", "grapple")
    play(fight, f"choose grapple\n{HIT}\n{SUBDUAL}")


def test_a_knee_strike_with_no_free_hand_is_a_strike_unasked():
    brawl(f"ada knee-strike bo\n{HIT}\n? holds = []", Ada={"weapon": SWORD, "shield": True})


def test_an_elbow_strike_gives_any_attack_on_anyone_and_nothing_else():
    fight = brawl("ada elbow-strike bo\nroll attack 2\n! illegal ada stand", Ada={"conditions": ["prone"]}, Cy={})
    assert needs(fight, "ada basic-kick cy") == 11 + 2 + 1
    play(fight, "ada wait\n? acting = ['bo']")


def test_an_extra_attack_does_not_chain_or_outlast_the_turn():
    fight = brawl(f"ada elbow-strike bo\n{HIT}\nada elbow-strike bo\n{HIT}\n? acting = ['bo']\nbo wait")
    play(fight, f"ada elbow-strike bo\n{HIT}\ngo\nbo wait")
    assert needs(fight, "ada basic-kick bo") == 11


def test_appearance_losses_add_up():
    twice = f"ada break-nose bo\n{HIT}\nbo wait\n" * 2
    brawl(f"{twice}ada scratch bo\n{HIT}\n? bo.details.appearance = -2", Bo={"appearance": 3})


def test_a_rows_dice_and_conditions_follow_even_when_its_damage_ends_the_fight():
    fight = brawl("ada groin-shot bo\nroll attack 11\nroll damage 9\nada roll duration 2", Bo={"wound_level": 1})
    assert conditions(fight, "bo") == {"defeated": None, "prone": None, "distracted": 2}
    assert shown(fight, "winner") == "ada"


def test_no_hold_begins_on_a_foe_who_is_out():
    fight = brawl("ada arm-lock bo\nroll attack 11\nroll damage 9\n? holds = []", Bo={"wound_level": 1})
    assert conditions(fight, "bo") == {"defeated": None, "hurt-arm": None}


TWO_HANDS = {7, 14, 15, 39, 40}
ONE_HAND = {19, 29, 30, 31, 42, 48, 50, 6, 12, 23, 24, 25, 52, 54}
UPRIGHT = {3, 10, 15, 26, 27, 28, 32, 33, 37, 40, 43, 44, 49, 51}
LEGS = {3, 10, 35, 37, 38, 43, 51}


@pytest.mark.parametrize(
    ("ada", "bo", "infeasible"),
    [
        ({}, {}, {18}),
        ({}, {"weapon": None}, {17, 18}),
        ({"weapon": SWORD}, {}, TWO_HANDS),
        ({"shield": True}, {}, TWO_HANDS | {18}),
        ({"weapon": SWORD, "shield": True}, {}, TWO_HANDS | ONE_HAND),
        ({"weapon": SWORD | {"hands": 2}}, {}, TWO_HANDS | ONE_HAND),
        ({"conditions": ["broken-hand"]}, {}, TWO_HANDS | {18}),
        ({"conditions": ["prone"]}, {}, UPRIGHT | {18}),
        ({}, {"conditions": ["prone"]}, UPRIGHT | {18}),
        ({"conditions": ["broken-leg"]}, {}, LEGS | {18}),
        ({"conditions": ["broken-foot"]}, {}, LEGS | {18}),
        ({"conditions": ["hurt-foot"]}, {}, {18}),
        ({"conditions": ["broken-head"]}, {}, {18, 46}),
        ({"strength": 1}, {}, {18, 40}),
        ({"strength": 1}, {"size": "small"}, {18}),
        ({}, {"size": "large"}, {18}),
    ],
)
def test_these_rows_and_no_others_are_infeasible(ada, bo, infeasible):
    fight = brawl(Ada={"strength": 2} | ada, Bo={"weapon": SWORD} | bo)
    open_to_her = verbs(fight, "ada")
    assert {row for row in range(1, 55) if VERB_OF[row] not in open_to_her} == infeasible
    play(fight, "\n".join(f"! illegal ada {VERB_OF[row]} bo" for row in infeasible))
