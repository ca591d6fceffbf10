"""The web table when its connection fails."""

from playwright.sync_api import expect

from scuffle import Fight
from tests.events.stores.database import spare_port
from tests.scuffle.server.running import serving
from tests.scuffle.web.browsing import expect_entry, join_link, press
from tests.support import bundled

FAILED_REQUESTS = ["Failed to load resource"]


def test_the_table_misses_and_repeats_nothing_while_its_server_is_down(visit, tmp_path):
    with serving(tmp_path, port=spare_port()) as first:
        table = first.start(bundled("sword-and-axe"))
        page = visit(join_link(table, "bo"), expected_errors=FAILED_REQUESTS)
        expect(page.locator(".connection")).to_have_text("Live")
        table.give("ada punch bo")
        expect(page.locator("#row-1")).to_contain_text("A sealed plot")
        first.kill()
    expect(page.locator(".connection")).to_have_text("Reconnecting…")
    Fight.open(tmp_path / f"{table.id}.jsonl").do("go")
    with serving(tmp_path, port=first.http.base_url.port) as second:
        expect(page.locator(".connection")).to_have_text("Live")
        table.on(second).give('note "back again"')
        expect(page.locator(".entry")).to_contain_text(["begins", "Ada plots: punch", "Ada punches", "back again"])
        expect(page.locator(".entry")).to_have_count(4)
        page.goto("about:blank")


def test_an_undo_whose_answer_is_lost_is_sent_again_and_undoes_once(server, visit):
    table = server.start(bundled("sword-and-axe"))
    table.give("ada punch bo")
    table.give("bo punch ada")
    page = visit(join_link(table, "gm"), expected_errors=FAILED_REQUESTS)
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.headers["idempotency-key"])
        if len(sent) > 1:
            return route.continue_()
        table.give("undo", key=sent[0], after=route.request.post_data_json["after"])
        return route.abort()

    page.route("**/inputs", lose_the_first_answer)
    with page.expect_response("**/inputs") as retry:
        press(page, "Undo")
    assert retry.value.ok
    assert sent == [sent[0]] * 2
    expect(page.locator(".entry.undone")).to_have_id("row-2")
    assert table.status()["entry"] == 3


def test_a_double_tap_on_go_plays_one_second(server, visit):
    table = server.start(bundled("sword-and-axe"))
    page = visit(join_link(table, "gm"))
    page.get_by_role("button", name="Go", exact=True).evaluate("go => { go.click(); go.click(); }")
    expect_entry(page, 1)
    expect(page.locator("body.busy")).to_have_count(0)
    expect(page.get_by_role("alert")).to_be_empty()
    assert table.status()["entry"] == 1


def test_an_input_from_a_page_that_is_behind_is_stale_and_brings_the_page_up_to_date(server, visit):
    table = server.start(bundled("sword-and-axe"))
    page = visit("about:blank", expected_errors=FAILED_REQUESTS)
    page.route("**/stream?after=*", lambda _: None)  # a line that has gone silent
    page.goto(join_link(table, "gm"))
    expect_entry(page, 0)
    table.give("go")
    press(page, "Go")
    expect(page.get_by_role("alert")).to_contain_text("The fight has moved on")
    expect_entry(page, 1)
    assert table.status()["entry"] == 1


def test_a_new_join_link_shuts_out_the_old_one(server, visit):
    table = server.start(bundled("sword-and-axe"))
    old = visit(join_link(table, "ada"), expected_errors=FAILED_REQUESTS)
    expect(old.locator(".connection")).to_have_text("Live")
    gm = visit(join_link(table, "gm"))
    press(gm, "Invite players")
    press(gm, "New link for Ada")
    link = gm.get_by_label("Join link for Ada").input_value()
    expect(old.get_by_role("alert")).to_contain_text("has been replaced")
    old.goto(link)
    expect(old.locator(".connection")).to_have_text("Live")
    expect(old.locator(".seat")).to_have_text("You play Ada")
