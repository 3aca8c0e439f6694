"""`parlour demo` as its own process, and a person using it in Chromium.

with demo(folder, pace=0.2) as address, chromium() as browser:
    tab = Tab(browser, address, *PHONE, theme="light")
    tab.type("/play ranter lives:1")
    tab.press("Start")
    while tab.take_turn():
        tab.screenshot("turn.png")
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE, DESKTOP = (390, 720), (1100, 900)
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

# Reads the page in one go, since the bot may change it between two looks. A game's result follows its last hand.
_NEXT_STEP = """() => {
    if (!window.simcordPreview.ready) return null;
    if (document.querySelector('button[data-id^="move:"]:enabled')) return "move";
    const buttons = [...document.querySelectorAll("button[data-id]:enabled")];
    const lastMessage = buttons.at(-1)?.closest("article");
    return lastMessage?.querySelector('[data-id^="rematch:"]:enabled, [data-id^="share:"]:enabled') && "over";
}"""


@contextmanager
def demo(folder, pace, program=("-m", "bot")):
    """Yields the address. Afterwards the demo must have ended cleanly, having logged nothing."""
    settings = {key: value for key, value in os.environ.items() if not key.startswith(("DISCORD_", "PARLOUR_"))}
    command = [sys.executable, *program, "demo", "--no-browser"]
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
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())
            assert address, (folder / "demo.log").read_text()
            yield address[0]
        finally:
            process.terminate()
    logged = (folder / "demo.log").read_text()
    assert process.returncode == 0, logged or process.returncode
    assert logged == "", logged or process.returncode


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


class Tab:
    """`channel` is the list of messages in view, whether of the channel, the DM or a thread."""

    def __init__(self, browser, address, width=DESKTOP[0], height=DESKTOP[1], viewer="Player", theme="dark"):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.goto(f"{address}?{urlencode({'as': viewer, 'theme': theme})}")
        self.channel = self.page.locator("#channel-message-list")
        self.box = self.page.locator("#channel-composer-input")
        self.notice = self.page.locator("#notice")
        self.place = self.page.locator("#places [aria-selected=true]")
        self.settle()

    def type(self, command):
        self.settle()
        self.box.fill(command)
        self.acting(lambda: self.box.press("Enter"))

    def button(self, label):
        """The enabled buttons with this label, which may be a pattern."""
        return self.channel.get_by_role("button", name=label, exact=True, disabled=False)

    def buttons(self, id_prefix):
        """The enabled buttons whose id starts so, in any language."""
        return self.channel.locator(f'button[data-id^="{id_prefix}"]:enabled')

    def moves(self):
        return self.buttons("move:")

    def press(self, button):
        """Takes a label or a locator, and presses the last that matches."""
        self.acting((self.button(button) if isinstance(button, str | re.Pattern) else button).last.click)

    def pick(self, option, menu=-1):
        """Chooses from one of the menus in view, by default the last."""
        self.channel.locator(".select-trigger").nth(menu).click()
        self.acting(self.channel.get_by_role("option", name=option).click)

    def wait_for_turn(self):
        """True when there is a move to make; False once the game is over."""
        return self.page.wait_for_function(_NEXT_STEP, polling=50).json_value() == "move"

    def take_turn(self, choose=lambda labels: labels[-1]):
        """Makes the move, or the pick, whose label is chosen; False once the game is over."""
        if not self.wait_for_turn():
            return False
        onward = self.channel.locator('button[data-id^="move:"]:not([data-id*=":-:"]):enabled')
        labels = onward.all_inner_texts()
        self.press(onward.nth(labels.index(choose(labels))))
        return True

    def go(self, place):
        """To "#card-table", "@Parlour" or a thread, by any part of its name."""
        self.acting(self.page.locator("#places").get_by_role("tab", name=place).first.click)

    def set_viewer(self, name):
        self.acting(lambda: self._choose("#person", name))

    def set_language(self, locale):
        """For the whole demo, from its next interaction."""
        self.acting(lambda: self._choose("#language", locale))

    def set_theme(self, theme):
        self._choose("#theme", theme)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def reload(self):
        self.page.reload()
        self.settle()

    def screenshot(self, path):
        self.settle()
        self.page.mouse.move(0, 0)
        self.page.screenshot(path=path)

    def acting(self, deed):
        """Does something that the page sends to the demo, and waits until the answer is drawn."""
        with self.page.expect_response(lambda response: "/action" in response.url):
            deed()
        self.settle()

    def settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready", polling=50)

    def _choose(self, select, value):
        if is_folded := not self.page.locator(select).is_visible():
            self.page.locator("#open-choices").click()
        self.page.locator(select).select_option(value)
        if is_folded:
            self.page.keyboard.press("Escape")
