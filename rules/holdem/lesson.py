"""The options of Hold'em, and its rules as they are true of a table."""

from rules.holdem.ranking import Category
from rules.kit.chips import NOT_MONEY, most_chips_wins, starting_chips
from rules.options import Option, Options, Value
from rules.text import joined, series, tr, trc
from rules.wording import Lesson

OPTIONS = (
    Option("chips", 200, tr("Starting chips"), span=range(20, 10001)),
    Option("deals", 10, tr("Deals in a game; 0 plays until one player has all the chips"), span=range(101)),
)
CATEGORIES = {
    Category.HIGH_CARD: trc("a poker hand", "High card"),
    Category.PAIR: trc("a poker hand", "Pair"),
    Category.TWO_PAIR: trc("a poker hand", "Two pair"),
    Category.THREE_OF_A_KIND: trc("a poker hand", "Three of a kind"),
    Category.STRAIGHT: trc("a poker hand", "Straight"),
    Category.FLUSH: trc("a poker hand", "Flush"),
    Category.FULL_HOUSE: trc("a poker hand", "Full house"),
    Category.FOUR_OF_A_KIND: trc("a poker hand", "Four of a kind"),
    Category.STRAIGHT_FLUSH: trc("a poker hand", "Straight flush"),
}


def rule(option: str, value: Value) -> str:
    if option == "chips":
        return starting_chips(int(value))
    return most_chips_wins(int(value)) if value else tr("Play goes on until one player has all the chips.")


def lesson_for(options: Options) -> Lesson:
    steps = (
        tr(
            "You get two hidden cards. Five more, the **board**, are turned up for all: three, then one, then one. "
            "There is betting before the first three and after each turning."
        ),
        tr(
            "Two players start the pot with forced bets, the **blinds**: 2 and 4, doubling after every fifth deal. "
            "**Call** to match the highest bet, **Raise** it, or **Fold** and give up the deal. "
            "If you owe nothing, you may **Check**."
        ),
        tr(
            "The last player left takes the pot, or else the best five cards from a hand and the board do. "
            "If you are **all in**, you can win only as much from each player as you put in; the rest is a side pot."
        ),
        tr(
            "From worst to best: {hands}. A straight is five in a row, a flush five of a suit, and a full house "
            "three of a kind with a pair.",
            hands=series(CATEGORIES.values()),
        ),
        joined(" ", (rule("chips", options["chips"]), rule("deals", options["deals"]), NOT_MONEY)),
    )
    return Lesson(
        pitch=tr("Poker: bet on the best five cards, or bluff. For 2 to 9."),
        steps=steps,
        example=tr("You hold A♠ K♦, and the board is K♣ 9♥ 9♠ 4♦ 2♣. You have two pair: K♦ K♣ 9♥ 9♠ A♠."),
        choices=tr("Our choices: every hand still in at the end is shown. If your time runs out, you check or fold."),
        first_time=tr("Make the best five from your cards and the board. Bet on good hands, and fold poor ones."),
    )
