"""The report's account of what was taken back."""

import pytest

from scuffle import audit
from tests.scuffle.evidence.forging import duel, give
from tests.support import play, typed_fight

KILL = "ada punch bo \n go \n roll 1 \n roll 4"
MISS = "ada punch bo \n go \n roll 100"


def accounts(fight):
    return [act for act in audit(fight).discretion if act.kind == "undo"]


def told(fight):
    (act,) = accounts(fight)
    return act.text


@pytest.fixture
def frail():
    """A punch of 4 halves to 2, which leaves Bo unconscious. Cy keeps the fight going."""
    return typed_fight("sword-and-axe", Ada={"a": 40, "amr": 9}, Bo={"d": 20, "hp": 2}, Cy={})


def test_an_undo_that_crossed_a_roll_says_how_the_result_changed():
    fight = typed_fight("sword-and-axe", Ada={"a": 40, "amr": 9}, Bo={"d": 20, "hp": 30})
    play(fight, 'ada punch bo \n go \n roll 99 \n undo "misread" \n roll 10 \n roll 4')
    assert 'took back entry 3 ("misread")' in told(fight)
    assert "Rolls taken back: Ada's attack 99. Rolls since: Ada's attack 10 and Ada's damage 4." in told(fight)
    assert "Bo: health 28 (was health 30)." in told(fight)


def test_versions_are_compared_at_the_same_second_however_many_moves_each_took(frail):
    play(frail, f"go 2 \n {KILL} \n undo to 0 \n go \n go")
    assert "has not yet come back to that moment, round 1, second 4: it stands at round 1, second 3" in told(frail)
    assert "Bo was out (unconscious) by then" in told(frail)
    play(frail, f"{MISS} \n {KILL}")
    assert "clock at round 1, second 4. Bo was out (unconscious) in the version taken back, and is not out" in told(
        frail
    )


def test_the_moment_is_found_inside_a_long_go(frail):
    play(frail, f"{KILL} \n undo to 0 \n rule ada health 5 \n go 9 \n rule ada health 1")
    assert "clock at round 1, second 2" in told(frail)
    assert "Ada: health 5" in told(frail)


def test_one_who_is_out_only_in_the_version_that_stands_is_named(frail):
    play(frail, f"{MISS} \n undo \n roll 1 \n roll 4")
    assert "Bo was not out in the version taken back, and is out (unconscious) in the one that stands" in told(frail)


def test_a_fight_that_now_ends_sooner_is_not_waited_for():
    fight = typed_fight("sword-and-axe", Ada={"a": 40, "amr": 9}, Bo={"d": 20, "hp": 2})
    play(fight, f"{MISS} \n go 2 \n undo to 0 \n {KILL}")
    assert "The fight now ends sooner, at round 1, second 2. Bo was not out" in told(fight)


def test_a_deed_is_set_beside_the_same_deed_of_its_turn_and_not_the_next():
    fight = typed_fight("spells-and-swords", Ada={"side": "w"}, Cy={"side": "w"}, Di={"side": "w"}, Bo={})
    play(fight, "go \n roll 20 \n roll 1 \n ada attack bo \n roll 1 \n roll 1 \n undo \n roll 2")
    play(fight, "cy attack bo \n roll 1 \n roll 20 \n roll 20")
    assert told(fight).endswith("with the clock at round 1, turn of w. There, the fighters stand as they did.")


def test_an_undo_is_set_beside_the_same_moment_of_the_new_play_and_not_a_later_one():
    fight = duel()
    give(fight, "ada punch bo", "go", "ada punch bo", "go", "undo", "undo", "undo", "go", "ada punch bo", "go")
    give(fight, "ada punch bo", "go")
    assert accounts(fight)[0].entries == (5, 6, 7)
    assert "The dice fell the same again." in told(fight)
    assert told(fight).endswith("second 3. There, the fighters stand as they did.")


def test_an_undo_that_showed_nothing_or_was_redone_is_not_listed():
    fight = duel()
    give(fight, "ada kick bo", "undo", "ada punch bo", "go", "undo to 0", "redo", "redo")
    assert accounts(fight) == []
    fight.undo()
    assert "has not yet come back" in told(fight)
