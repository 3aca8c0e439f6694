"""Hold'em and Blackjack, as people meet them."""

from tests.harness.messages import labelled, line_with, moves, text


async def moves_of(room):
    record = await room.record()
    return [(move["seat"], move["move"]) for deal in record["deals"] for move in deal["moves"]], record


async def test_one_person_is_playing_blackjack_within_two_presses_and_repeats_the_bet_with_one(world):
    room = await world.room(1)
    await room.host.slash("play blackjack", deals=2)
    await room.host.press_on_table("Start")
    await room.host.press(room.host.hand, "Bet 6")
    while labelled(room.host.hand, "Stand"):
        await room.host.press(room.host.hand, "Stand")
    await room.host.press(room.host.hand, "Bet 6 again")
    await room.play_out()
    made, record = await moves_of(room)
    assert len(record["seats"]) == 1
    assert [move for _, move in made if move.startswith("bet")] == ["bet:6", "bet:6"]
    assert world.query("SELECT sum(chips) FROM ledger WHERE seat = 0") == [(record["deals"][-1]["scores"][0],)]


async def test_a_lone_player_who_does_not_end_ahead_loses_to_the_bank(world):
    room = await world.room(1)
    await room.start("blackjack", chips=20, deals=50)
    while await room.next_turn():
        await room.host.move(labelled(room.host.hand, "Hit") or moves(room.host.hand)[-1])
    record = await room.record()
    assert record["winners"] == record["outcome"]["winners"] == []
    assert "Won by the bank" in line_with(room.result, "🏆")
    assert "To win alone" in text(room.host.hand)
    assert "0 won of 1 game" in text(await room.host.slash("stats")).replace("*", "")
    history = await room.host.slash("history")
    assert "Won by the bank" in text(history)
    replay = await room.host.press(history, "Game 1")
    while labelled(replay, "Next"):
        await room.host.press(replay, "Next")
    assert "Won by the bank" in text(replay)


async def leave_one_idle(world, game, **options):
    """The moves that were made for the second of two people, who never presses anything."""
    room = await world.room(2)
    await room.start(game, timer=30, **options)
    while not room.is_over:
        if room.host in room.movers:
            hand = room.host.hand
            await room.host.move(labelled(hand, "Raise to 8") or labelled(hand, "Check") or labelled(hand, "Stand"))
        else:
            await world.wait(10)
    made, _ = await moves_of(room)
    return [move for seat, move in made if seat == 1]


async def test_a_timeout_and_a_stand_in_only_check_or_fold(world):
    made = await leave_one_idle(world, "holdem", deals=5, chips=1000)
    assert "fold" in made
    assert set(made) <= {"check", "fold"}


async def test_a_timeout_and_a_stand_in_bet_the_least_and_never_add_to_it(world):
    made = await leave_one_idle(world, "blackjack", deals=5)
    assert made.count("bet:2") == 5
    assert set(made) <= {"bet:2", "hit", "stand"}


async def test_holdem_is_played_to_the_last_chip_through_deals_that_the_blinds_decide(world):
    room = await world.room(2)
    await room.start("holdem", chips=20, deals=0, timer=0)
    while player := await room.next_turn():
        await player.move(labelled(player.hand, "Fold"))
    _, record = await moves_of(room)
    assert [len(deal["moves"]) for deal in record["deals"][:16]] == [1] * 15 + [0]
    assert sorted(record["deals"][-1]["scores"]) == [0, 40]
