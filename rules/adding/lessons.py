"""The options of Twenty-One and Twenty-Nine, and their rules as they are true of a table."""

from rules.options import Option, Options, Value
from rules.phrases import DEALERS
from rules.text import joined, tr, trn
from rules.wording import Lesson

TWENTY_ONE_OPTIONS = (Option("target", 50, tr("Points to reach; 0 makes one deal the whole game"), span=range(201)),)
TWENTY_NINE_OPTIONS = (
    Option("deals", 4, tr("Deals in a game"), span=range(1, 9)),
    Option("passing", False, tr("A player who cannot play is skipped; the deal ends when nobody can")),
)
COUNTING = tr("Aces, jacks, queens and kings count 1; other cards count their number.")
CARDS_LEFT = tr("The cards left over score for nobody.")


def rule(option: str, value: Value) -> str:
    if option == "deals":
        return trn("The game is {count} deal long.", "The game is {count} deals long.", int(value))
    if option == "passing" and value:
        return tr("A player who can't play is skipped, and the deal ends when nobody can.")
    if option == "passing":
        return tr("The deal ends as soon as the player on turn can't play.")
    if not value:
        return tr("One deal decides the game: the highest score wins, and a tie is shared.")
    return trn(
        "After a deal in which someone has reached {count} point, the highest score wins.",
        "After a deal in which someone has reached {count} points, the highest score wins.",
        int(value),
    )


def twenty_one_lesson(options: Options) -> Lesson:
    scoring = tr("The dealer takes the last pile. Each card taken is a point.")
    return Lesson(
        pitch=tr("Add cards without passing 21, and leave the next player stuck. Not blackjack. For 4 to 7."),
        steps=(
            joined(" ", (tr("The pack is dealt out evenly."), COUNTING)),
            _adding(21),
            tr("If you can't, that's a **Stop**: the player before you takes the pile, and you lead from zero."),
            joined(" ", (scoring, rule("target", options["target"]))),
        ),
        example=tr(
            "The total is 12 and you play 8♣, making 20. The next player has nothing that counts 1, "
            "so it's a Stop and you take the pile."
        ),
        choices=joined(" ", (DEALERS, tr("A tie for the win plays another deal.") if options["target"] else "")),
        first_time=tr("Press a card to add it, staying within 21. If the next player can't play, you take the pile."),
    )


def twenty_nine_lesson(options: Options) -> Lesson:
    scoring = tr("The side that wins most cards (not tricks) wins the game.")
    return Lesson(
        pitch=tr("Two partnerships add cards, racing to make exactly 29. For 4."),
        steps=(
            joined(" ", (tr("Partners sit opposite, with 13 cards each."), COUNTING)),
            _adding(29),
            tr("Make **exactly 29** and your side wins the pile as a trick; the next player leads from zero."),
            joined(" ", (rule("passing", options["passing"]), CARDS_LEFT)),
            joined(" ", (rule("deals", options["deals"]), scoring)),
        ),
        example=tr("The total is 22 after five cards. You play 7♦, making 29, and your side wins all six."),
        choices=joined(" ", (DEALERS, tr("Equal totals share the win. The option `passing` is our addition."))),
        first_time=tr("Press a card to add it. Make exactly 29 and your side takes the trick."),
    )


def _adding(limit: int) -> str:
    return tr(
        "In turn, add one card to the pile. The total may never pass {limit}, and you must play if you can.",
        limit=limit,
    )
