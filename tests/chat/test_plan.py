"""Which messages a table should have. No Discord is needed, since the plan is pure."""

from dataclasses import replace

import pytest

from bot.chat.delivery import plan
from bot.chat.delivery.messages import MAIN, Message, Token, Trouble, Urgency
from bot.chat.languages import Languages
from bot.chat.screens.layout import Screen
from bot.store.people import Contact
from bot.tables import turns
from tests.tables.parlour import Parlour

NOW = 1000.0
POSTED = {MAIN: Message("table", channel=1, id=5)}


@pytest.fixture
async def parlour(tmp_path):
    async with Parlour(tmp_path / "parlour.db") as opened:
        yield opened


@pytest.fixture
async def playing(parlour):
    started = await parlour.start("twenty-one", 3)
    await parlour.settle()  # a forced first move is made unasked
    table = parlour.service.get(started.id)
    return plan.Situation(table, turns.awaited(table), contacts={person.id: Contact() for person in table.people})


def planned(situation, messages=POSTED):
    return {wanted.key: wanted for wanted in plan.plan(situation, messages, Languages(None), NOW)}


def mover(situation):
    return situation.table.seats[situation.awaited[0]].person.id


def with_contact(situation, **contact):
    return replace(situation, contacts=situation.contacts | {mover(situation): Contact(**contact)})


def roles_of(user, wanted):
    return {role for role, owner in wanted if owner == user}


def dm(user, **fields):
    return {("dm", user): Message("dm", user, 9, 10, kind="dm", **fields)}


async def test_a_lobby_is_one_message_that_is_posted_and_then_kept_up(parlour):
    lobby = plan.Situation(await parlour.open("ranter"), [])
    assert [*planned(lobby, {})] == [MAIN]
    assert planned(lobby, {})[MAIN].opening.channel == lobby.table.place.channel_id
    assert planned(lobby)[MAIN].opening is None


async def test_everyone_has_a_dm_and_the_awaited_hand_is_the_most_urgent(playing):
    wanted = planned(playing)
    assert {*wanted} == {MAIN, ("dm", 1), ("dm", 2), ("dm", 3)}
    assert [key for key in wanted if wanted[key].urgency == Urgency.AWAITED_HAND] == [("dm", mover(playing))]


async def test_without_dms_a_hand_comes_by_a_live_token_or_else_a_ping_leads_to_it(playing):
    user, situation = mover(playing), with_contact(playing, wants_dms=False)
    assert roles_of(user, planned(situation)) == {"advice"}
    assert roles_of(user, planned(replace(situation, reach={user: Token("t", NOW - 1)}))) == {"advice"}
    wanted = planned(replace(situation, reach={user: Token("t", NOW + 1)}))
    assert roles_of(user, wanted) == {"private"}
    assert wanted["private", user].opening.is_token_only, "a hand must have no way into the channel"


@pytest.mark.parametrize(
    ("trouble", "roles"),
    [
        (Trouble(1, "passing"), {"dm"}),
        (Trouble(plan.DM_FAILURES_UNTIL_DIVERTED, "passing"), {"dm", "advice"}),
        (Trouble(1, "timeout"), {"dm", "advice"}),
    ],
)
async def test_a_failing_dm_is_kept_up_while_its_reader_is_led_to_the_channel(playing, trouble, roles):
    user = mover(playing)
    assert roles_of(user, planned(playing, POSTED | dm(user, trouble=trouble))) == roles


async def test_each_alarm_is_a_new_ping_unless_pings_are_off(playing):
    def alarmed(situation, alarms):
        table = situation.table
        return planned(replace(situation, table=replace(table, turn=replace(table.turn, alarms=alarms))))

    key = "nudge", mover(playing)
    assert key not in alarmed(playing, 0)
    assert alarmed(playing, 1)[key].opening.serial != alarmed(playing, 2)[key].opening.serial
    assert key not in alarmed(with_contact(playing, wants_pings=False), 1)


async def test_a_result_lasts_and_follows_the_table_and_the_hands(playing):
    result = planned(replace(playing, finale=plan.Finale(Screen("over"))))["result", None]
    assert result.opening.kind == "lasting"
    assert {*result.after} == {"table", "dm", "private"}


async def test_the_clock_is_held_only_while_the_awaited_hand_is_behind(playing):
    user = mover(playing)
    other, messages = user % 3 + 1, POSTED | dm(user, shown="a digest")
    assert plan.is_unseen(playing, messages, [("dm", user)])
    assert not plan.is_unseen(playing, messages, [MAIN, ("dm", other)])
    assert plan.is_unseen(replace(playing, obstacle="no permission"), messages, [])
