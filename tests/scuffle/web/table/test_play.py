"""Playing at the web table, in Chromium against a real server."""

import re

from playwright.sync_api import expect

from scuffle import audit
from tests.scuffle.web.browsing import (
    HOSTILE_NAMES,
    PHONE,
    card,
    downloaded,
    expect_entry,
    join_link,
    pick,
    press,
    scrolls_sideways,
    tab_to,
)
from tests.support import scenario

DUEL = """
system = "sword-and-axe"
title = "A duel"
[[fighters]]
name = "Ada"
dice = "typed"
a = 55
amr = 6
[[fighters]]
name = "Bo"
dice = "typed"
d = 10
"""


def duel(server, **options):
    return server.start(scenario("sword-and-axe", Ada={"amr": 6}, Bo={"amr": 6}), **options)


def headline(page):
    return page.locator(".turn h2")


def enter_roll(page, faces):
    page.get_by_label(re.compile("show")).fill(faces)
    press(page, "Enter roll")


def test_a_game_master_and_two_players_finish_a_fight_with_an_undo_in_it(server, visit, tmp_path):
    gm = visit(f"{server.url}/#host={server.host_token}")
    gm.get_by_label("Scenario", exact=True).fill(DUEL)
    press(gm, "Start the fight")
    press(gm, "Invite players")
    ada, bo = (visit(gm.get_by_label(f"Join link for {name}").input_value(), PHONE) for name in ("Ada", "Bo"))

    pick(ada, "grapple")
    pick(ada, "at neck")
    press(ada, "Ada: grapple Bo at neck")
    expect(bo.locator("#row-1")).to_contain_text("A sealed plot")
    expect(card(bo, "ada")).not_to_contain_text("grapple")
    pick(bo, "claw")
    press(bo, "Bo: claw Ada")
    expect(headline(gm)).to_have_text("Every plot is in")
    press(gm, "Go")
    expect(bo.locator("#row-1")).to_contain_text("Ada plots: grapple bo at neck")
    expect(headline(bo)).to_contain_text("Ada to roll 1d100")
    expect(bo.get_by_role("button", name="Enter roll")).to_have_count(0)
    enter_roll(ada, "10")  # initiative
    enter_roll(bo, "90")
    expect_entry(ada, 5)
    enter_roll(ada, "00")

    expect_entry(gm, 6)
    press(gm, "Undo")
    expect(bo.locator(".entry.undone")).to_have_id("row-6")
    enter_roll(ada, "30")
    expect_entry(bo, 8)
    enter_roll(bo, "99")
    expect(card(bo, "bo").locator(".hold")).to_contain_text("Ada holds Bo's neck")
    pick(ada, "strangle")
    # d100 − A 56 (55, and 1 for St 10) + D 10 must come to 0 or less.
    expect(ada.locator(".commit .odds")).to_contain_text("46%")
    assert not scrolls_sideways(ada)
    press(ada, "Ada: strangle Bo")
    expect_entry(gm, 10)
    press(gm, "Go")
    enter_roll(ada, "5")
    expect(card(gm, "bo")).to_contain_text("Ada is strangling Bo")
    gm.get_by_label("Or type a line").fill("go 20")
    press(gm, "Send")
    for page in (gm, ada, bo):
        expect(headline(page)).to_have_text("The fight is over: Ada wins.")
        assert "token" not in page.url


def test_the_game_masters_evidence_reveals_the_key_and_fits_a_players_receipts(server, visit, tmp_path):
    table = duel(server)
    table.give("ada punch bo")
    table.give("go")
    gm, bo = (visit(join_link(table, seat)) for seat in ("gm", "bo"))
    for page in (gm, bo):
        page.get_by_text("Evidence", exact=True).click()
    assert audit(downloaded(bo, "Save the log", tmp_path)).verdict == "unconfirmed"
    expect(bo.get_by_role("alert")).to_contain_text("The dice key is still secret")
    receipts = downloaded(bo, "Save the receipts", tmp_path).read_text()
    assert table.status()["receipt"] in receipts
    assert audit(downloaded(gm, "Download the evidence", tmp_path), receipts).verdict == "verified"


