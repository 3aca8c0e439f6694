"""Computer players for Cribbage. A move's worth is the estimated chance of winning the game after it."""

from collections.abc import Mapping
from functools import partial
from random import Random

from rules.cards import RANK, Card, card_of, name
from rules.cribbage.calls import spoken
from rules.cribbage.discards import Prospect, Split, bare_points, best_prospects, rough_points, splits
from rules.cribbage.pegging import favourite, replies
from rules.cribbage.play import CribbageView, playable
from rules.cribbage.scoring import LIMIT, count_of, pegged, ranks_of, total
from rules.cribbage.unseen import play_worths, unseen_ranks
from rules.cribbage.wording import move_name
from rules.game import Computers
from rules.phrases import card_names, chances_of_winning
from rules.text import decimal, joined, tr, trn

_SMALLEST_SHOWN = 0.1  # points


class CribbageComputers(Computers[CribbageView]):
    least_cost = 0.015

    def easy(self, view: CribbageView) -> str:
        if not view.starter:
            return _discard(view, max(splits(view), key=bare_points))
        return f"play:{max(playable(view.hand, view.pile), key=lambda card: (_points(view, card), RANK[card]))}"

    def normal(self, view: CribbageView) -> str:
        if not view.starter:
            return _discard(view, max(splits(view), key=partial(rough_points, owns_crib=view.owns_crib)))
        hand = ranks_of(view.hand)
        return f"play:{view.hand[hand.index(favourite(hand, ranks_of(view.pile), LIMIT - view.count))]}"

    def appraise(self, view: CribbageView, random: Random) -> dict[str, float]:
        if view.starter:
            return play_worths(view, random)
        return {move: prospect.worth for move, prospect in best_prospects(view).items()}

    def compare(self, view: CribbageView, worths: Mapping[str, float], best: str, other: str) -> str:
        return chances_of_winning(self.idea(view, best, other), worths[best], worths[other], move_name(other))

    def idea(self, view: CribbageView, best: str, other: str) -> str:
        if view.starter:
            return _why_play(view, card_of(best), card_of(other))
        prospects = best_prospects(view)
        return _why_keep(view, prospects[best], prospects[other])


def _discard(view: CribbageView, split: Split) -> str:
    return next(f"discard:{card}" for card in view.hand if card not in split.kept)


def _points(view: CribbageView, card: Card) -> int:
    return total(pegged(ranks_of((*view.pile, card))))


def _why_keep(view: CribbageView, best: Prospect, other: Prospect) -> str:
    if (decimal(best.hand), decimal(best.crib)) == (decimal(other.hand), decimal(other.crib)):
        return ""
    if view.owns_crib:
        idea = tr("Keeping {cards} averages {hand} in hand, and {crib} in your crib.", **_figures(best))
    else:
        idea = tr("Keeping {cards} averages {hand} in hand, and {crib} in their crib.", **_figures(best))
    # Translators: follows "Keeping … averages 8.2 in hand, and 4.1 in your crib."
    contrast = tr("Keeping {cards} averages {hand} and {crib}.", **_figures(other))
    if other.net - best.net < _SMALLEST_SHOWN:
        return joined(" ", (idea, contrast))
    return joined(" ", (idea, contrast, tr("The first does better in the play or at the finish.")))


def _figures(prospect: Prospect) -> dict[str, str]:
    return {"cards": card_names(prospect.split.kept), "hand": decimal(prospect.hand), "crib": decimal(prospect.crib)}


def _why_play(view: CribbageView, best: Card, other: Card) -> str:
    pile, other_pile = (ranks_of((*view.pile, card)) for card in (best, other))
    if _points(view, best) > _points(view, other):
        return tr("It scores at once: {call}.", call=spoken(pegged(pile)))
    unseen = unseen_ranks(view)
    openings, other_openings = (sum(unseen[rank] for rank in replies(each)) for each in (pile, other_pile))
    if openings < other_openings:
        return trn(
            "{count} unseen card can score on it, against {others} on {card}.",
            "{count} unseen cards can score on it, against {others} on {card}.",
            openings,
            others=other_openings,
            card=name(other),
        )
    if _may_score_back(view, best) and not _may_score_back(view, other):
        return tr("If the next player scores on it, you may be able to score back.")
    if count_of(pile) == count_of(other_pile):
        return ""
    return tr("It makes {count}, and keeps {card} for later.", count=count_of(pile), card=name(other))


def _may_score_back(view: CribbageView, played: Card) -> bool:
    pile = ranks_of((*view.pile, played))
    return any(RANK[card] in replies((*pile, reply)) for reply in replies(pile) for card in view.hand if card != played)
