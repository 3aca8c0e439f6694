"""`parlour demo` as its own process, and a person using it in Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def demo(folder, pace):
    """Yields the address. Afterwards the demo must have ended cleanly, having logged nothing."""
    settings = {key: value for key, value in os.environ.items() if not key.startswith(("DISCORD_", "PARLOUR_"))}
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with (folder / "demo.log").open("w") as log:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=settings | {"PARLOUR_PACE": str(pace)},
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        )
    with process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
    logged = (folder / "demo.log").read_text()
    assert (process.returncode, logged) == (0, ""), logged or process.returncode


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


class Tab:
    def __init__(self, browser, address, width=1100, height=900, viewer=None):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.goto(address)
        self.channel = self.page.locator("#channel-message-list")
        expect(self.channel).to_contain_text("Welcome to Parlour")
        if viewer:
            self._acting(lambda: self.page.locator("#viewer-picker").select_option(label=viewer))

    def type(self, command):
        box = self.page.locator("#channel-composer-input")
        box.click()
        box.press_sequentially(command)
        self.page.get_by_role("option", name=command).first.click()
        self._acting(self.page.locator("#channel-composer button[type=submit]:visible").click)

    def button(self, label):
        return self.channel.get_by_role("button", name=label, exact=True, disabled=False)

    def press(self, label):
        self._acting(self.button(label).last.click)

    def moves(self):
        return self.button(re.compile("^(Stand|Swap|Draw)$|[♠♥♦♣]"))

    def take_turn(self):
        """Makes the first live move; False once the result is posted."""
        expect(self.moves().or_(self.button("Rematch")).first).to_be_visible()
        if self.button("Rematch").count():
            return False
        self._acting(self.moves().last.click)
        return True

    def _acting(self, deed):
        with self.page.expect_response(lambda response: "/action" in response.url):
            deed()
        self.page.wait_for_function("() => window.simcordPreview.ready")