def test_a_player_finds_one_action_of_fifty_and_gives_it_by_keyboard_alone(server, visit):
    table = server.start(scenario("spells-and-swords", Ada={}, Bo={}), dice="typed")
    for line in ("go", "roll 20", "roll 1"):
        table.give(line)
    page = visit(join_link(table, "ada"))
    tab_to(page, page.get_by_role("searchbox"))
    assert page.get_by_role("radio").count() > 50
    page.keyboard.type("basic")
    tab_to(page, page.get_by_role("radio").first)
    page.keyboard.press("Space")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    # d20 must come to 11 or more.
    expect(page.locator(".commit .odds dl > div").first).to_have_text("hit50%")
    page.keyboard.press("Enter")
    expect(page.get_by_label("The d20 shows")).to_be_focused()
    page.keyboard.type("2\n")
    expect(headline(page)).to_have_text("Bo may act")
    expect(headline(page)).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text("d20 2")
    assert table.get("/entries", after=3).json()["entries"][0]["input"]["verb"] == "basic-punch"


def test_a_defender_enters_dice_and_chooses_to_block_from_a_phone(server, visit):
    table = server.start(scenario("car-wars", Ada={}, Bo={}, Cy={}), dice="typed")
    page = visit(join_link(table, "bo"), PHONE)
    pick(page, "Cy")
    pick(page, "attack")
    # A fist hits a pedestrian 30 times in 36.
    expect(page.locator(".commit .odds dl > div").first).to_have_text("hit83%")
    press(page, "Bo: attack Cy")
    press(page, "Undo my last input")
    expect_entry(page, 2)
    for line in ("ada attack bo", "go", "roll 3 4"):
        table.give(line)
    press(page, "block")
    enter_roll(page, "1 2")
    expect(page.locator("#row-7 mark.success")).to_have_count(1)
    assert not scrolls_sideways(page)


def test_the_game_master_rules_looks_back_undoes_to_there_and_redoes(server, visit):
    table = duel(server)
    page = visit(join_link(table, "gm"))
    health = card(page, "bo").get_by_role("meter")
    page.get_by_text("Rulings", exact=True).click()
    page.get_by_role("combobox", name="Fighter").select_option("bo")
    page.get_by_label("New health").fill("3")
    page.get_by_label("Reason").fill('the "bridge" fell')
    press(page, "Make the ruling")
    expect(page.locator("#row-1")).to_contain_text('Ruling on Bo, health 3: the "bridge" fell.')
    press(page, "Previous entry")
    expect(health).to_have_attribute("aria-valuenow", "10")
    table.give("rule bo health 2")
    expect(page.locator("#row-2")).to_be_attached()
    expect_entry(page, 0)
    press(page, "Undo to here")
    expect(page.locator(".entry.undone")).to_have_count(2)
    expect_entry(page, 3)
    press(page, "Redo")
    expect(health).to_have_attribute("aria-valuenow", "3")
    expect(page.locator(".entry.undone")).to_have_id("row-2")


def test_a_refusal_is_shown_and_neither_it_nor_an_update_loses_what_was_typed(server, visit):
    table = duel(server)
    page = visit(join_link(table, "ada"), PHONE, expected_errors=["422"])
    pick(page, "kick")
    line = page.get_by_label("Or type a line")
    line.fill("ada strangle bo")
    line.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("H3.5")
    table.give("bo punch ada", "bo")
    expect_entry(page, 1)
    expect(line).to_have_value("ada strangle bo")
    expect(line).to_be_focused()
    expect(page.get_by_role("radio", name="kick", exact=True)).to_be_checked()


def test_hostile_names_stay_text_and_long_ones_fit_a_phone(server, visit):
    names = [*HOSTILE_NAMES, "W" * 60]
    fighters = [{"name": name, "side": name} for name in names]
    table = server.start({"system": "sword-and-axe", "title": names[0], "fighters": fighters})
    page = visit(join_link(table, "gm"), PHONE)
    pick(page, "punch")
    press(page, f"{names[0]}: punch {names[1]}")
    expect(page.locator("#row-1")).to_contain_text(f"{names[0]} plots")
    expect(page.locator("h1")).to_have_text(names[0])
    expect(page.locator(".fighter h3")).to_have_text(names)
    expect(page.locator("main img, main script")).to_have_count(0)
    page.get_by_text("Rulings", exact=True).click()
    press(page, "Invite players")
    assert not scrolls_sideways(page)
    page.get_by_role("link", name="Fights").click()
    expect(page.locator(".rows b")).to_have_text(names[0])


def test_a_spectator_keeps_his_seat_over_a_reload_and_has_no_controls(server, visit):
    table = duel(server)
    table.give("ada punch bo")
    page = visit(join_link(table, "spectator"))
    link = page.get_by_role("link", name="Entry 0").evaluate("link => link.href")
    assert table.seats["spectator"] not in link
    page.goto(link)
    page.reload()
    expect(page.locator(".past")).to_contain_text("Looking back at entry 0")
    expect(page.locator(".seat")).to_have_text("You are watching")
    expect(page.locator(".turn").locator("button, input")).to_have_count(0)
