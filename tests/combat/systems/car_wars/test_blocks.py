"""Blocking."""

import pytest

from scuffle import Fight
from tests.combat.systems.car_wars.bouts import TOUGH, bout, miss_all, needs, rolls
from tests.combat.transcripts import told
from tests.support import play, shown, state_of, typed_fight

BLOCK = "ada attack bo\ngo\nroll attack 2\nchoose block\n"

# Weapon, to-hit, and its row in each half of the block table.
ROWS = [
    ("fists", 12, 0, 0),
    ("club", 11, -1, 1),
    ("knife", 12, -2, 2),
    ("power-tool", 11, -2, 2),
    ("machete", 10, -4, 4),
    ("short-sword", 10, -4, 4),
    ("sword", 10, -5, 5),
    ("large-power-tool", 9, -5, 5),
    ("claymore", 9, -5, 5),
]


@pytest.mark.parametrize(("weapon", "to_hit", "against", "using"), ROWS)
def test_each_weapon_has_its_row_against_the_blocker_and_for_him(weapon, to_hit, against, using):
    assert needs(bout(BLOCK, Ada={"weapon": weapon})) == 12 - 3 + against
    assert needs(bout(BLOCK, Bo={"weapon": weapon})) == to_hit - 3 + using


@pytest.mark.parametrize("skill", ["brawling", "blade", "martial_arts"])
def test_the_blockers_skill_is_added_once_and_the_attackers_taken_off(skill):
    assert needs(bout(BLOCK, Ada={"weapon": "knife", skill: 3}, Bo={"weapon": "knife", skill: 1})) == 7


def test_a_block_takes_the_modifiers_for_attacking_that_attacker():
    assert needs(bout(f"rule ada add prone\n{BLOCK}")) == 8
    assert needs(bout(f"rule bo add prone\n{BLOCK}")) == 9
    assert needs(bout(f"rule bo health 2\n{BLOCK}")) == 7
    assert needs(bout(f"rule ada health 2\n{BLOCK}")) == 9
    assert needs(bout(f"rule ada add prone\n{BLOCK}", {"block_size_modifier": False})) == 12


def test_a_next_ruling_helps_a_block_but_an_attacks_mod_does_not_touch_it():
    fight = bout('rule bo next +1\nada attack bo mod +3 "ambush"\ngo\nroll attack 2')
    assert "needs 10 or less" in shown(fight, "waiting.0.text")
    assert needs(play(fight, "choose block")) == 10


def test_a_block_at_its_target_cancels_the_hit_and_one_over_does_not():
    bout(f'{BLOCK}roll block 9\n? asks = ""\n{BLOCK}roll block 10\n? asks = "ada damage"')


@pytest.mark.parametrize(("rules", "asks"), [({}, "ada damage"), ({"twelve_fails_block": False}, "")])
def test_a_natural_twelve_fails_a_block(rules, asks):
    bout(f'{BLOCK}roll block 12\n? asks = "{asks}"', rules, Bo={"weapon": "sword", "blade": 2})


def test_a_hopeless_block_is_still_rolled():
    assert needs(bout(BLOCK, Ada={"weapon": "claymore", "blade": 4})) == 0


def test_taking_a_hit_is_free_and_leaves_the_block_for_the_next():
    script = """
        ada attack bo
        ada attack bo
        bo attack ada
        go
        roll attack 2
        choose take
        roll damage 1
        ? asks = "bo attack"
        roll attack 12
        roll attack 2
        ? asks = "ada damage"     # by now his one attack has been rolled
    """
    bout(script, Ada={"martial_arts": 1})


@pytest.mark.parametrize(("rules", "asks"), [({}, ""), ({"failed_block_is_paid": False}, "bo attack")])
def test_a_failed_block_is_still_paid_for(rules, asks):
    bout(f'bo attack ada\n{BLOCK}roll block 12\nroll damage 1\n? asks = "{asks}"', rules, Ada={"martial_arts": 1})


