import pytest

from tests.combat.systems.sword_and_axe.cast import brawl, last
from tests.support import shown


def landing(place, die, **bo):
    event = last(brawl(f"ada punch bo {place}; go; roll {die}", Bo=bo), "blow-landed")
    return event.location, event.place


@pytest.mark.parametrize(
    ("size", "ends"),
    [
        (1, [1, 4, 9, 12, 15]),  # T = 15
        (5, [7, 22, 45, 60, 75]),  # T = 15 x 5
        (6, [8, 24, 48, 64, 80]),  # T = 50 + 30
        (13, [11, 34, 69, 92, 115]),
    ],
)
def test_the_parts_end_at_their_share_of_the_table_rounded_down(size, ends):
    body = shown(brawl(Bo={"sz": size}), "bo.details.body")
    assert [(part["low"], part["high"]) for part in body] == [
        (low + 1, high) for low, high in zip([0, *ends], ends, strict=False)
    ]


@pytest.mark.parametrize(
    ("place", "location", "name"),
    [
        ("", 57, "chest"),  # 115 / 2
        ("at body", 57, "chest"),
        ("at eyes", 6, "face"),  # (1 + 11) / 2
        ("at head", 6, "face"),
        ("at neck", 11, "neck"),
        ("at chest", 52, "chest"),  # (35 + 69) / 2
        ("at abdomen", 81, "abdomen"),
        ("at left arm", 23, "left arm"),
        ("at right arm", 23, "right arm"),
        ("at left leg", 104, "left leg"),
        ("at right leg", 104, "right leg"),
        ("at 7", 7, "head"),
        ("at 115", 115, "right leg"),
    ],
)
def test_each_place_has_its_point_on_size_13(place, location, name):
    assert landing(place, 61, sz=13) == (location, name)  # Result 25


@pytest.mark.parametrize(
    ("place", "die", "lands"),
    [
        ("at 50", 62, (51, "chest")),  # Result 26, even: up 1
        ("at 50", 63, (48, "chest")),  # Result 27, odd: down 2
        ("at 50", 86, (75, "abdomen")),  # Result 50: up 25
        ("at neck", 85, (1, "head")),  # down 24, and stops
        ("at left leg", 86, (100, "left leg")),
        ("at left arm", 64, (23, "left arm")),
        ("at neck", 62, (11, "right arm")),
        ("at left arm", 71, (10, "neck")),  # down 10
    ],
)
def test_a_result_over_25_drifts_down_on_an_odd_die_and_up_on_an_even(place, die, lands):
    assert landing(place, die) == lands


def test_the_die_and_not_the_result_decides_the_way_of_the_drift():
    assert landing("at 50", 62, d=21) == (52, "chest")  # Result 27, from an even die


def test_a_limb_that_was_not_named_is_on_the_targets_good_side():
    assert landing("at 20", 50, handed="left") == (20, "left arm")
    assert landing("at left arm", 86, sz=1) == (15, "right leg")  # 3 + 25, stopped at 15


def test_a_place_off_the_body_is_refused():
    brawl("! illegal ada punch bo at 0; ! illegal ada punch bo at 101; ! unreadable ada punch bo at tail")
