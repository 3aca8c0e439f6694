"""The options of Ranter Go Round, and its rules as they are true of a table."""

from rules.options import Option, Options, Value
from rules.phrases import DEALERS
from rules.text import joined, tr, trn
from rules.wording import Lesson

OPTIONS = (
    Option("lives", 3, tr("Starting lives"), span=range(1, 6)),
    Option("cry", False, tr("Whoever gives up an ace, 2 or 3 for a higher card calls out its rank")),
    Option("kings", False, tr("A king is shown and blocks a swap; a dealer who draws one keeps the old card")),
    Option("ties", "last", tr("Of equal lowest cards, the last turned up loses, or all do"), words=("last", "all")),
)

_RULES = {
    ("cry", True): tr("Whoever has an ace, 2 or 3 taken and gets a higher card calls out the rank they gave up."),
    ("cry", False): tr("Nobody says what card was taken from them."),
    ("kings", True): tr("A neighbour's king is shown and blocks the swap. A dealer who draws one keeps the old card."),
    ("kings", False): tr("A king is swapped or drawn like any other card."),
    ("ties", "last"): tr("In a tie, the card turned up last loses."),
    ("ties", "all"): tr("In a tie, all the lowest cards lose, unless that would put everyone out."),
}


def rule(option: str, value: Value) -> str:
    if option == "lives":
        return trn("Everyone starts with {count} life.", "Everyone starts with {count} lives.", int(value))
    return _RULES[option, value]


def lesson_for(options: Options) -> Lesson:
    cry, kings = (rule(switch, True) if options[switch] else "" for switch in ("cry", "kings"))
    steps = (
        tr("Everyone gets one card. Ace is lowest, king highest, and suits don't count."),
        joined(" ", (tr("In turn, **Stand** to keep your card, or **Swap** it with the next player's."), cry)),
        joined(" ", (tr("The dealer goes last, and may **Draw** from the pack instead."), kings)),
        tr("If a swap takes your card and leaves you a higher one, you are **safe**: stand, and you can't be lowest."),
        joined(
            " ", (tr("The cards are turned up in order, and the lowest loses a life."), rule("ties", options["ties"]))
        ),
        joined(" ", (rule("lives", options["lives"]), tr("The last player with a life left wins."))),
    )
    choices = tr("Being safe never forces you to stand. The options `kings` and `ties` are our additions.")
    return Lesson(
        pitch=tr("One card each: don't be left holding the lowest. Quick, for 2 to 20."),
        steps=steps,
        example=tr(
            "You swap 3♣ and get 9♥. Your neighbour swaps 3♣ on to the dealer, who draws 5♠. "
            "Nobody is lower, so the dealer loses a life."
        ),
        choices=joined(" ", (DEALERS, choices)),
        first_time=tr("The lowest card loses a life, and ace is low: stand on a high card, and get rid of a low one."),
    )
