"""Computer players for Blackjack. A move's worth is in chips, and a bet's is its chance of winning the game."""

from collections.abc import Mapping
from random import Random

from rules.blackjack import odds
from rules.blackjack.hands import BANK_STANDS, BETS, COUNT, total_of
from rules.blackjack.play import BlackjackPlay, BlackjackView
from rules.blackjack.wording import name_of
from rules.game import Computers
from rules.kit.chips import expected_chips
from rules.phrases import chances_of_winning
from rules.text import joined, percent, tr

_USUAL_BET = 10
_CHIPS_PER_WIN = 10  # what makes a bet's worth comparable with a move's
_WEAK_UPCARDS = range(2, 7)


class BlackjackComputers(Computers[BlackjackView]):
    least_cost = 0.15

    def easy(self, view: BlackjackView) -> str:
        if not view.boxes:
            return _usual_bet(view)
        return "hit" if view.box.total < BANK_STANDS else "stand"

    def stand_in(self, view: BlackjackView) -> str:
        """Stakes as little as the rules allow."""
        return _hit_or_stand(view) if view.boxes else f"bet:{BETS[0]}"

    def normal(self, view: BlackjackView) -> str:
        """The few rules that every regular knows."""
        if not view.boxes:
            return _usual_bet(view)
        legal, upcard, box = BlackjackPlay().legal(view), COUNT[view.bank[0]], view.box
        if "split" in legal and COUNT[box.cards[0]] in (1, 8):
            return "split"
        if "double" in legal and box.total in (10, 11) and 1 < upcard < box.total:
            return "double"
        return _hit_or_stand(view)

    def appraise(self, view: BlackjackView, random: Random) -> dict[str, float]:
        if not view.boxes:
            from rules.blackjack.wagers import winning_chances  # NumPy is slow to import

            # Rounded, so that of bets that are as good, the least is chosen.
            return {f"bet:{bet}": _CHIPS_PER_WIN * round(chance, 6) for bet, chance in winning_chances(view).items()}
        worths = odds.worths(*_counts(view))
        return {move: view.box.stake * worths[move] for move in BlackjackPlay().legal(view)}

    def idea(self, view: BlackjackView, best: str, other: str) -> str:
        if not view.boxes:
            if int(best.removeprefix("bet:")) < int(other.removeprefix("bet:")):
                return tr("The bank has the edge, so risk no more than it takes to end ahead.")
            return tr("You need to gain chips, and a small bet would not gain enough.")
        if best == "split":
            return tr("These cards do better as the start of two hands than as one.")
        if best == "double":
            return tr("One more card should leave you ahead of the bank, so double the bet.")
        if other in ("double", "split"):
            return tr("A second bet would not pay here.")
        known = odds.odds_of(*_counts(view))
        if best == "stand":
            return tr(
                "Let the bank take the risk: it goes bust {chance} of the time.", chance=percent(known.bank_busts)
            )
        if not (risk := known.busts(total_of(view.box.cards))):
            return tr("No card can take you over 21.")
        return tr("A card busts you {chance} of the time, but this total loses too often.", chance=percent(risk))

    def compare(self, view: BlackjackView, worths: Mapping[str, float], best: str, other: str) -> str:
        idea = self.idea(view, best, other)
        if view.boxes:
            return joined(" ", (idea, expected_chips(worths[best], worths[other], name_of(other))))
        return chances_of_winning(idea, worths[best] / _CHIPS_PER_WIN, worths[other] / _CHIPS_PER_WIN, name_of(other))


def _counts(view: BlackjackView) -> tuple[int, tuple[int, ...]]:
    return COUNT[view.bank[0]], tuple(sorted(COUNT[card] for card in view.box.cards))


def _usual_bet(view: BlackjackView) -> str:
    return f"bet:{min(_USUAL_BET, view.allowed_bets[-1])}"


def _hit_or_stand(view: BlackjackView) -> str:
    total = total_of(view.box.cards)
    enough = 18 if total.is_soft else 12 if COUNT[view.bank[0]] in _WEAK_UPCARDS else BANK_STANDS
    return "hit" if total.best < enough else "stand"
