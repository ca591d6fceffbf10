import pytest

from tests.combat.systems.sword_and_axe.cast import AXE, KNIFE, brawl, dodge_against, grip, play, result_of


def test_a_result_of_50_hits_and_51_misses():
    brawl(
        """
        ada punch bo; go; ? asks = "ada attack"; roll 87; ? asks = ""    # 87 - 56 + 20 = 51
        ada punch bo; go; roll 86; ? asks = "ada damage"
        """
    )


def test_no_die_hits_or_misses_by_itself():
    brawl('ada punch bo; go; roll 00; ? asks = "ada damage"', Ada={"a": 64})  # 100 - 70 + 20
    brawl('ada punch bo; go; roll 1; ? asks = ""', Bo={"d": 106})  # 1 - 56 + 106


@pytest.mark.parametrize(
    ("handed", "line", "result"),
    [
        ("right", "punch bo", 64),
        ("right", "punch bo with left", 74),
        ("left", "punch bo", 64),
        ("left", "punch bo with right", 74),
        ("right", "kick bo with left foot", 71),
        ("left", "kick bo with left", 61),
    ],
)
def test_the_wrong_hand_or_foot_costs_10(handed, line, result):
    assert result_of(brawl(Ada={"handed": handed}), f"ada {line}") == result


def test_one_eye_costs_10_and_blindness_40_in_all():
    fight = brawl()
    assert result_of(fight, "rule ada add one-eyed; ada punch bo") == 74
    assert result_of(fight, "rule ada add blind; ada punch bo") == 104


@pytest.mark.parametrize("condition", ["blind", "stunned", "unconscious", "dead"])
def test_the_helpless_have_no_dodge(condition):
    assert dodge_against(brawl(f"rule bo add {condition}"), "ada punch bo") == 0


def test_a_full_good_hand_leaves_the_blow_to_the_other():
    fight = brawl("! illegal ada punch bo with right", Ada={"weapons": [AXE]})
    assert result_of(fight, "ada punch bo") == 74


@pytest.mark.parametrize("full", [{"weapons": [AXE, KNIFE]}, {"weapons": [AXE], "shield": 20}])
def test_with_both_hands_full_only_feet_head_and_teeth_are_left(full):
    fight = brawl(Ada=full, Bo={"weapons": [AXE]})
    verbs = {action.verb for action in fight.actions("ada")}
    assert not verbs & {"punch", "claw", "chop", "grapple", "disarm", "hand-parry"}
    assert verbs >= {"kick", "jump-kick", "disarm-kick", "head-butt", "bite", "strike"}


def test_a_held_leg_cannot_kick():
    fight = brawl(grip("right leg") + "! illegal bo kick ada with right")
    assert result_of(fight, "bo kick ada") == 73  # the wrong foot: 100 - 47 + 20
    play(fight, grip("left leg") + "! illegal bo kick ada; ! illegal bo jump-kick ada; bo punch ada")


def test_the_armour_at_the_point_hit_counts():
    brawl(
        """
        ada chop bo at 60; go; roll 63; roll 4; ? bo.health = 26    # Result 25: the bare chest
        ada chop bo at 60; go; roll 64; roll 4; ? bo.health = 24    # drifts to 61: 4 - 1 - 1
        ada chop bo at 6; go; roll 63; roll 4; ? bo.health = 24     # 4 - 6 - 3
        ada chop bo at 5; go; roll 63; roll 4; ? bo.health = 20     # the face is a slot of its own
        """,
        Bo={"armour": {"abdomen": "leather", "head": "plate"}},
    )


def test_someone_prone_cannot_jump_kick_or_tumble():
    fight = brawl("rule ada add prone")
    for line in ("jump-kick bo", "somersault", "bounce", "acrobatic-parry", "missile-parry"):
        play(fight, f"! illegal ada {line}")
    assert result_of(fight, "ada kick bo") == 61


def test_a_mod_helps_the_actor_by_its_size():
    assert result_of(brawl(), 'ada punch bo mod +15 "from behind"') == 49
