import pytest
from playwright.sync_api import expect

from tests.demo.browser import CHROMIUM, Tab, chromium, demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, so the demo was not played in a browser")


def test_two_people_and_a_computer_play_ranter_through_in_the_browser(tmp_path):
    with demo(tmp_path, pace=0.2) as address, chromium() as browser:
        host, guest = Tab(browser, address), Tab(browser, address, viewer="Guest")
        host.type("/play ranter")
        guest.press("Join")
        host.press("Add computer")
        host.press("Start")
        face = host.channel.locator("img.custom-emoji").first
        expect(face).to_have_js_property("naturalWidth", 128)
        for _ in range(1000):
            if host.button("Rematch").count():
                break
            # Nobody refreshes anything: the computer's moves, and the other tab's, arrive by themselves.
            if mover := next((tab for tab in (host, guest) if tab.moves().count()), None):
                expect(mover.moves().last).to_be_in_viewport()
                mover.take_turn()
            else:
                host.page.wait_for_timeout(200)
        expect(guest.channel).to_contain_text("wins Ranter Go Round!")
        expect(guest.channel.get_by_alt_text("Lives after each deal")).to_be_visible()
    assert [file.name for file in tmp_path.iterdir()] == ["demo.log"]
