"""Purses against the published records, under a bot that is killed in the middle of presses."""

import json
from collections import Counter
from contextlib import suppress

import pytest

from tests.harness.messages import labelled, onward
from tests.harness.mortal import run_mortal
from tests.harness.waiting import FallsShortError

GAMES = {"sixteen": {}, "holdem": {"deals": 3}, "blackjack": {"deals": 3}}
CHIPS = {"sixteen": 10, "holdem": 200, "blackjack": 100}


async def kill_soon(world, seen):
    await world.wait(world.random.uniform(0, 0.05))
    await world.restart(1)
    await world.is_up.wait()
    seen["kills"] += 1


async def play(world, room, game, has_leaver, seen):
    """Returns who left, if anyone did."""
    await room.start(game, timer=0, **GAMES[game])
    leaver, leaves_at = world.random.choice(room.players), world.random.randrange(6) if has_leaver else None
    for step in range(2000):
        if step == leaves_at:
            asked = await leaver.slash("leave")
            if labelled(asked, "Leave"):
                await leaver.press(asked, "Leave")
        await world.until(lambda: room.movers or room.is_over, "nobody has a move", 60)
        if room.is_over:
            return leaver if has_leaver else None
        mover = room.on_turn
        mover.send_press(mover.hand, world.random.choice(onward(mover.hand))["custom_id"])
        if world.random.random() < 0.12:
            await kill_soon(world, seen)
        await world.wait(1)
    raise FallsShortError("the game never ended")


def check_game(world, game_id, game, leaver):
    ((record,),) = world.query("SELECT record FROM records WHERE game_id = ?", game_id)
    scores = [[CHIPS[game]] * 3, *(deal["scores"] for deal in json.loads(record)["deals"])]
    rows = "SELECT deal, sum(chips), max(cause) FROM purse_ledger WHERE game_id = ? AND user_id = ? GROUP BY deal"
    for seat, user_id in world.query("SELECT seat, user_id FROM results WHERE game_id = ?", game_id):
        moved = {deal: (chips, cause) for deal, chips, cause in world.query(rows, game_id, user_id)}
        for deal in range(1, len(scores)):
            net, where = scores[deal][seat] - scores[deal - 1][seat], f"{game}, deal {deal}, seat {seat}"
            chips, cause = moved.get(deal, (0, None))
            if cause == "walked away":
                assert user_id == leaver.id, where
                assert chips <= min(net, 0), where
                assert deal == max(moved), f"{where}: the stand-in's later deals are not theirs"
            elif cause or not leaver or (game != "holdem" and user_id != leaver.id):
                assert chips == net, where


async def evening(world):
    seen, guild = Counter(), world.guild()
    await world.restart()
    await world.until(lambda: world.backend.find_command("play", None, type=1), "no commands", 60)
    room = await world.room(3, guild)
    moderator = room.add_moderator()
    await world.wait(1)
    for game, has_leaver in [(game, has_leaver) for game in GAMES for has_leaver in (False, True)]:
        leaver = await play(world, room, game, has_leaver, seen)
        game_id = int(room.table_id)
        check_game(world, game_id, game, leaver)
        if world.random.random() < 0.5 or not seen["voids"]:
            page = await moderator.slash("moderate void")
            moderator.send_press(page, f"void:{game_id}")
            await kill_soon(world, seen)
            with suppress(FallsShortError):
                await moderator.press_anyway(page, f"void:{game_id}")
            left = world.query(
                "SELECT DISTINCT sum(chips) FROM purse_ledger WHERE game_id = ? GROUP BY user_id", game_id
            )
            assert left == [(0,)], f"{game} was voided"
            seen["voids"] += 1
    summed = world.query("SELECT user_id, sum(chips) FROM purse_ledger GROUP BY 1")
    assert summed == world.query("SELECT user_id, chips FROM purses ORDER BY 1")
    seen["walks"] = world.query("SELECT count(*) FROM purse_ledger WHERE cause = 'walked away'")[0][0]
    return seen


@pytest.mark.parametrize("seed", range(3))
def test_ledgers_agree_with_records_through_kills_voids_and_leaving(seed):
    seen = run_mortal(evening, seed)
    assert all(seen[each] for each in ("kills", "voids", "walks")), f"this seed tries too little: {seen}"
