from tests.rules.fairness import PACK, deals_in_order, shuffle
from tests.rules.referee import expect, follow, rank

SHORT = {"lives": 1}
LONG = {"lives": 5}
OPTIONS = {"lives": (3, range(1, 6)), "cry": (False, bool), "kings": (False, bool), "ties": ("last", ("last", "all"))}
VARIANTS = [{"lives": 2, "ties": "all"}, {"lives": 1}, {"lives": 2, "cry": True, "kings": True}]
GOLDEN = 4, {"lives": 2, "cry": True, "kings": True}


def referee(record):
    follow(record, _play, lambda _, lives: sum(map(bool, lives)) == 1, record["options"]["lives"], is_in=bool)


def _play(deal, lives):
    expect([len(hand) for hand in deal.hands] == [min(life, 1) for life in lives], "one card a living player")
    living, undealt = [seat for seat in deal.order if lives[seat]], deal.undealt()
    held = {seat: deal.hands[seat][0] for seat in living}
    for seat, neighbour in zip(living, [*living[1:], None], strict=True):
        change = "draw" if neighbour is None else "swap"
        move = deal.take(seat, ["stand", change], [change if rank(held[seat]) <= 6 else "stand"])
        if move["move"] == "stand":
            continue
        offered = move["card"] if neighbour is None else held[neighbour]
        expect(neighbour is not None or offered in undealt, f"{offered} was not in the pack")
        if not (deal.options["kings"] and rank(offered) == 13):
            if neighbour is not None:
                held[neighbour] = held[seat]
            held[seat] = offered
    lowest = [seat for seat in living if rank(held[seat]) == min(map(rank, held.values()))]
    losers = lowest if deal.options["ties"] == "all" else lowest[-1:]
    if any(lives[seat] > (seat in losers) for seat in living):
        for seat in losers:
            lives[seat] -= 1


def check_shuffles(record):
    for number, deal, order in deals_in_order(record, is_in=bool):
        pack = shuffle(record, PACK, f"deal/{number}")
        hands = {seat: [pack.pop(0)] for seat in order}
        assert deal["hands"] == [hands.get(seat, []) for seat in range(len(record["seats"]))]
        assert all(move["card"] == pack[0] for move in deal["moves"] if move["move"] == "draw")


def cards_in(state):
    return sum(state.hands, state.pack + state.discard)


def face_up(state, watcher):
    return None


def turned_up(state, step, watcher):
    move, own = step.played.move, state.hands[state.turn][0]
    others = [card for hand in state.hands[state.turn + 1 :] + state.hands[: state.turn] for card in hand]
    offered = state.pack[0] if move == "draw" else others[0]
    king = offered if move != "stand" and state.options["kings"] and rank(offered) == 13 else None
    if state.turn == state.dealer:
        return king, others, offered if move == "draw" and not king else own
    cries = move == "swap" and state.options["cry"] and rank(offered) < min(4, rank(own))
    return king, cries and rank(offered)
