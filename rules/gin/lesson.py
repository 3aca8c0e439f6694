"""Gin Rummy's option, and the lesson that teaches the game."""

from rules.options import Option
from rules.text import tr, trn
from rules.wording import Lesson

TARGET = Option("target", 100, tr("Points that win the game; 0 plays one deal"), span=range(251))


def goal(target: int) -> str:
    if not target:
        return tr("One deal decides the game.")
    return trn("The first to {count} point wins at once.", "The first to {count} points wins at once.", target)


def lesson_to(target: int) -> Lesson:
    return Lesson(
        pitch=tr("Draw and discard to make sets and runs, then knock. For 2."),
        steps=(
            tr(
                "Make **melds** of your ten cards: three or four of a rank, or three or more in a row of one suit, "
                "ace low. The rest is **deadwood**: an ace counts 1, a court card 10."
            ),
            tr(
                "On your turn, **Draw** from the pack or **Take** the top discard, then discard another card. "
                "At the start, each may take the first card or **Pass**."
            ),
            tr(
                "With deadwood of 10 or less you may **Knock**. Your opponent **lays off** cards that fit your melds, "
                "and you score the difference in deadwood."
            ),
            tr(
                "No deadwood is **gin**: 25 more, and no laying off. Otherwise, an opponent with no more deadwood than "
                "you **undercuts**, and scores the difference and 25."
            ),
            goal(target),
        ),
        example=tr("You knock with 7♣ 8♣ 9♣ and deadwood 6. Your opponent has 24, and lays off 10♣: you score 8."),
        choices=tr(
            "Our choices: Parlour arranges both hands. Nobody scores once the pack is down to two cards, or after "
            "100 turns. There are no other bonuses."
        ),
        first_time=tr("Collect sets and runs, discard high cards that fit none, and knock at deadwood 10 or less."),
    )
