"""The demo in a browser. The tests share one demo, and each leaves it with no table open."""

import re
import urllib.error
import urllib.request
from importlib import resources

import pytest
from playwright.sync_api import expect

from bot.demo.page import AMENDMENTS
from rules.registry import GAMES
from tests.demo.browser import CHROMIUM, DESKTOP, PHONE, Tab, chromium, demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, so the demo was not played in a browser")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def address(folder, pytestconfig):
    with demo(folder, pace=0.02, program=[pytestconfig.rootpath / "tests/demo/staged.py"]) as address:
        yield address
    assert {file.name for file in folder.iterdir()} <= {"demo.log", "locales"}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def phone(browser, address):
    tab, errors = Tab(browser, address, *PHONE), []
    tab.page.on("pageerror", errors.append)
    yield tab
    assert not errors


@pytest.fixture
def tab(phone):
    if phone.place.inner_text() != "#card-table":
        phone.go("#card-table")
    return phone


def play(tab, command):
    tab.type(command)
    tab.press("Start")


def stop(tab):
    tab.type("/stop")
    expect(tab.buttons("queue:").or_(tab.button("Start")).or_(tab.moves())).to_have_count(0)


def test_every_amendment_finds_its_place_in_simcord():
    for path, changes in AMENDMENTS.items():
        source = (resources.files("simcord.preview") / "static" / (path[1:] or "index.html")).read_text("utf-8")
        assert [old for old in changes if old not in source] == []


def test_the_bare_address_welcomes_with_every_game_and_none_of_the_simulators_tools(tab, address):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
    for game in GAMES.values():
        expect(tab.channel).to_contain_text(f"/play {game.key} {game.title}")
    tab.resize(*DESKTOP)
    assert not re.search("SimCord|Inspector|Capture|[Pp]review|Search", tab.page.locator("body").inner_text())
    tab.resize(*PHONE)


def test_the_page_and_its_key_are_only_for_its_own_host_name(address):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(urllib.request.Request(address, headers={"Host": "elsewhere.invalid"}))


def test_a_mistyped_command_is_explained_and_kept_and_half_of_one_is_completed(tab):
    tab.type("/play ranter lives:99")
    expect(tab.notice).to_contain_text("“lives:” takes a whole number from 1")
    expect(tab.box).to_have_value("/play ranter lives:99")
    expect(tab.channel).not_to_contain_text("lives:99")

    tab.box.fill("/priv")
    expect(tab.page.get_by_role("option", name="/privacy")).to_be_visible()
    tab.page.keyboard.press("Enter")
    tab.acting(lambda: tab.page.keyboard.press("Enter"))
    expect(tab.channel).to_contain_text("used /privacy")
    expect(tab.notice).to_be_hidden()


def test_the_countdown_runs_while_nothing_else_happens(tab):
    play(tab, "/play twenty-nine timer:50")
    tab.wait_for_turn()
    countdown = tab.channel.locator("time[data-style=R]").last
    seconds = int(re.fullmatch(r"in (\d+) seconds", countdown.inner_text())[1])
    assert seconds <= 50
    expect(countdown).not_to_have_text(f"in {seconds} seconds")
    assert int(countdown.inner_text().split()[1]) < seconds
    expect(tab.channel.locator(".media-lightbox-trigger img").last).to_have_js_property("naturalWidth", 720)
    stop(tab)


def test_no_request_of_the_page_ends_in_404(tab):
    missing = []
    tab.page.on("response", lambda response: response.status == 404 and missing.append(response.url))
    play(tab, "/play hearts")
    for _ in range(8):
        assert tab.take_turn()
    stop(tab)
    assert missing == []


def test_a_countdown_is_in_its_messages_language(tab):
    play(tab, "/play twenty-nine timer:50")
    tab.wait_for_turn()
    tab.set_language("de")
    expect(tab.page.locator("html")).to_have_attribute("lang", "de")
    countdown = tab.channel.locator("time[data-style=R]").last
    expect(countdown).not_to_have_text(countdown.inner_text())
    expect(countdown).to_have_text(re.compile(r"in \d+ seconds"))
    tab.set_language("en-US")
    stop(tab)


def test_two_people_play_a_game_through_and_a_menu_opens_beside_its_chart(tab, browser, address):
    guest = Tab(browser, address)
    guest.set_viewer("Guest")
    tab.type("/play ranter lives:1")
    guest.press("Join")
    tab.press("Start")
    while not tab.channel.get_by_text("🏆").count():
        # Nobody refreshes anything: the other tab's moves arrive by themselves.
        if mover := next((each for each in (tab, guest) if each.moves().count()), None):
            expect(mover.moves().last).to_be_in_viewport()
            mover.take_turn()
        else:
            tab.page.wait_for_timeout(100)

    guest.resize(*PHONE)
    guest.reload()
    expect(guest.page.locator("#person")).to_have_value("Guest")
    expect(guest.button("Rematch").last).to_be_in_viewport()
    expect(guest.channel.get_by_text("Welcome to Parlour")).not_to_be_in_viewport()
    guest.page.close()

    tab.resize(*DESKTOP)
    tab.type("/leaderboard")
    expect(tab.channel.locator(".media-lightbox-trigger img").last).to_be_in_viewport()
    tab.pick(GAMES["sixteen"].title)
    expect(tab.channel.locator("article").last).to_contain_text(GAMES["sixteen"].title)
    tab.resize(*PHONE)


def test_after_turning_dms_on_or_erasing_the_hand_comes_into_view_in_the_dm(tab):
    for command, *presses in (("/preferences", "Turn DMs on"), ("/privacy", "Erase my data", "Yes, erase it")):
        tab.type(command)
        for label in presses:
            tab.press(label)
        play(tab, "/play twenty-nine")
        expect(tab.place).to_have_text("@Parlour")
        expect(tab.moves().last).to_be_in_viewport()
        played = tab.moves().last.get_attribute("data-id")
        tab.take_turn()
        expect(tab.buttons(played)).to_have_count(0)
        tab.wait_for_turn()

        tab.go("#card-table")
        expect(tab.page.locator("#places .unread")).to_have_text("@Parlour")
        stop(tab)
    tab.type("/preferences")
    tab.press("Turn DMs off")


def test_a_thread_is_joined_at_its_ping_and_takes_commands_and_presses(tab):
    tab.type("A thread, please")
    expect(tab.place).to_have_text("#Table 2")
    play(tab, "/play twenty-nine")
    assert tab.take_turn()
    stop(tab)

    tab.go("#card-table")
    tab.acting(tab.channel.get_by_text("#Table 2").last.click)
    expect(tab.channel).to_contain_text("you sit here")


def test_the_language_goes_with_commands_in_the_channel_and_the_dm(tab, folder):
    tab.set_language("ja")
    tab.type("/help")
    assert (folder / "locales").read_text() == "ja ja"
    tab.go("@Parlour")
    tab.type("/help")
    assert (folder / "locales").read_text() == "ja None"
    expect(tab.channel).to_contain_text("used /help")
    tab.set_language("en-US")


def test_the_theme_and_the_place_survive_a_reload(tab):
    background = tab.page.locator("#channel-layout")
    expect(background).to_have_css("background-color", "rgb(50, 51, 57)")
    tab.go("@Parlour")
    tab.set_theme("light")
    tab.reload()
    expect(background).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(tab.place).to_have_text("@Parlour")
