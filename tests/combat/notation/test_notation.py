import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.inputs import Act
from projections.phrasing import line_of
from scuffle import Fight, Refused
from tests.support import play, refused, shown, typed_fight


@pytest.mark.parametrize(
    "line",
    [
        'ADA Head-Butt BO AT Left-Arm MOD -5 "it\'s dark"',
        "  ada   head butt\tbo at left arm mod −5 “it's dark”  # a comment",
        '\ufeffAda head\u2011butt Bo at the left arm mod - 5 "it\'s dark"\r',
        "ada headbutt bo mod -5 \"it's dark\" at 'left arm'",
        'ada\u00a0head-butt\u3000bo at left-arm mod -\uff15 "it\'s dark"',
    ],
)
def test_case_spaces_quotes_and_comments_make_no_difference(duel, line):
    assert duel.do(line).input == Act("ada", "head-butt", "bo", "left-arm", mod=-5, why="it's dark")


def test_awkward_names_can_all_be_addressed():
    names = ["Daniel", "Dan", "Orc", "Orc", "Zoë", "Sir Kay", "Sir", "李", "O'Neil", "Go", "GM", "42", "राम"]
    fight = Fight.create({"system": "sword-and-axe", "fighters": [{"name": name} for name in names]})
    ids = [
        "daniel",
        "dan",
        "orc",
        "orc-2",
        "zoë",
        "sir-kay",
        "sir",
        "李",
        "oneil",
        "go-fighter",
        "gm-fighter",
        "fighter-42",
        "राम",
    ]
    assert [each.id for each in fight.status().fighters] == ids
    for actor, target in zip(ids, reversed(ids), strict=True):
        if actor != target:
            assert fight.do(f"{actor} punch {target}").input == Act(actor, "punch", target)
    assert fight.do("Sir Kay punch Orc 2").input == Act("sir-kay", "punch", "orc-2")
    assert fight.do("ZOE\u0308 punch O’Neil").input == Act("zoë", "punch", "oneil")
    assert [each.label for each in fight.status().fighters][2:4] == ["Orc", "Orc 2"]


def test_a_name_may_begin_with_a_command_or_hold_a_verb():
    fight = typed_fight("sword-and-axe", **{"Go Ahead": {}, "Ada": {}, "Ada Punch": {}, "At Large": {}})
    assert fight.do("go ahead punch at large").input == Act("go-ahead", "punch", "at-large")
    assert fight.do("ada punch go ahead").input == Act("ada", "punch", "go-ahead")
    assert fight.do("ada punch kick ada").input == Act("ada-punch", "kick", "ada")


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("ad punch bo", "unreadable", "Did you mean ada?"),
        ("ada pnuch bo", "unreadable", "Did you mean punch?"),
        ("ada punch b", "unreadable", "Did you mean bo?"),
        ("ada punch bo at nek", "unreadable", "Did you mean neck?"),
        ("ada punch", "unreadable", "punch needs a target"),
        ("ada", "unreadable", "where an action should come"),
        ("punch bo", "unreadable", "Begin with who does it"),
        ("ada punch bo hard", "unreadable", "Cannot read 'hard'"),
        ("ada punch bo at", "unreadable", "Nothing follows `at`"),
        ("ada punch bo at neck at head", "ambiguous", "`at` is given twice"),
        ("ada punch bo mod lots", "unreadable", "not a whole number"),
        ("ada punch ada", "illegal", "own punch"),
        ("ada,ada wait", "unreadable", "named twice"),
        ('note "unfinished', "unreadable", "never closed"),
        ("", "unreadable", "empty"),
        ("# only a comment", "unreadable", "empty"),
        ("undo 3", "ambiguous", "undo to N"),
        ("go 0", "illegal", "1 or more"),
        ("go fast", "unreadable", "not a whole number"),
        ("roll 13", "illegal", "No roll or choice"),
        ("rule ada helth 3", "unreadable", "Did you mean health"),
        ("rule ada add stuned", "unreadable", "Did you mean stunned?"),
        ("rule ada health 3 because", "unreadable", "in quotes"),
        ('rule ada damage "" "" "why"', "unreadable", "is not dice"),
        ("join Cy", "unreadable", "join like"),
        ("note \ud800", "unreadable", "not valid Unicode"),
    ],
)
def test_a_refusal_names_its_cause_and_never_guesses(duel, line, code, cause):
    refusal = refused(duel, line)
    assert (refusal.code, cause in refusal.message) == (code, True), refusal.message


