"""Text for a chat comes in posts of at most 2,000 characters, cut between lines, with the receipt in the last."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.narration.posts import posts
from projections.phrasing import markdown
from scuffle import Fight
from tests.support import run, scenario


def units(text):
    return len(text.encode("utf-16-le")) // 2


def test_a_post_may_be_exactly_as_long_as_the_limit():
    first = "a" * 996
    assert posts(f"{first}  \n{'b' * 1001}") == (f"{first}  \n{'b' * 1001}",)
    assert posts(f"{first}  \n{'b' * 1002}") == (first, "b" * 1002)


def test_a_line_that_is_too_long_is_cut_between_words_and_starts_no_list():
    assert posts("one two three - four", 13) == ("one two", "three - four")
    assert posts("one two three - four", 14) == ("one two three", "\\- four")
    assert posts("one two three 1. four", 14) == ("one two three", "1\\. four")


@given(st.lists(st.text("ab *\\@🗡-1.", max_size=60), max_size=8))
def test_nothing_is_lost_or_unescaped_and_every_post_fits(lines):
    text = "  \n".join([*map(markdown, lines), "Receipt `1:ab`"])
    pieces = posts(text, 20)
    assert all(0 < units(each) <= 20 for each in pieces)
    assert pieces[-1].endswith("Receipt `1:ab`")
    plain = [re.sub(r"\\(.)|\s", r"\1", each) for each in pieces]
    assert "".join(plain) == "".join(lines).replace(" ", "") + "Receipt`1:ab`"
    assert not any(re.search("[*@]", re.sub(r"\\.", "", each)) for each in pieces)


@pytest.mark.parametrize("note", ["*" * 1990, "🗡" * 1990], ids=["escaped", "astral"])
def test_the_longest_note_still_fits(note):
    entry = Fight.create(scenario("car-wars", Ada={}, Bo={})).do(f"note {note}")
    pieces = entry.posts()
    assert max(map(units, pieces)) <= 2000
    assert [entry.receipt in each for each in pieces] == [False] * (len(pieces) - 1) + [True]
    assert "".join(pieces).replace("\\*", "*").count(note[0] * 2) >= 995


@pytest.fixture
def log(tmp_path):
    Fight.create(scenario("car-wars", Ada={}, Bo={}), tmp_path / "fight.jsonl")
    return tmp_path / "fight.jsonl"


NOTES = [f"note {word * 150}" for word in ("one ", "two ", "six ", "ten ")]


@pytest.mark.parametrize("command", [["do", *NOTES], ["replay"], ["audit"]], ids=lambda each: each[0])
def test_the_command_line_cuts_all_that_it_says_into_posts(log, command):
    run("do", log, *NOTES, "ada attack bo", "go", "undo")
    before, *pieces = re.split(
        r"(?m)^---- post \d+ of \d+ ----\n", run(command[0], log, *command[1:], "--format", "posts").stdout
    )
    pieces = pieces or [before]
    assert len(pieces) > 1 or command == ["audit"]
    assert max(len(each.rstrip()) for each in pieces) <= 2000
    assert pieces[-1].endswith(f"Receipt `{Fight.open(log).status().receipt}`\n")


def test_markdown_adds_posts_to_json(log):
    reply = json.loads(run("do", log, *NOTES, "--format", "markdown", "--json").stdout)
    assert [len(reply["posts"]), *(len(each["posts"]) for each in reply["entries"])] == [2, 1, 1, 1, 1]
    for command in (["terms"], ["audit"], ["explain", "ada"]):
        told = json.loads(run(command[0], log, *command[1:], "--format", "posts", "--json").stdout)
        assert told["receipt"] in told["posts"][-1]
    assert "posts" not in run("replay", log, "--json").stdout
