"""Computer players for Gin Rummy. A move's worth is in points of this deal's score."""

from collections.abc import Mapping
from random import Random

from rules.cards import Card, card_of, name
from rules.game import Computers
from rules.gin import habits
from rules.gin.melds import BIT, BONUS, CARD_AT, deadwood, each, highest, joins_a_meld, loose_in, mask, melding_with
from rules.gin.outlook import GinOutlook
from rules.gin.play import GinView, knocks, legal_moves
from rules.gin.wording import move_name
from rules.text import decimal, joined, tr, trn

_CLEARLY_SAFER = 0.1  # in the chance that the other can meld a discard
_FOR_A_NEEDLESS_KNOCK = 0.01  # so that of equal knocks, the one with a button is the best


class GinComputers(Computers[GinView]):
    least_cost = 1.0

    def easy(self, view: GinView) -> str:
        if not view.is_discarding:
            return _take_if_it_melds(view)
        if left := knocks(view):
            return f"knock:{next(iter(left))}"
        return f"discard:{CARD_AT[highest(loose_in(mask(view.hand)) & mask(view.spare))]}"

    def normal(self, view: GinView) -> str:
        if not view.is_discarding:
            return _take_if_it_melds(view)
        for card, left in knocks(view).items():
            if habits.dares_to_knock(view, left):
                return f"knock:{card}"
        return f"discard:{habits.card_to_discard(view)}"

    def appraise(self, view: GinView, random: Random) -> dict[str, float]:
        outlook, hand = GinOutlook(view), mask(view.hand)
        if not view.is_discarding:
            top = BIT[view.discards[-1]]
            taking = outlook.after_taking(hand, top)
            if any(not deadwood(hand ^ card | top) for card in each(hand)):
                taking += BONUS
            return {move: taking if move == "take" else outlook.after_drawing(hand) for move in legal_moves(view)}
        worths = {f"discard:{card}": outlook.after_discarding(hand, BIT[card]) for card in view.spare}
        if left := knocks(view):
            best, least = next(iter(left.items()))
            knocking = max(worths.values()) + (-outlook.for_playing_on(hand ^ BIT[best]) if least else BONUS)
            for place, (card, count) in enumerate(left.items()):
                lost = count + BONUS if count and not least else count - least
                worths[f"knock:{card}"] = knocking - lost - _FOR_A_NEEDLESS_KNOCK * place
        return worths

    def compare(self, view: GinView, worths: Mapping[str, float], best: str, other: str) -> str:
        gap = decimal(worths[best] - worths[other])
        odds = tr("On average it does about {points} points better than “{move}”.", points=gap, move=move_name(other))
        return joined(" ", (self.idea(view, best, other), odds))

    def idea(self, view: GinView, best: str, other: str) -> str:
        if not view.is_discarding:
            return _why_take(view) if best == "take" else _why_leave(view)
        is_knock, is_other_knock = (move.startswith("knock:") for move in (best, other))
        if is_knock and is_other_knock:
            return _less_deadwood(view, card_of(best), card_of(other))
        if is_knock and knocks(view)[card_of(best)]:
            return tr("Knock now, before your opponent's hand gets better.")
        if is_knock:
            return tr("Gin scores 25 more, and can't be undercut.")
        if is_other_knock:
            return tr("Playing on may bring you gin, or an undercut if your opponent knocks.")
        return _why_discard(view, card_of(best), card_of(other))


def _top_melds(view: GinView) -> bool:
    return joins_a_meld(BIT[view.discards[-1]], mask(view.hand))


def _take_if_it_melds(view: GinView) -> str:
    return "take" if "take" in (moves := legal_moves(view)) and _top_melds(view) else moves[0]


def _why_take(view: GinView) -> str:
    top = name(view.discards[-1])
    if _top_melds(view):
        return tr("{card} goes straight into a meld.", card=top)
    return tr("{card} is more use to you than an unseen card is likely to be.", card=top)


def _why_leave(view: GinView) -> str:
    return "" if _top_melds(view) else tr("{card} would only be deadwood.", card=name(view.discards[-1]))


def _why_discard(view: GinView, card: Card, other: Card) -> str:
    hand, outlook = mask(view.hand), GinOutlook(view)
    loose, unseen = loose_in(hand), habits.Memory.of(view).unseen
    if BIT[card] & loose and not BIT[other] & loose:
        return tr("{card} is part of a meld, so keep it.", card=name(other))
    hopes, other_hopes = ((melding_with(loose & ~BIT[gone]) & unseen).bit_count() for gone in (card, other))
    if hopes > other_hopes:
        return trn(
            "Keeping {card} gives you {count} more card that would make a meld.",
            "Keeping {card} gives you {count} more cards that would make a meld.",
            hopes - other_hopes,
            card=name(other),
        )
    if outlook.danger(BIT[other]) - outlook.danger(BIT[card]) > _CLEARLY_SAFER:
        return tr("Your opponent is more likely to want {card}.", card=name(other))
    return _less_deadwood(view, card, other)


def _less_deadwood(view: GinView, card: Card, other: Card) -> str:
    left, other_left = (deadwood(mask(view.hand) ^ BIT[gone]) for gone in (card, other))
    if left >= other_left:
        return ""
    return tr("It leaves you deadwood of {points}, not {other}.", points=left, other=other_left)
