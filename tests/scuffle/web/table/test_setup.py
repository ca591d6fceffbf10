"""Starting a fight from the web table's first page."""

import codecs

from playwright.sync_api import expect

from events.systems import SYSTEMS
from scuffle import Fight
from tests.scuffle.web.browsing import PHONE, pick, press, scrolls_sideways
from tests.support import bundled

SCENARIO = 'system = "car-wars"\n[[fighters]]\nname = "Zoë"\n[[fighters]]\nname = "D’Arcy"\n'


def upload(page, data):
    page.get_by_label("scenario file").set_input_files({"name": "bout.toml", "mimeType": "text/plain", "buffer": data})


def test_each_systems_example_starts_a_fight(server, visit):
    page = visit(f"{server.url}/#host={server.host_token}", PHONE)
    for system in SYSTEMS:
        example = bundled(system)
        page.get_by_role("radio", name=example["title"]).check()
        pick(page, "We roll our own")
        assert server.host_token not in page.url
        assert not scrolls_sideways(page)
        press(page, "Start the fight")
        expect(page.locator("#row-0")).to_contain_text(f"{example['title']} begins: {system}, typed dice")
        expect(page.locator(".fighter")).to_have_count(len(example["fighters"]))
        assert not scrolls_sideways(page)
        page.go_back()


def test_a_scenario_file_reads_the_same_however_it_was_saved(server, visit):
    page = visit(f"{server.url}/#host={server.host_token}")
    box, alert = page.get_by_label("Scenario", exact=True), page.get_by_role("alert")
    upload(page, b"PK\x03\x04\x14\0\0\0")
    expect(alert).to_contain_text("bout.toml is not a text file")
    windows = SCENARIO.replace("\n", "\r\n")
    saved = [windows.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")]
    for data in (*saved, codecs.BOM_UTF16_BE + saved[-1], windows.encode("cp1252")):
        box.fill("")
        upload(page, data)
        expect(box).to_have_value(SCENARIO)
    expect(alert).to_contain_text("read as Windows-1252")
    press(page, "Start the fight")
    expect(page.locator(".fighter h3")).to_have_text(["Zoë", "D’Arcy"])


def test_a_wrong_host_token_and_a_scenarios_mistake_are_named_and_lose_nothing(server, visit):
    page = visit(server.url, expected_errors=["401", "422"])
    page.get_by_label("Scenario", exact=True).fill(SCENARIO + "brawlng = 1")
    for token, complaint in (("wrong", "host token"), ("“pasted”", "token"), (server.host_token, "brawlng")):
        page.get_by_label("Host token").fill(token)
        press(page, "Start the fight")
        expect(page.get_by_role("alert")).to_contain_text(complaint)
    expect(page.get_by_label("Scenario", exact=True)).to_have_value(SCENARIO + "brawlng = 1")


def test_the_host_opens_a_fight_that_was_started_without_the_server(server, visit):
    Fight.create({**bundled("sword-and-axe"), "title": "From the shell"}, server.store / "shell.jsonl")
    page = visit(f"{server.url}/#host={server.host_token}")
    page.get_by_role("listitem").filter(has_text="From the shell").get_by_role("link").click()
    expect(page.locator(".seat")).to_have_text("You are the game master")
