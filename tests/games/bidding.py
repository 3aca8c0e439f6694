"""What Spades, Euchre and Oh Hell have in common."""

from tests.rules.fairness import deals_in_order, dealt_round, shuffle
from tests.rules.referee import rank


def height(card):
    return (rank(card) - 2) % 13


def take_card(deal, seat, verb, legal, height=height):
    """`easy` gives up its lowest."""
    easy = [card for card in legal if height(card) == min(map(height, legal))]
    card = deal.take(seat, [f"{verb}:{c}" for c in legal], [f"{verb}:{c}" for c in easy])["move"].partition(":")[2]
    deal.hands[seat].remove(card)
    return card


def take_bid(deal, seat, legal, trumps, least=0):
    wanted = max(least, sum(card[0] in "AK" or (card[0] in "JQ" and card[-1] == trumps) for card in deal.hands[seat]))
    easy = max((bid for bid in legal if bid <= wanted), default=min(legal))
    return int(deal.take(seat, [f"bid:{bid}" for bid in legal], [f"bid:{easy}"])["move"][4:])


def play_tricks(deal, order, trumps, suit=lambda card: card[-1], height=height, is_broken=True):
    """The tricks that each seat takes. `order` is those in the deal, from the first leader."""
    taken = [0] * deal.size
    while deal.hands[order[0]]:
        trick = []
        for seat in order:
            hand = deal.hands[seat]
            fits = [c for c in hand if (suit(c) == suit(trick[0]) if trick else is_broken or suit(c) != trumps)]
            trick.append(take_card(deal, seat, "play", fits or hand, height))
            is_broken = is_broken or suit(trick[-1]) == trumps
        powers = [(suit(card) == trumps, suit(card) == suit(trick[0]), height(card)) for card in trick]
        place = powers.index(max(powers))
        order = order[place:] + order[:place]
        taken[order[0]] += 1
    return taken


def check_deals(record, pack, each, *, turns_up):
    for number, deal, order in deals_in_order(record):
        cards = shuffle(record, pack, f"deal/{number}")
        assert deal["hands"] == dealt_round(cards, order, each(number))
        assert deal.get("starter") == (cards[0] if turns_up else None)


def cards_in(state):
    piles = [trick.cards for trick in (*state.tricks, state.trick)] if state.trick else []
    return [card for cards in (*state.hands, state.pack, *piles) for card in cards]


def face_up(state, watcher):
    return state.starter


def turned_up(state, step, watcher):
    """Only Euchre's discard is its player's secret."""
    seat, move, _ = step.played
    return None if move.startswith("discard:") and seat != watcher else move
