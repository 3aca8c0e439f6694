from collections import Counter
from contextlib import suppress
from itertools import combinations
from math import prod

from tests.rules.fairness import PACK, deals_in_order, dealt_round, shuffle
from tests.rules.referee import expect, follow, rank

SHORT = {"target": 31}
LONG = {"target": 121}
OPTIONS = {"target": (121, range(31, 122))}
VARIANTS = [{"target": 31}, {"target": 45}]
GOLDEN = 2, {"target": 31}


class WonError(Exception):
    """A side has reached the target, which ends the deal where it stands."""


def count(cards):
    return sum(min(rank(card), 10) for card in cards)


def show(hand, starter=None, is_crib=False):
    cards = [*hand, starter] if starter else list(hand)
    ranks = Counter(map(rank, cards))
    fifteens = sum(count(some) == 15 for size in range(2, 6) for some in combinations(cards, size))
    pairs = sum(copies * (copies - 1) for copies in ranks.values())
    runs = (size * sum(prod(ranks[low + up] for up in range(size)) for low in ranks) for size in (5, 4, 3))
    flush = max(len(some) * (len({card[-1] for card in some}) == 1) for some in ([cards] if is_crib else [hand, cards]))
    return 2 * fifteens + pairs + next(filter(None, runs), 0) + flush + bool(starter and f"J{starter[-1]}" in hand)


def peg(pile):
    tails = [sorted(map(rank, pile[start:])) for start in range(len(pile))]
    alike = max(len(tail) for tail in tails if tail[0] == tail[-1])
    runs = [len(tail) for tail in tails if len(tail) > 2 and tail == list(range(tail[0], tail[0] + len(tail)))]
    return 2 * (count(pile) in (15, 31)) + alike * (alike - 1) + max(runs, default=0)


def fitting(hand, pile):
    return [card for card in hand if count([*pile, card]) <= 31]


def referee(record):
    follow(record, _play, lambda deal, scores: deal.options["target"] in scores)


def _play(deal, scores):
    def score(seat, points):
        for partner in range(seat % 2, 4, 2) if deal.size == 4 else (seat,):
            scores[partner] = min(scores[partner] + points, deal.options["target"])
        if scores[seat] == deal.options["target"]:
            raise WonError

    expect({len(hand) for hand in deal.hands} == {6 if deal.size == 2 else 5}, "five cards each, or six for two")
    expect(("kitty" in deal.written) == (deal.size == 3), "only three players have a kitty")
    starter, *kitty = turned = [deal.written[key] for key in ("starter", "kitty") if key in deal.written]
    expect(len(set(turned) & deal.undealt()) == len(turned), f"{turned} did not come from the pack")
    crib = [*kitty, *_discards(deal)]
    kept, dealer = [list(hand) for hand in deal.hands], deal.order[-1]
    with suppress(WonError):
        score(dealer, 2 * (starter[0] == "J"))
        _peg_out(deal, score)
        for seat in deal.order:
            score(seat, show(kept[seat], starter))
        score(dealer, show(crib, starter, is_crib=True))


def _discards(deal):
    while waiting := [seat for seat in deal.order if len(deal.hands[seat]) > 4]:
        hand = deal.hands[seat := deal.mover(waiting)]
        keeps = {kept: show(kept) for kept in combinations(hand, 4)}
        spare = {card for kept in keeps if keeps[kept] == max(keeps.values()) for card in hand if card not in kept}
        card = deal.take(seat, [f"discard:{c}" for c in hand], [f"discard:{c}" for c in spare])["move"][8:]
        hand.remove(card)
        yield card


def _peg_out(deal, score):
    seat, pile = deal.order[-1], []
    while any(deal.hands):
        seat = (seat + 1) % deal.size
        if merits := {card: (peg([*pile, card]), rank(card)) for card in fitting(deal.hands[seat], pile)}:
            greedy = [card for card in merits if merits[card] == max(merits.values())]
            pile.append(deal.take(seat, [f"play:{c}" for c in merits], [f"play:{c}" for c in greedy])["move"][5:])
            deal.hands[seat].remove(pile[-1])
            score(seat, peg(pile))
            if not any(fitting(hand, pile) for hand in deal.hands):
                score(seat, count(pile) != 31)
                pile = []


def check_shuffles(record):
    for number, deal, order in deals_in_order(record):
        pack = shuffle(record, PACK, f"deal/{number}")
        assert deal["hands"] == dealt_round(pack, order, 6 if len(order) == 2 else 5)
        assert deal.get("kitty") == (pack.pop(0) if len(order) == 3 else None)
        assert deal["starter"] == pack[0]


def cards_in(state):
    starter = (state.starter,) if state.starter else ()
    return sum(state.hands, state.pack + state.crib + starter + tuple(laid.card for laid in state.plays))


def face_up(state, watcher):
    return state.starter


def turned_up(state, step, watcher):
    """A discard is its owner's secret. A play shows who cannot follow it, and the last one opens hands and crib."""
    seat, move, _ = step.played
    if move.startswith("discard:"):
        return move if seat == watcher else None
    if step.ended:
        return move, state.dealt, state.crib
    hands, pile = step.state.hands, [*state.pile, move[5:]]
    follows = [bool(fitting(hand, pile)) for hand in hands[seat + 1 :] + hands[: seat + 1]]
    return move, [*follows, True].index(True)
