"""Computer players for Crazy Eights. A move's worth is the chance of winning the game."""

from collections.abc import Mapping
from functools import reduce
from itertools import islice
from math import ceil, sqrt
from operator import or_, sub
from random import Random
from statistics import fmean

from rules.cards import RANK, SUITS
from rules.eights.habits import CARD_AT, EIGHT_CARDS, NEARLY_OUT, OF_SUIT, EightsPosition, longest_suit, mask
from rules.eights.outlook import chance_of_winning
from rules.eights.play import ACE, EIGHT, POINTS, QUEEN, TWO, EightsView, legal_moves
from rules.eights.playout import Playout
from rules.eights.unseen import imagined_deals, likely_cards
from rules.eights.wording import move_name
from rules.game import Computers
from rules.phrases import chances_of_winning
from rules.text import tr

PLAYOUTS = 3000  # at most, for a decision
DEALS_A_ROUND = 80
_CLEARLY = 2.2  # standard errors
TURNS_AHEAD = 8


class EightsComputers(Computers[EightsView]):
    least_cost = 0.04

    def easy(self, view: EightsView) -> str:
        if view.is_naming or not view.fitting:
            return _without_a_card(view)
        return f"play:{max(view.fitting, key=lambda card: (RANK[card] != EIGHT, POINTS[card]))}"

    def normal(self, view: EightsView) -> str:
        if view.is_naming or not view.fitting:
            return _without_a_card(view)
        return f"play:{CARD_AT[EightsPosition(view).pick(mask(view.hand), mask(view.fitting))]}"

    def appraise(self, view: EightsView, random: Random) -> dict[str, float]:
        """Moves are tried on the same imagined deals, played on for a few turns and then judged.

        One that is clearly behind drops out, and keeps the gap that it had then.
        """
        start, deals = EightsPosition(view), imagined_deals(view, random)
        tried: dict[str, list[float]] = {move: [] for move in legal_moves(view)}
        running, work = list(tried), PLAYOUTS * self.effort
        while True:
            for hands, pack in islice(deals, ceil(DEALS_A_ROUND * self.effort)):
                for move in running:
                    position = Playout(view, start, hands, pack)
                    position.make(move)
                    position.run(TURNS_AHEAD)
                    tried[move].append(chance_of_winning(view, position))
                    work -= 1
            best = tried[max(running, key=lambda move: sum(tried[move]))]
            running = [move for move in running if tried[move] is best or not _is_behind(tried[move], best)]
            if len(running) == 1 or work <= 0:
                gaps = {move: max(fmean(map(sub, best, chances)), 0.0) for move, chances in tried.items()}
                ordered = sorted(gaps, key=lambda move: tried[move] is not best)
                return {move: max(fmean(best) - gaps[move], 0.0) for move in ordered}

    def compare(self, view: EightsView, worths: Mapping[str, float], best: str, other: str) -> str:
        return chances_of_winning(_idea(view, best, other), worths[best], worths[other], move_name(other))

    def idea(self, view: EightsView, best: str, other: str) -> str:
        return _idea(view, best, other)


def _is_behind(chances: list[float], best: list[float]) -> bool:
    gaps = list(map(sub, best, chances))
    return sum(gaps) >= _CLEARLY * sqrt(sum(gap * gap for gap in gaps))


def _without_a_card(view: EightsView) -> str:
    return f"suit:{longest_suit(mask(view.hand))}" if view.is_naming else legal_moves(view)[-1]


def _idea(view: EightsView, best: str, other: str) -> str:
    """Something true of the position that speaks for `best` and not for `other`, if anything does."""
    subject, rival = best.partition(":")[2], other.partition(":")[2]  # a card, a suit or nothing
    rank, rival_rank, specials = RANK.get(subject), RANK.get(rival), view.options["specials"]
    if rival_rank == EIGHT != rank:
        return tr("An eight fits on any card, so it is worth saving.")
    if specials and rival_rank == TWO != rank:
        return tr("A two kept in hand defends you against a two.")
    if not subject:
        return tr("The card is more use to you later.")
    if not rival:
        return tr("Every card played brings you nearer to going out.")
    if rank == EIGHT != rival_rank:
        return tr("An eight lets you choose the suit, and costs 50 if you are left with it.")
    if specials and rank in (ACE, TWO, QUEEN):
        return _idea_of_power(view, rank, rival_rank)
    if specials and rival_rank in (ACE, QUEEN):
        return tr("A queen or an ace may do more for you later.")
    if rank and rival_rank and subject[-1] == rival[-1]:
        return _idea_of_rank(view, rank, rival_rank)
    return "" if rank == EIGHT else _idea_of_suit(view, subject[-1], rival[-1])


def _idea_of_power(view: EightsView, rank: int | None, rival_rank: int | None) -> str:
    next_holds, previous_holds = (view.held[view.after(view.current.seat, places)] for places in (1, -1))
    if rank in (TWO, QUEEN) and rival_rank not in (TWO, QUEEN):
        if next_holds <= NEARLY_OUT:
            return tr("The next player is nearly out, and this holds them up.")
        return tr("It can cost the next player a turn.")
    if rank == ACE != rival_rank and previous_holds > next_holds:
        return tr("Reversing play gives the turn to a player with more cards.")
    return ""


def _idea_of_rank(view: EightsView, rank: int, rival_rank: int) -> str:
    ranks = [RANK[card] for card in view.hand]
    if ranks.count(rank) < ranks.count(rival_rank):
        return tr("Cards of one rank, kept together, let you change suit later.")
    return ""


def _idea_of_suit(view: EightsView, suit: str, rival_suit: str) -> str:
    cards, rival_cards = (OF_SUIT[each] & ~EIGHT_CARDS for each in (suit, rival_suit))
    hand, discards = mask(view.hand), mask(view.discards)
    theirs = reduce(or_, likely_cards(view)[view.after(view.current.seat)])
    if not theirs & cards and theirs & rival_cards:
        return tr("To judge by their play, the next player has no {suit}.", suit=SUITS[suit])
    if (hand & cards).bit_count() > (hand & rival_cards).bit_count():
        return tr("You hold more cards in {suit} to follow with.", suit=SUITS[suit])
    if ((hand | discards) & cards).bit_count() > ((hand | discards) & rival_cards).bit_count():
        return tr("Fewer cards in {suit} are left for the others to follow with.", suit=SUITS[suit])
    return ""
