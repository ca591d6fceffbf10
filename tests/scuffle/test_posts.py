"""Text for a chat comes in posts of at most 2,000 characters, cut between lines, with the receipt in the last."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.narration.posts import posts
from projections.phrasing import markdown
from scuffle import Fight
from tests.support import scenario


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
