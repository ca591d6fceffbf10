"""Players whose browsers sign, and a host who may cheat them."""

import json
from base64 import b64encode

from playwright.sync_api import expect

from tests.scuffle.server.running import eventually
from tests.scuffle.web.browsing import FAILED_REQUESTS, PHONE, join_link, press, settled


def signed_in(visit, table, seat, **options):
    """Her page, once it has claimed the seat and stirred."""
    page = visit(join_link(table, seat), PHONE, FAILED_REQUESTS, signs=True, **options)
    expect_signing(page)
    return page


def expect_signing(page):
    expect(page.locator(".signing")).to_contain_text("Your moves are signed")
    idle(page)


def idle(page):
    """Wait until her device has nothing in hand."""
    page.evaluate("""async () => {
        const isBusy = async () => (await navigator.locks.query()).held.some(({mode}) => mode === "exclusive");
        while (await isBusy()) await new Promise((wake) => setTimeout(wake, 20));
    }""")


def type_line(page, line):
    settled(page)
    page.get_by_label("Or type a line").fill(line)
    press(page, "Send")
    expect(page.get_by_label("Or type a line")).to_have_value("")


def logged(table):
    return [json.loads(line) for line in table.log().splitlines()]


def kinds(table):
    return [(entry["by"], entry["input"]["kind"]) for entry in logged(table)[1:]]


def await_dice(table):
    eventually(lambda: all(each["kind"] != "cut" for each in table.status()["waiting"]), "every cut")


def caught_up(page, table):
    expect(page.locator(".caption b")).to_have_text(f"Entry {table.status()['entry']}")
    idle(page)


def saved(page, label, folder):
    """From the Evidence drawer."""
    page.locator(".drawer").evaluate("drawer => drawer.open = true")
    settled(page)
    with page.expect_download() as download:
        page.locator(".drawer").get_by_role("button", name=label, exact=True).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def warnings(page):
    return page.locator(".warnings")


def log_path(table):
    return table.server.store / f"{table.id}.jsonl"


def cut_back(table, last):
    """The host drops every entry after that one from his file."""
    path = log_path(table)
    path.with_suffix(".new").write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[: last + 1]))
    path.with_suffix(".new").replace(path)
    eventually(lambda: table.get().json().get("entry") == last, "the server to read the file again")


DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of files)
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def drop(page, files):
    """Onto the audit page: each file's bytes, by its name."""
    expect(page.locator(".drop")).to_be_visible()
    page.evaluate(DROP, [[name, b64encode(data).decode()] for name, data in files.items()])


def verdict(page):
    return page.locator(".verdict-word")