@pytest.fixture
def swinging():
    """Waiting for Ada's attack roll with a 2d6 axe."""
    fight = typed_fight("sword-and-axe", Ada={"weapons": [{"name": "axe", "damage": "2d6"}]}, Bo={"hp": 20})
    return play(fight, "ada strike bo\ngo")


@pytest.mark.parametrize("line", ["00", "roll 00", "roll attack 100", "ada roll 100", "Ada Roll Attack 00"])
def test_a_hundred_may_be_typed_as_00(swinging, line):
    assert swinging.do(line).events[0].faces == (100,)


@pytest.mark.parametrize(
    ("line", "faces"), [("7", None), ("3 4", (3, 4)), ("roll damage 3, 4", (3, 4)), ("3 + 4", (3, 4))]
)
def test_several_dice_are_typed_as_faces_or_as_a_total(swinging, line, faces):
    swinging.do("1")
    assert swinging.do(line).events[0].faces == faces
    assert shown(swinging, "bo.health") == 13


@pytest.mark.parametrize(
    "line", ["1", "13", "0 6", "7 1", "1 2 3", "-3", "bo roll 7", "roll attack 7", "choose 7", "go", "bo wait", "end"]
)
def test_only_a_possible_answer_to_the_open_roll_is_taken(swinging, line):
    swinging.do("1")
    assert refused(swinging, line).code == "illegal"


def test_roll_auto_is_marked_in_the_log(swinging):
    rolled = swinging.do("roll auto").events[0]
    assert (rolled.auto, rolled.source, rolled.index) == (True, "fair", 0)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('note "Bo said \\"no\\" # twice"', 'Bo said "no" # twice'),
        ("note “it’s late”", "it’s late"),
        ("note it's late, isn't it", "it's late, isn't it"),
        ('note "C:\\fights"', "C:\\fights"),
    ],
)
def test_a_note_keeps_its_text(duel, line, text):
    assert duel.do(line).events[0].text == text


@given(st.text(min_size=1, max_size=40).filter(str.strip))
def test_any_reason_survives_being_written_back_as_a_line(why):
    fight = typed_fight("sword-and-axe", Ada={}, Bo={})
    act = Act("ada", "punch", "bo", mod=1, why=why)
    assert fight.do(line_of(act)).input == act


WORDS = re.findall(
    r"\S+",
    """ada bo ada,bo punch grapple somersault over away at with mod neck left go round roll auto choose undo to redo
    amend on note end stir reveal rule health add set st hp armour.chest release next join like leave again
    0 1 -1 00 601 999999999999999999999999 "why" "go" " { } {name="Cy"} [1] , # ٣ ²""",
)


@given(st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=7).map(" ".join), max_size=8))
def test_any_line_is_accepted_or_refused_clearly(lines):
    fight = play(typed_fight("sword-and-axe", Ada={"amr": 6, "ws": 3}, Bo={}), "ada punch bo")
    for line in lines:
        before = fight.log()
        try:
            fight.do(line)
        except Refused as refusal:
            assert refusal.message
            assert fight.log() == before
        else:
            assert len(fight.log()) > len(before)


def test_with_may_be_left_out_where_a_verb_takes_no_target():
    fight = typed_fight("car-wars", Ada={"carries": ["knife"]}, Bo={})
    assert fight.do("ada wield knife").input == Act("ada", "wield", with_="knife")


def test_a_line_is_read_anew_once_the_cast_has_changed(duel):
    play(duel, "join like bo\nada punch bo 2\nundo to 0\n! unreadable ada punch bo 2")
