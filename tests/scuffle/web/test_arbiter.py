"""The page where an arbiter has a log or an export audited."""

import pytest
from playwright.sync_api import expect

from scuffle import Fight
from scuffle.evidence.export import export_html
from tests.scuffle.web.browsing import HOSTILE_NAMES, PHONE, press, scrolls_sideways
from tests.support import bundled, play

DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.jsonl"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def fight():
    scenario = {**bundled("sword-and-axe"), "title": HOSTILE_NAMES[0]}
    return play(Fight.create(scenario), "ada punch bo\ngo\nreveal")


def verdict_on(page, receipts):
    page.get_by_label("Receipts").fill(receipts)
    expect(page.get_by_label("Verdict")).to_have_count(0)
    press(page, "Audit")
    return page.locator(".verdict-word")


def test_an_export_is_verified_against_a_pasted_thread_and_fails_one_that_goes_further(server, visit, fight, tmp_path):
    (tmp_path / "evidence.html").write_text(export_html(fight), encoding="utf-8")
    page = visit(f"{server.url}/#audit", PHONE)
    page.get_by_label("The log or the export").set_input_files(tmp_path / "evidence.html")
    expect(verdict_on(page, f"> Receipt `{fight.status().receipt}` is what I saw")).to_have_text("verified")
    expect(page.locator(".report")).to_contain_text(HOSTILE_NAMES[0])
    assert not scrolls_sideways(page)

    # A thread too long for any address, with a later receipt wrapped in the middle of it.
    later, chatter = fight.do("go").receipt, "and so on, " * 4000 + "\n"
    page.evaluate(DROP, (tmp_path / "evidence.html").read_text(encoding="utf-8"))
    expect(verdict_on(page, f"{chatter}Receipt {later[:20]}\n> {later[20:]}\n{chatter}")).to_have_text("failed")
    expect(page.locator(".report")).to_contain_text("dropped.jsonl")
