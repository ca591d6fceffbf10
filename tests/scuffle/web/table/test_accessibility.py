"""axe-core finds nothing serious in any state of any page, light or dark, on a phone or a desktop."""

import pytest
from playwright.sync_api import expect

from scuffle import Fight
from scuffle.evidence.export import export_html
from tests.scuffle.web.browsing import (
    FAILED_REQUESTS,
    dialog,
    home_link,
    join_link,
    pick,
    press,
    require_accessible,
    tick,
)
from tests.support import bundled, play, scenario

pytestmark = pytest.mark.slow

ROUGH = """
ada grapple bo at neck; go; roll 10; rule bo add stunned 2; rule cy health 0; note "a remark"
ada kick bo; undo; screen imp
"""


@pytest.fixture
def table(server):
    fighters = {"Ada": {"a": 55, "amr": 6}, "Bo": {}, "Cy": {}, "Imp": {}}
    table = server.start(scenario("sword-and-axe", **fighters), dice="typed")
    for line in ROUGH.strip().splitlines():
        table.give(line)
    return table


def test_the_first_page(server, table, visit):
    (server.store / "torn.jsonl").write_text("{}\n", encoding="utf-8")
    page = visit(home_link(server))
    page.locator(".recruit > summary").last.click()
    page.get_by_label("Size", exact=True).fill("big")
    page.locator(".setup details:not(.recruit)").evaluate_all("all => all.forEach(each => each.open = true)")
    expect(page.locator(".mistake")).to_be_visible()
    require_accessible(page)


def test_a_players_page_as_she_aims_rolls_and_is_shut_out(table, visit):
    page = visit(join_link(table, "ada"), expected_errors=FAILED_REQUESTS)
    pick(page, "kick")
    expect(page.locator(".commit .odds dl").first).to_be_visible()
    require_accessible(page)
    table.give("ada kick bo; go")
    expect(page.get_by_label("The d100 shows")).to_be_visible()
    table.post("/seats", {"seat": "ada"})
    expect(page.get_by_role("alert")).to_contain_text("no longer works")
    require_accessible(page)


def test_the_game_masters_page_and_dialogs(table, visit):
    page = visit(join_link(table, "gm"))
    for tool, within in (("Go", "Go anyway"), ("Invite players", "New link"), ("Marks and conditions", "Make the")):
        press(page, tool)
        expect(dialog(page).get_by_role("button", name=within).first).to_be_visible()
        require_accessible(page)
        press(page, "Close")
    page.get_by_role("link", name="Entry 1", exact=True).click()
    expect(page.locator(".stage")).not_to_have_attribute("aria-busy", "true")
    require_accessible(page)
    press(page, "Insert before it")
    pick(page, "A ruling")
    tick(page, "Ada")
    page.get_by_label("How much").fill("1")
    press(page, "Preview")
    expect(dialog(page)).to_contain_text("Nothing is logged yet")
    require_accessible(page)


def test_the_export(visit, tmp_path):
    fight = play(Fight.create(bundled("sword-and-axe"), seed="axe"), "ada grapple bo at neck\ngo\nundo\ngo")
    (tmp_path / "evidence.html").write_text(export_html(fight), encoding="utf-8")
    page = visit((tmp_path / "evidence.html").as_uri())
    expect(page.locator(".fighter")).to_have_count(2)
    require_accessible(page)