@pytest.mark.parametrize(("level", "blocks"), [(0, 1), (1, 1), (2, 1), (3, 2), (4, 3)])
def test_each_level_has_its_number_of_blocks_asked_in_the_attackers_sheet_order(level, blocks):
    fight = bout(
        "eve,di,cy,ada attack bo\ngo" + "\nroll attack 2" * 4, Bo={"martial_arts": level}, Cy={}, Di={}, Eve={}
    )
    attackers = []
    while shown(fight, "asks") == "bo block":
        attackers.append(fight.do("choose block").events[-1].target)
        fight.do("roll block 12")
    assert attackers == ["ada", "cy", "di"][:blocks]
    assert shown(fight, "asks") == "ada damage"


@pytest.mark.parametrize(
    ("level", "plotted", "rules", "made"),
    [
        (0, 1, {}, 0),
        (1, 1, {}, 1),
        (1, 2, {}, 1),
        (2, 2, {}, 1),
        (2, 2, {"block_costs_one_attack": False}, 0),
        (3, 2, {}, 2),
        (4, 3, {}, 3),
    ],
)
def test_a_block_costs_one_attack_an_unplotted_one_first_and_none_from_level_three(level, plotted, rules, made):
    first = {"martial_arts": 4, "points": {"martial_arts": 1}}
    fight = bout("bo attack ada\n" * plotted + f"{BLOCK}roll block 2", rules, Ada=first, Bo={"martial_arts": level})
    assert rolls(miss_all(fight)).count("bo attack") == made


def test_the_attack_given_up_is_the_last_one_plotted():
    script = f"bo attack cy\nbo attack ada in 1\n{BLOCK}roll block 2"
    fight = bout(script, Ada={"martial_arts": 2}, Bo={"martial_arts": 1}, Cy={})
    assert "That costs Bo his attack on Ada; he has no block left this turn." in told(fight)
    assert "against Cy" in shown(fight, "waiting.0.text")
    play(fight, 'roll attack 12\n? asks = ""')


@pytest.mark.parametrize(("level", "asks"), [(2, "ada damage"), (3, "bo block")])
def test_once_all_his_attacks_are_rolled_only_a_free_block_is_left(level, asks):
    script = f'bo attack ada\nbo attack ada in 1\nada attack bo\ngo\nroll 12\nroll 12\nroll 2\n? asks = "{asks}"'
    bout(script, Bo={"martial_arts": level})


def test_a_block_comes_back_each_turn():
    bout(f'{BLOCK}roll block 2\n{BLOCK}? asks = "bo block"', Bo=TOUGH)


def test_the_default_answer_never_gives_up_a_plotted_attack():
    ada, hit = {"martial_arts": 1}, "ada attack bo\ngo\nroll attack 2\n"
    bout(f'{hit}? waiting.0.options = ["block", "take"]\n? waiting.0.default = "block"', Ada=ada)
    bout(f'bo attack ada\n{hit}? waiting.0.default = "take"', Ada=ada)


def test_undo_redo_and_a_restart_all_ask_the_same_block_again(log):
    fight = play(typed_fight("car-wars", log=log, Ada={"martial_arts": 1}, Bo={}), "bo attack ada\nada attack bo\ngo")
    asked = state_of(play(fight, 'roll attack 2\n? asks = "bo block"'))
    assert state_of(Fight.open(log)) == asked
    assert state_of(play(fight, "undo\nredo")) == asked
    assert state_of(play(Fight.open(log), "choose block\nroll block 2\nundo\nundo")) == asked
    play(Fight.open(log), 'choose take\n? asks = "ada damage"')


def test_the_transcript_shows_every_term_of_an_attack_a_block_and_the_damage():
    script = "ada attack bo\ngo\nroll 3 3\nchoose block\nroll 6\nroll 5"
    fight = bout(script, {"scene": ["rain"]}, Ada={"weapon": "sword", "blade": 1}, Bo={"weapon": "club", "brawling": 2})
    working = [line for line in told(fight).splitlines() if "(typed)" in line]
    assert working == [
        "Ada attacks Bo: 2d6 6 [3 3] (typed), needs 6 or less (sword 10 − pedestrian 3 − rain 2 + Blade 1): hit "
        "(To-Hit Modifiers)",
        "Bo blocks Ada: 2d6 6 (typed), needs 3 or less (club 11 − pedestrian† 3 − rain 2 − against sword 5 "
        "+ with club 1 + Brawling 2 − attacker's Blade 1): not blocked (Blocking; † house rule)",
        "Ada's damage to Bo: d6 5 (typed) − sword 1 = 4 (Equipment)",
    ]
