"""Computer players for the adding games. A move's worth is the estimated chance of winning the game after it."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import ceil, exp, sqrt, tanh
from random import Random

from rules.adding import playouts
from rules.adding.play import COUNT, AddingView
from rules.adding.playouts import Style, Turn
from rules.adding.unseen import (
    COUNTS,
    highest_fits,
    likely_deals,
    plausibility,
    rooms_after,
    stop_chances,
    tally,
    unseen_counts,
)
from rules.adding.wording import play_name
from rules.cards import card_of
from rules.game import Computers
from rules.phrases import chances_of_winning
from rules.state import playing_order
from rules.text import tr

_WORK_PER_PLAYOUT = 22
_WORK_PER_EXTRA_SEAT = 16  # in each playout, beyond four seats
_WORK_PER_DEAL = 75
_MOST_DEALS = 500
_TIGHT_ROOM = 6  # below the limit, at which a Stop becomes a real hope
_WORTH_OF_A_CARD = 2e-5  # too little to show, but keeps play sensible once a game is as good as decided


class AddingComputers(Computers[AddingView]):
    least_cost = 0.02
    work: int  # for one move, in imagined plays of a card
    own_style: Style
    rival_styles: Sequence[Style]
    partner_styles: Sequence[Style] = ()

    @abstractmethod
    def outcome(self, view: AddingView, turns: Sequence[Turn], total: int) -> float:
        """The worth of one playout, from just after the seat has played and made `total`."""

    def easy(self, view: AddingView) -> str:
        return max(_counts_by_move(view).items(), key=lambda item: item[1])[0]

    def appraise(self, view: AddingView, random: Random) -> dict[str, float]:
        assert view.seat is not None
        moves, order = _counts_by_move(view), playing_order(view.seat, view.size)
        sums = dict.fromkeys(moves.values(), 0.0)
        playout = sum(view.held) + _WORK_PER_PLAYOUT + _WORK_PER_EXTRA_SEAT * (view.size - 4)
        deals = min(self.work // (_WORK_PER_DEAL + len(sums) * playout), _MOST_DEALS)
        deals = ceil(deals * self.effort)
        # Every move meets the same deals and the same opponents, so that luck cancels out of a comparison.
        for hands in likely_deals(view, random, deals):
            styles = [*random.choices(self.rival_styles, k=view.size - 1), self.own_style]
            if self.partner_styles:
                styles[1] = random.choice(self.partner_styles)
            table = [(seat, hands[seat], style) for seat, style in zip(order, styles, strict=True)]
            for count in sums:
                turns = [(seat, hand.copy(), style) for seat, hand, style in table]
                turns[-1][1][count] -= 1
                sums[count] += self.outcome(view, turns, view.total + count)
        return {move: sums[count] / deals for move, count in moves.items()}

    def compare(self, view: AddingView, worths: Mapping[str, float], best: str, other: str) -> str:
        return chances_of_winning(self.idea(view, best, other), worths[best], worths[other], play_name(other))

    def idea(self, view: AddingView, best: str, other: str) -> str:
        count, other_count = COUNT[card_of(best)], COUNT[card_of(other)]
        if count == other_count:
            return ""
        tactic = self.tactic(view, view.total + count, view.total + other_count)
        return tactic or _what_is_kept(view, count, other_count)

    def tactic(self, view: AddingView, total: int, other_total: int) -> str:
        """What making one total does at once that making the other does not, if anything."""
        return ""


class TwentyOneComputers(AddingComputers):
    work = 125_000
    own_style = playouts.styles(21, playouts.twenty_one_liking, noise=0.0, number=1)[0]
    rival_styles = playouts.styles(21, playouts.twenty_one_liking, noise=0.4, number=16)

    def normal(self, view: AddingView) -> str:
        """Take a sure pile; else leave little room, keep one of each count, and save aces and courts for the end."""
        assert view.seat is not None
        if view.size > 4:
            return _short_hand_move(view)
        hand, moves, is_late = tally(view.hand), _counts_by_move(view), len(view.hand) <= 5
        may_hold = plausibility(view)[(view.seat + 1) % view.size]

        def merit(count: int) -> float:
            room = view.limit - view.total - count
            if not any(may_hold[1 : room + 1]):
                return 10.0
            squeeze = 0.7 + 0.3 * len(view.centre) if room <= 10 else 0.0
            if room == 1:
                squeeze += 2.5
            spare = 1.1 if hand[count] > 1 else 0.0
            if count == 1:
                spare = -0.6 if is_late else 0.6
            return squeeze + spare + (-0.09 if is_late else 0.03) * count

        return max(moves, key=lambda move: merit(moves[move]))

    def tactic(self, view: AddingView, total: int, other_total: int) -> str:
        if total == view.limit:
            return tr("Making 21 forces a Stop, so the pile is yours.")
        if total > other_total and view.limit - total <= _TIGHT_ROOM:
            return tr(
                "A total of {total} leaves the next player little room, and a Stop gives you the pile.", total=total
            )
        return ""

    def outcome(self, view: AddingView, turns: Sequence[Turn], total: int) -> float:
        scores, target = list(view.scores), int(view.options["target"])
        playouts.finish_twenty_one(turns, total, len(view.centre) + 1, scores)
        mine, top = scores[turns[-1][0]], max(scores)
        if top >= target:
            chance = 1 / scores.count(top) if mine == top else 0.0
        else:
            # A lead counts for less the more deals there are to come.
            spread = 4.0 * sqrt(0.5 + (target - top) * len(scores) / 60)
            chance = 1 / sum([exp((score - mine) / spread) for score in scores])
        return chance + _WORTH_OF_A_CARD * (mine - view.scores[turns[-1][0]])


class TwentyNineComputers(AddingComputers):
    work = 170_000
    own_style = playouts.styles(29, playouts.twenty_nine_liking, noise=0.0, number=1)[0]
    partner_styles = playouts.styles(29, playouts.twenty_nine_liking, noise=0.6, number=16)
    rival_styles = partner_styles + playouts.styles(29, playouts.hasty_twenty_nine_liking, noise=0.5, number=16)

    def normal(self, view: AddingView) -> str:
        """Follow `twenty_nine_liking`, and keep a variety of counts for making 29 later."""
        hand, moves = tally(view.hand), _counts_by_move(view)

        def merit(move: str) -> float:
            spare = 0.5 if hand[moves[move]] > 1 else 0.0
            return playouts.twenty_nine_liking(view.total, moves[move]) + spare

        return max(moves, key=merit)

    def tactic(self, view: AddingView, total: int, other_total: int) -> str:
        if total == view.limit:
            return tr("Making 29 takes the trick.")
        makers, other_makers = (unseen_counts(view).count(view.limit - made) for made in (total, other_total))
        if makers >= other_makers:
            return ""
        if not makers:
            return tr("From {total}, the next player can't make 29.", total=total)
        return tr("Fewer unseen cards make 29 from {total} than from {other}.", total=total, other=other_total)

    def outcome(self, view: AddingView, turns: Sequence[Turn], total: int) -> float:
        gains, side = [0, 0], turns[-1][0] % 2
        playouts.finish_twenty_nine(turns, total, len(view.centre) + 1, gains, bool(view.options["passing"]))
        gain = gains[side] - gains[1 - side]
        lead, deals_left = view.scores[side] - view.scores[1 - side] + gain, int(view.options["deals"]) - view.number
        edge = tanh(lead / (20 * sqrt(deals_left))) if deals_left else max(-1, min(lead, 1))
        return (1 + edge) / 2 + _WORTH_OF_A_CARD * gain


def _what_is_kept(view: AddingView, count: int, other_count: int) -> str:
    hand = tally(view.hand)
    if hand[count] > 1 and hand[other_count] == 1:
        return tr("You have another card that counts the same, so this keeps your choices open.")
    if count > other_count:
        return tr("This keeps the lower card, which is easier to fit later.")
    return tr("This keeps the higher card, to reach {limit} with later.", limit=view.limit)


def _short_hand_move(view: AddingView) -> str:
    """With five or more at Twenty-One, play for a Stop now or on the next turn. The weights are fitted to playouts."""
    assert view.seat is not None
    hand, held, moves, unseen = tally(view.hand), len(view.hand), _counts_by_move(view), unseen_counts(view)
    if len(set(moves.values())) == 1:
        return next(iter(moves))
    left = (view.seat + 1) % view.size
    may_hold = plausibility(view)[left]
    stops_now = stop_chances([count for count in unseen if may_hold[count]], view.held[left])
    fits, stops = highest_fits(unseen, held), stop_chances(unseen, held)
    usual_pile = view.limit * len(unseen) / sum(unseen)

    def merit(count: int) -> float:
        room = view.limit - view.total - count
        kept = [other for other in COUNTS if hand[other] > (other == count)]
        stop_next_turn = sum(
            chance * stops[min(later - kept[bisect_right(kept, later) - 1], 10)]
            for later, chance in enumerate(rooms_after(view.size - 1, room, fits, stops))
            if later >= kept[0]
        )
        piles = stops_now[min(room, 10)] * (6.75 + len(view.centre)) + 2.3 * stop_next_turn * usual_pile
        squeeze = 2.25 - 0.3 * room if 0 < room <= 10 else 0.0
        spare = 1.6 if hand[count] > 1 else 0.0
        if count == 1:
            spare = 1.1 - 2.25 / held - (2.0 if hand[1] == 1 else 0.0)
        return piles + squeeze + spare + 0.175 * count

    best = max(sorted(set(moves.values())), key=merit)
    return next(move for move, count in moves.items() if count == best)


def _counts_by_move(view: AddingView) -> dict[str, int]:
    return {f"play:{card}": COUNT[card] for card in view.hand if view.fits(card)}
