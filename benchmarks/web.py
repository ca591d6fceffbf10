"""The web table in Chromium, on a long fight against a short one."""

import shutil
from functools import partial
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.measure import Row, best_times, duration
from benchmarks.workload import record_fight
from tests.scuffle.server.running import serving

_ENTRIES = (500, 5000)
_EVENTS_AN_ENTRY = 9  # more than the workload has, so that its log can be cut to length

# Timed in the page, from the press until the new entry is drawn.
_PRESS = """(label) => new Promise((done) => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - began) / 1000)));
    }).observe(document.querySelector(".caption"), {childList: true});
    [...document.querySelectorAll("button")].find((each) => each.textContent === label).click();
})"""


def table(folder):
    store = folder / "web"
    store.mkdir()
    record_fight(folder / "web.jsonl", max(_ENTRIES) * _EVENTS_AN_ENTRY)
    lines = (folder / "web.jsonl").read_bytes().splitlines(keepends=True)
    for count in _ENTRIES:
        # Each ends on a plot, so that an undo and a redo cost the rules the same in both.
        last = next(n for n in range(count - 1, len(lines)) if b'"plotted"' in lines[n])
        (store / f"{count}.jsonl").write_bytes(b"".join(lines[: last + 1]))

    with serving(store) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = {count: browser.new_page() for count in _ENTRIES}
        for page in pages.values():
            page.goto(f"{server.url}/#host={server.host_token}")
            page.wait_for_selector(".setup")

        def open_fight(count):
            pages[count].goto("about:blank")
            pages[count].goto(f"{server.url}/#fight={count}")
            pages[count].wait_for_selector(".verbs .chip")

        def press(page, label):
            seconds = page.evaluate(_PRESS, label)
            page.wait_for_selector("html:not(.pressed) body:not(.busy)")
            return seconds

        short, long = best_times(*(partial(open_fight, count) for count in _ENTRIES))
        yield Row(
            "The web table opens: time at 5,000 entries over 500",
            long / short,
            "at most",
            3,
            f"{duration(long)} against {duration(short)}",
        )
        for page in pages.values():  # with every entry in hand, which is the costlier state
            page.get_by_role("button", name="First entry").click()
            page.wait_for_selector("#row-0")
            page.get_by_role("button", name="Back to now").click()
        rounds = [[press(page, label) for page in pages.values()] for label in ("Undo", "Redo") * 15]
        short, long = map(median, zip(*rounds, strict=True))
        yield Row(
            "A button answers: time at 5,000 entries over 500",
            long / short,
            "at most",
            1.25,
            f"{duration(long)} against {duration(short)}",
        )
        browser.close()
