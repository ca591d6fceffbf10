"""An export's own text beside the log inside it."""

import lzma
import re

import pytest

from scuffle import Fight, audit, export_html
from tests.scuffle.evidence.forging import duel, give, recorded, said
from tests.support import FIXTURES

EDITS = {
    "a roll": lambda page: re.sub(r"(<p>[^<]*: \d*d\d+ )", r"\g<1>1", page, count=1),
    "a word": lambda page: page.replace(" joins", " flees", 1),
    "an entry left out": lambda page: re.sub(r'<li id="entry-2".*?</li>', "", page),
    "an undo hidden": lambda page: page.replace("<p>(undone) ", "<p>"),
    "the verdict": lambda page: page.replace('verdict-word">verified', 'verdict-word">failed'),
    "the title": lambda page: page.replace("</h1>", ", which Bo won</h1>"),
}
MORE_EDITS = {
    "the report": lambda page: page.replace("<h3>", "<p>Nothing was undone.</p><h3>", 1),
    "the replay": lambda page: page.replace('"health":', '"health" :1,"x":', 1),
    "the digest": lambda page: page.replace("scuffle-digest", "other"),
}


def is_told_of(page):
    report = audit(page.encode())
    assert report.verdict == "verified"
    assert any(act.kind == "page" for act in report.discretion) == ("text was edited" in report.headline)
    return "text was edited" in report.headline


def test_an_export_as_written_or_as_mailed_says_no_more_than_its_log(system):
    page = export_html(Fight.open(recorded(system)))
    for data in (page.encode(), page.replace("\n", "\r\n").encode("utf-8-sig"), page.encode("utf-16")):
        assert audit(data) == audit(recorded(system))


def test_an_edit_is_told_of_in_the_headline():
    page = export_html(Fight.open(recorded("sword-and-axe")))
    assert [name for name, edit in (EDITS | MORE_EDITS).items() if not is_told_of(edit(page))] == []
    assert re.search('shows ".* flees.*", and the log has ".* joins', said(audit(EDITS["a word"](page).encode())))


def test_exports_of_the_first_release_verify_and_an_edit_of_one_is_told_of(system):
    page = lzma.decompress((FIXTURES / "exports" / f"{system}.html.xz").read_bytes()).decode()
    assert not is_told_of(page)
    assert [name for name, edit in EDITS.items() if not is_told_of(edit(page))] == []


@pytest.fixture
def sealed():
    """Bo's export, which stops before Ada's plot, and the posts that he saw."""
    fight = duel()
    give(fight, "ada punch bo", "go", "reveal")
    fight.do("ada kick bo", "ada")
    fight.do("bo kick ada", "bo")
    fight.do(f'note "Receipt 2:{"9f2c" * 8}"', "bo")
    return export_html(fight, "bo").encode(), [entry.text() for entry in fight.entries(seat="bo")]


def test_a_players_export_is_not_failed_by_her_receipts_past_a_sealed_plot(sealed):
    page, posts = sealed
    assert audit(page, posts[:4]).verdict == "verified"
    report = audit(page, "\n".join(posts))
    assert (report.verdict, report.witnessed_to, report.sealed_from) == ("unconfirmed", 3, 4)
    assert "stops before a sealed plot" in report.headline


def test_such_an_export_still_answers_to_an_earlier_receipt(sealed):
    assert audit(sealed[0], [f"2:{'ab' * 16}"]).verdict == "failed"
