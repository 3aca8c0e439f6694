"""On a phone, whatever a move rests on is in view together with its buttons."""

import pytest

from rules.registry import GAMES
from tests.demo.browser import CHROMIUM, PHONE, Tab, chromium, demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, so the demo was not played in a browser")

# The game's own lines end the hand's text, so five lines of it and every move must be on the screen.
_OUT_OF_VIEW = """() => {
    const view = document.querySelector("#channel-timeline").getBoundingClientRect();
    const moves = [...document.querySelectorAll('button[data-id^="move:"]')];
    const hand = moves.at(-1).closest("article"), buttons = moves.filter(move => hand.contains(move));
    const lineHeight = parseFloat(getComputedStyle(hand).lineHeight) || 22;
    const boxes = buttons.map(button => button.getBoundingClientRect());
    const top = Math.min(...boxes.map(box => box.top)) - 5 * lineHeight;
    const bottom = Math.max(...boxes.map(box => box.bottom));
    return Math.max(view.top - top, bottom - view.bottom, 0);
}"""


def test_every_games_fullest_hand_fits_a_phone_with_the_lines_above_it(tmp_path):
    with demo(tmp_path, pace=0) as address, chromium() as browser:
        tab, hidden = Tab(browser, address, *PHONE), {}
        tab.go("@Parlour")
        for key in GAMES:
            tab.type(f"/play {key} level:easy")
            assert tab.wait_for_turn()
            tab.page.wait_for_function(f"() => ({_OUT_OF_VIEW})() === 0", timeout=10_000)
            hidden[key] = tab.page.evaluate(_OUT_OF_VIEW)
            tab.type("/stop")
    assert hidden == dict.fromkeys(GAMES, 0)
