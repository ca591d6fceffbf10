"""Visiting pages as a user would."""

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}

HOSTILE_NAMES = ["<script>alert(1)</script>", '"><img src=x onerror=alert(2)>', "[bold]&amp; $script <!--"]


class Visitors:
    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._errors = []

    def visit(self, url, device=DESKTOP, expected_errors=(), **options):
        """Chromium reports every refused request in its console, so a test that causes one must name it."""
        context = self._browser.new_context(**device, **options)
        self._contexts.append(context)
        page = context.new_page()

        def on_console(message):
            is_expected = any(each in message.text for each in expected_errors)
            if message.type in ("error", "warning") and not is_expected:
                self._errors.append(message.text)

        def on_dialog(dialog):
            if dialog.type != "confirm":
                self._errors.append(f"A script ran: {dialog.message}")
            dialog.accept()

        page.on("console", on_console)
        page.on("dialog", on_dialog)
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.goto(url)
        return page

    def leave(self):
        errors = self._errors.copy()
        for context in self._contexts:
            context.close()
        return errors


def join_link(table, seat):
    return f"{table.server.url.rstrip('/')}/#fight={table.id}&token={table.seats[seat]}"


def card(page, who):
    return page.locator(f'[data-fighter="{who}"]')


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def pick(page, label):
    page.get_by_role("radio", name=label, exact=True).check()


def expect_entry(page, n):
    expect(page.locator(".caption b")).to_have_text(f"Entry {n}")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def downloaded(page, label, folder):
    with page.expect_download() as download:
        press(page, label)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def tab_to(page, locator):
    """Reach a control by the Tab key alone."""
    expect(locator).to_be_visible()
    for _ in range(40):
        if locator.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reaches {locator}")
