import pytest

from scuffle import Fight, audit
from tests.support import events_of, play, refused, scenario, shown, state_of

HARDY = {"a": 200, "hp": 50}
CAST = scenario(
    "sword-and-axe",
    Ada={**HARDY, "dx": 14, "dice": "typed"},
    Bo={**HARDY, "dx": 12},
    Cy={**HARDY, "dx": 10},
)


def four_rounds(first_target):
    """Everyone always hits. Ada's typed damage dice are 4, 1, 3 and 2, which halve up to 2, 1, 2 and 1."""
    fight = Fight.create(CAST, seed="amend")
    for target, die in zip((first_target, "bo", "bo", "bo"), (4, 1, 3, 2), strict=True):
        play(fight, f"ada punch {target}\nbo kick ada\ncy kick ada\ngo round\nroll attack 50\nroll damage {die}")
    return fight


def rolls(fight):
    return [(each.who, each.purpose, each.faces) for each in events_of(fight, "rolled")]


def test_amending_a_first_round_target_takes_one_command_and_leaves_all_dice_alone():
    fight = four_rounds("bo")
    before = rolls(fight)
    reply = fight.give('amend 1 "ada punch cy" "she said Cy"')
    assert state_of(fight) == state_of(four_rounds("cy"))
    assert (shown(fight, "bo.health"), shown(fight, "cy.health")) == (46, 48)
    assert rolls(fight) == before
    assert {"Bo: health 46 (was health 44).", "Cy: health 48 (was health 50)."} <= set(reply.remarks)
    assert audit(fight).verdict == "verified"


def test_a_preview_logs_nothing_and_shows_what_the_amendment_then_does():
    fight = four_rounds("bo")
    before = fight.log()
    preview = fight.preview('amend 1 "ada punch cy"')
    assert fight.log() == before
    assert preview.text(receipt=False) == fight.give('amend 1 "ada punch cy"').text(receipt=False)


def test_a_preview_never_shows_a_die_that_has_not_been_drawn():
    fight = play(Fight.create(CAST), "bo wait\ngo")
    preview = fight.preview('amend 1 "bo kick ada"')
    assert [entry.input.kind for entry in preview.entries] == ["undo", "act"]
    assert "new attack die for bo" in preview.remarks[-1]


def test_a_mistyped_die_is_amended_and_the_rest_of_its_second_kept(duel):
    play(duel, "ada punch bo\nbo punch ada\ngo\nroll 10\nroll 1\nroll 20\nroll 3\n? bo.health = 9")
    play(duel, 'amend 5 "roll 4"\n? bo.health = 8\n? ada.health = 8\n? clock.second = 2')


def test_a_die_that_no_longer_applies_is_not_carried_into_a_later_second(duel):
    play(duel, "ada punch bo\ngo\nroll 10\nroll 4\nada punch bo\ngo\nroll 10\nroll 1")
    play(duel, 'amend 3 "roll 100"\n? bo.health = 9')


def test_it_stops_for_a_new_die_and_amend_on_takes_it_up(duel):
    play(duel, "ada punch bo\nbo punch ada\ngo\nroll 99\nroll 20\nroll 3\nbo kick ada\ngo\nroll 5\nroll 1")
    assert "`amend on` gives the other 2 inputs" in duel.give('amend 4 "roll 9"').text()
    play(duel, "? asks = 'ada damage'\n! illegal amend on\nroll 4\namend on")
    play(duel, "? bo.health = 8\n? ada.health = 7\n? clock.second = 3\n! illegal amend on")
    assert audit(duel).verdict == "verified"


def test_it_stops_at_an_input_that_no_longer_fits_and_amend_on_drops_that(duel):
    play(duel, "ada grapple bo at neck\ngo\nroll 1\nada strangle bo\nbo punch ada\ngo\nroll 100\nroll 1\nroll 4")
    assert "Stopped at entry 4 (ada strangle bo): Ada has no grip" in duel.give('amend 3 "roll 100"').text()
    play(duel, "? clock.second = 2\n? ada.health = 10\namend on\n? ada.health = 8")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('amend 0 "ada wait"', "illegal"),
        ('amend 2 "ada wait"', "illegal"),
        ('amend 3 "ada wait"', "illegal"),
        ('amend 9 "ada wait"', "illegal"),
        ('amend 1 "ada throw bo"', "illegal"),
        ('amend 1 "ada tickle bo"', "unreadable"),
        ('amend 1 "undo"', "illegal"),
        ("amend 1", "unreadable"),
        ("amend on", "illegal"),
    ],
)
def test_a_bad_amendment_logs_not_even_its_undo(duel, line, code):
    play(duel, 'ada punch bo\nnote "x"\nbo wait\nundo')
    assert refused(duel, line).code == code
    assert shown(duel, "ada.details.plotted") == ["ada punch bo"]
