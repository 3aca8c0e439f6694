"""Cribbage's option, and the lesson that teaches the game."""

from rules.cribbage.play import LONG_GAME
from rules.options import Option
from rules.phrases import DEALERS
from rules.text import joined, tr, trn
from rules.wording import Lesson

TARGET = Option("target", LONG_GAME, tr("Points to reach; 61 is the short game"), span=range(31, 122))


def goal(target: int) -> str:
    return trn("The first to {count} point wins at once.", "The first to {count} points wins at once.", target)


def lesson_to(target: int) -> Lesson:
    skunks = tr("A loser on 90 or less is skunked, and on 60 or less double skunked, but it is still one game.")
    return Lesson(
        pitch=tr("Race round the board with fifteens, pairs and runs. For 2 to 4."),
        steps=(
            tr("Keep four cards. The rest go to the **crib**, the dealer's extra hand."),
            tr("A **starter** is turned up. A jack gives the dealer 2."),
            tr(
                "In turn, add a card to the count, up to 31: aces are 1 and court cards 10. Making 15 or 31 scores 2, "
                "a pair 2, and a run of three or more 1 a card. When nobody can play, the last card scores 1 (the "
                "**go**) and the count restarts."
            ),
            tr(
                "Then each hand, and last the crib, scores with the starter: 2 for each 15 or pair, 1 a card for a run "
                "or a flush, and 1 for the jack of the starter's suit (**his nob**)."
            ),
            joined(" ", (goal(target), tr("Four play as two partnerships."))),
        ),
        example=tr("4♣ 5♥ 6♠ K♦ with the starter 2♥ make fifteen two, fifteen four, and a run of three is seven."),
        choices=joined(" ", (DEALERS, tr("Parlour does all the counting."), skunks if target == LONG_GAME else "")),
        first_time=tr("Keep and play cards that add up to 15, or make pairs and runs. Parlour counts them for you."),
    )
