"""Computer players for Hold'em. A move's worth is the chips that the deal is expected to bring."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from random import Random

from rules.game import Computers
from rules.holdem.play import HoldemView
from rules.holdem.ratings import is_unbeaten, rating
from rules.holdem.wording import name_in, presets
from rules.kit.chips import expected_chips
from rules.text import joined, percent, tr

_GUESSES = 400
_PRIZE = 10  # big blinds that `hard` would give up to be sure of winning the game
_SWING = 3  # big blinds that a later deal moves
_SIZES = (0.5, 0.75, 1.0)  # of the pot
_COMMITTED = 0.6  # of a stack; a raise of more might as well be all in
_SHORT_STACK = 8  # big blinds
_STRONG = 0.7  # a rating


class HoldemComputers(Computers[HoldemView]):
    least_cost = 1.5

    def easy(self, view: HoldemView) -> str:
        return "call" if view.betting.owed(view.mover) else "check"

    def stand_in(self, view: HoldemView) -> str:
        return "fold" if view.betting.owed(view.mover) else "check"

    def normal(self, view: HoldemView) -> str:
        """Bets good hands, calls fair ones at a fair price, and never bluffs."""
        betting, seat, looks = view.betting, view.mover, rating(view.hand, view.board)
        to_call, to_raise = _later_lines(view) if view.board else _opening_lines(view)
        if looks >= to_raise and betting.raises(seat):
            return f"raise:{betting.raise_of(seat, 0.6 if view.board else 1)}"
        return self.easy(view) if looks >= min(to_call, to_raise) else self.stand_in(view)

    def appraise(self, view: HoldemView, random: Random) -> dict[str, float]:
        """A few raises are weighed, and those between them are taken to lie between."""
        worths = self._weighed(view, random, presets(view))
        for low, high in pairwise(presets(view)):
            least, rise = worths[f"raise:{low}"], worths[f"raise:{high}"] - worths[f"raise:{low}"]
            worths |= {f"raise:{to}": least + rise * (to - low) / (high - low) for to in range(low + 1, high)}
        return worths

    def hard(self, view: HoldemView, random: Random) -> str:
        """The size of a raise is settled before the cards are looked at, so that it tells nothing of them."""
        betting, seat, raises = view.betting, view.mover, []
        if allowed := betting.raises(seat):
            to = betting.raise_of(seat, random.choice(_SIZES))
            raises.append(allowed[-1] if to > _COMMITTED * allowed[-1] else to)
        worths = self._weighed(view, random, raises, _PRIZE * betting.blind if view.options["deals"] else 0)
        return max(worths, key=worths.__getitem__)

    def idea(self, view: HoldemView, best: str, other: str) -> str:
        (verb, _, amount), (other_verb, _, other_amount) = best.partition(":"), other.partition(":")
        owed, is_strong = view.betting.owed(view.mover), rating(view.hand, view.board) >= _STRONG
        price = percent(owed / (view.betting.pot + owed))
        if verb == "fold":
            return tr("To stay in, you would have to win at least {price} of the time: too much to hope.", price=price)
        if verb == other_verb:
            if int(amount) < int(other_amount):
                return tr("A smaller bet risks less, and keeps worse hands in.")
            return tr("A larger bet makes it dearer for the others to stay in.")
        if verb == "raise":
            if is_strong:
                return tr("Your hand may well be the best, so make the others pay to stay in.")
            return tr("This is partly a bluff: a better hand may fold.")
        if other_verb == "fold":
            return tr("At this price, a call pays if you win {price} of the time.", price=price)
        return tr("That bet would drive out the hands that you beat, and keep those that beat you.")

    def compare(self, view: HoldemView, worths: Mapping[str, float], best: str, other: str) -> str:
        figures = expected_chips(worths[best], worths[other], name_in(view, other))
        return joined(" ", (self.idea(view, best, other), figures))

    def _weighed(self, view: HoldemView, random: Random, raises: Iterable[int], prize: float = 0) -> dict[str, float]:
        """`prize` is how many chips it is worth to win the game."""
        from rules.holdem.outlook import Prospects  # NumPy is slow to import

        betting, seat = view.betting, view.mover
        outlook, owed = Prospects(view, random, round(_GUESSES * self.effort)), betting.owed(seat)
        gains = {self.easy(view): outlook.of_betting(betting.bets[seat] + owed)}
        gains |= {"fold": outlook.of_folding()} if owed else {}
        gains |= {f"raise:{to}": outlook.of_betting(to) for to in raises}
        swing = 1 + _SWING * betting.blind * max(int(view.options["deals"]) - view.number, 0) ** 0.5
        worths = {move: each.chips + prize * each.chance_of_leading(view.scores, swing) for move, each in gains.items()}
        if owed and worths["fold"] > worths["call"] and is_unbeaten(view.hand, view.board):
            worths["call"] = worths["fold"]  # the guesses have misled, and of equals the first is chosen
        return worths


def _opening_lines(view: HoldemView) -> tuple[float, float]:
    """The ratings that it takes to call, and to raise, before the flop."""
    betting, seat = view.betting, view.mover
    crowd = len(betting.rivals(seat)) ** 0.5
    if betting.highest <= betting.blind:
        return 1 - 0.7 / crowd, 1 - 0.4 / crowd
    if betting.paid[seat] + betting.stacks[seat] <= _SHORT_STACK * betting.blind:
        return 1 - 0.5 / crowd, 1 - 0.25 / crowd
    return 1 - min(0.6, (betting.blind / betting.owed(seat)) ** 0.75) / crowd, 0.96


def _later_lines(view: HoldemView) -> tuple[float, float]:
    betting, seat = view.betting, view.mover
    owed, each = betting.owed(seat), 1 / len(betting.rivals(seat))
    if not owed:
        return 0, _STRONG**each
    needed = 0.1 + 1.2 * owed / (betting.pot + owed) + 0.12 * len(betting.raisers)
    return min(needed**each, 0.95), 0.95
