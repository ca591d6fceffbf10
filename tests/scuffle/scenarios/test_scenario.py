import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.dice.formulas import formula
from combat.rules.system import system_named
from events.systems import SYSTEMS
from scuffle import Fight, Refused, ScuffleWarning, StorageError, audit
from scuffle.scenarios.documents import parse
from scuffle.scenarios.scenario import load
from tests.support import bundled, scenario, shown

CLEAN = """system = "sword-and-axe"
title = "Café"

[[fighters]]
name = "Zoë"
st = 12
damage_bonus = 1
armour = "chain"
gear = ["mailed-fist"]

[[fighters]]
name = "Bo"
"""

SAVED_AS = {
    "a BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR alone": CLEAN.replace("\n", "\r").encode(),
    "UTF-16 with CRLF": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian, no BOM": CLEAN.encode("utf-16-be"),
    "no last newline": CLEAN.strip().encode(),
    "capitals": CLEAN.replace("st =", "St =").replace("name", "Name").replace("chain", "Chain").encode(),
    "the system's title": CLEAN.replace("sword-and-axe", "Sword & Axe").encode(),
    "American spelling": CLEAN.replace("armour", "armor").encode(),
    "hyphens and spaces": CLEAN.replace("damage_bonus", "damage-bonus").replace("mailed-fist", "Mailed Fist").encode(),
    "numbers as text": CLEAN.replace("12", '"12"').replace("= 1\n", '= "+1"\n').encode(),
    "a whole float": CLEAN.replace("12", "12.0").encode(),
    "one item with no list": CLEAN.replace('["mailed-fist"]', '"mailed-fist"').encode(),
    "curly quotes": CLEAN.replace('= "', "= “").replace('["', "[“").replace('"', "”").encode(),
    "a Markdown fence": f"```toml\n{CLEAN}```\n".encode(),
    "JSON": json.dumps(tomllib.loads(CLEAN)).encode(),
    "JSON with a BOM": json.dumps(tomllib.loads(CLEAN), indent=2, ensure_ascii=False).encode("utf-8-sig"),
}


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, data):
    (tmp_path / "saved").write_bytes(data)
    assert load(tmp_path / "saved") == load(tomllib.loads(CLEAN))


def test_windows_1252_is_read_with_a_warning(tmp_path):
    (tmp_path / "saved").write_bytes(CLEAN.encode("cp1252"))
    with pytest.warns(ScuffleWarning, match="Windows-1252"):
        assert load(tmp_path / "saved") == load(tomllib.loads(CLEAN))


def test_every_mistake_is_reported_at_once_with_its_fighter_and_field():
    sheets = {
        "Ada": {"strength": 12, "dx": "quick", "weapons": [{"name": "axe"}]},
        "Bo": {"armour": "chian", "co": 0, "dx": 3.9, "dice": "loaded", "st": True},
    }
    with pytest.raises(Refused) as caught:
        load(scenario("sword-and-axe", {"wrong_hand_penality": 5}, **sheets) | {"auto_go": "perhaps"})
    heading, *lines = caught.value.message.split("\n  ")
    assert heading == "The scenario has 10 mistakes:"
    for words in (
        ("auto_go", "neither true nor false"),
        ("rules", "Did you mean wrong_hand_penalty"),
        ("Ada", "unknown field 'strength'"),
        ("Ada", "dx", "'quick' is not a whole number"),
        ("Ada", "axe", "needs damage"),
        ("Bo", "armour", "Did you mean chain?"),
        ("Bo", "co", "the least is 1"),
        ("Bo", "dx", "3.9"),
        ("Bo", "dice", "loaded"),
        ("Bo", "st", "True"),
    ):
        assert sum(all(word in line for word in words) for line in lines) == 1, words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a system"),
        ('system = "chess"\n[[fighters]]\nname = "A"', "'chess' is not known"),
        ('system = "sword-and-axe"', "needs fighters"),
        ('system = "sword-and-axe"\n[fighters]\nname = "A"', "[[fighters]]"),
        ('system = "sword-and-axe"\n[[fighters]]\nst = 3', "needs a name"),
        ('system = "sword-and-axe"\n[[fighters]]\nname = "A"\nst = 3\nSt = 4', "given twice"),
        ("system = sword-and-axe", "line 1"),
        ('{"system": "sword-and-axe", "system": "car-wars"}', "given twice"),
        ('{"system": "sword-and-axe",}', "not valid JSON"),
        ("PK\x03\x04\x00\x00", "not a text file"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(Refused) as caught:
        Fight.create(tmp_path / "bad.toml", tmp_path / "never.jsonl")
    assert cause in caught.value.message
    assert [each.name for each in tmp_path.iterdir()] == ["bad.toml"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StorageError, match=r"absent\.toml: No such file"):
        load(tmp_path / "absent.toml")


def test_meta_is_kept_and_returned_but_never_a_key_in_the_log():
    meta = {"ключ": " as it was ", "discord": "1234"}
    fight = Fight.create(scenario("sword-and-axe", Ada={"meta": meta}, Bo={}))
    assert shown(fight, "ada.meta") == meta
    assert json.loads(fight.log())["input"]["fighters"][0]["meta"] == [["ключ", " as it was "], ["discord", "1234"]]


def test_sides_merge_whatever_their_case_and_a_loner_is_his_own():
    fight = Fight.create(scenario("sword-and-axe", Ada={"side": "The Watch"}, Bo={"side": "the watch"}, Cy={}))
    assert [each.side for each in fight.status().fighters] == ["The Watch", "The Watch", "cy"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 20) | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["name", "damage", "body", "chest", "row"]) | st.text(max_size=3), inner, max_size=3
        )
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("system", SYSTEMS)
@given(data=st.data())
def test_any_value_in_any_field_is_accepted_or_refused_clearly(system, data):
    raw, types = bundled(system), system_named(system).projection.state_type
    raw.setdefault("rules", {})
    places = [
        *((raw, key) for key in ("title", "dice", "undo_dice", "auto_go", "rules", "fighters", "system")),
        *((raw["rules"], key) for key in types.rules_type.__annotations__),
        *(
            (raw["fighters"][0], key)
            for key in ("name", "side", "dice", "meta", "conditions", *types.sheet_type.__annotations__)
        ),
    ]
    for index in data.draw(st.lists(st.integers(0, len(places) - 1), min_size=1, max_size=2)):
        table, key = places[index]
        table[key] = data.draw(VALUES)
    try:
        fight = Fight.create(raw)
    except Refused as refusal:
        assert refusal.message
    else:
        assert audit(fight).verdict == "verified"


@given(st.text(alphabet='{}[]"=.,:#\n a1\\“', max_size=30) | st.text(max_size=30))
def test_any_text_is_parsed_or_refused_clearly(text):
    try:
        assert isinstance(parse(text), dict)
    except Refused as refusal:
        assert refusal.code in ("unreadable", "ambiguous")


@given(st.text(alphabet="0129dD+-/% ", max_size=9) | st.text(max_size=6))
def test_any_dice_are_read_back_from_their_own_spelling_or_refused(text):
    try:
        read = formula(text)
    except Refused as refusal:
        assert refusal.code in ("unreadable", "too-large")
    else:
        assert formula(str(read)) == read
