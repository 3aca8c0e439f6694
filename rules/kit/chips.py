"""Words that the games played for chips share."""

from rules.scene import Counter
from rules.state import V
from rules.text import decimal, labelled, tr, trc, trn
from rules.wording import SceneWording

BET = trc("the chips that a player has staked", "Bet")
NOT_MONEY = tr("Chips are only a score: they are never bought, sold or redeemed.")


class ChipsWording(SceneWording[V]):
    units = ("chip", "chips")

    def score(self, score: int) -> str:
        return chips_counter(score).text

    def chart_title(self) -> str:
        return tr("Chips after each deal")


def chips_counter(chips: int) -> Counter:
    return Counter("chips", tr("Chips"), chips, trn("{count} chip", "{count} chips", chips))


def bet_counter(chips: int) -> Counter:
    return Counter("bet", BET, chips, labelled(BET, chips))


def bet_label(chips: int) -> str:
    return trc("a button", "Bet {amount}", amount=chips)


def starting_chips(chips: int) -> str:
    return trn("Everyone starts with {count} chip.", "Everyone starts with {count} chips.", chips)


def most_chips_wins(deals: int) -> str:
    return trn("Most chips after {count} deal wins.", "Most chips after {count} deals wins.", deals)


def own_gain(gain: int) -> str:
    """What a deal did to the reader."""
    if gain > 0:
        return trn("You won {count} chip.", "You won {count} chips.", gain)
    return trn("You lost {count} chip.", "You lost {count} chips.", -gain) if gain else tr("You broke even.")


def expected_chips(chips: float, other_chips: float, other_move: str) -> str:
    """The figures of a hint."""
    return tr(
        "Estimated chips from this deal, on average: {chips}, against {other} for “{move}”.",
        chips=decimal(chips, signed=True),
        other=decimal(other_chips, signed=True),
        move=other_move,
    )
