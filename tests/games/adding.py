"""What the tests of Twenty-One and Twenty-Nine share."""

from tests.rules.fairness import PACK, deals_in_order, dealt_round, shuffle
from tests.rules.referee import expect, rank


def count(card):
    return rank(card) if rank(card) <= 10 else 1


def expect_an_even_deal(deal):
    expect({len(hand) for hand in deal.hands} == {52 // deal.size}, "the pack is dealt out evenly")
    expect(len(deal.undealt()) < deal.size, "only the odd cards are left")


def add_card(deal, seat, room):
    """Returns the count of the card played, or 0 where the seat cannot play."""
    legal = [card for card in deal.hands[seat] if count(card) <= room]
    if not legal:
        return 0
    highest = [card for card in legal if count(card) == max(map(count, legal))]
    card = deal.take(seat, [f"play:{c}" for c in legal], [f"play:{c}" for c in highest])["move"][5:]
    deal.hands[seat].remove(card)
    return count(card)


def check_shuffles(record):
    for number, deal, order in deals_in_order(record):
        assert deal["hands"] == dealt_round(shuffle(record, PACK, f"deal/{number}"), order, 52 // len(order))


def cards_in(state):
    """A card that was taken is gone from the state, but for its move and its point."""
    taken = state.played[: sum(event.cards for event in state.events if event.taker is not None)]
    return sum(state.hands, state.pack + state.centre + tuple(played.move[5:] for played in taken))


def face_up(state, watcher):
    return state.pack


def turned_up(state, step, watcher):
    return step.played.move
