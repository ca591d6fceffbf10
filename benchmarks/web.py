"""The web table in Chromium, on a long fight against a short one."""

import shutil
from functools import partial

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
        page = browser.new_page()
        page.goto(f"{server.url}/#host={server.host_token}")
        page.wait_for_selector(".setup")

        def open_fight(count):
            page.goto("about:blank")
            page.goto(f"{server.url}/#fight={count}")
            page.wait_for_selector(".verbs .chip")

        def press(count):
            open_fight(count)
            page.wait_for_timeout(count * 2)  # until the earlier entries have all come, which is the costlier state
            times = []
            for label in ("Undo", "Redo") * 10:
                times.append(page.evaluate(_PRESS, label))
                page.wait_for_selector("html:not(.pressed) body:not(.busy)")
            return sorted(times)[len(times) // 2]

        short, long = best_times(*(partial(open_fight, count) for count in _ENTRIES))
        yield Row(
            "The web table opens: time at 5,000 entries over 500",
            long / short,
            "at most",
            3,
            f"{duration(long)} against {duration(short)}",
        )
        short, long = map(press, _ENTRIES)
        yield Row(
            "A button answers: time at 5,000 entries over 500",
            long / short,
            "at most",
            1.25,
            f"{duration(long)} against {duration(short)}",
        )
        browser.close()
