"""The options of Sweet Sixteen, and its rules as they are true of a table."""

from rules.kit.chips import NOT_MONEY, starting_chips
from rules.options import Option, Options, Value
from rules.text import joined, tr, trn
from rules.wording import Lesson

OPTIONS = (
    Option("chips", 10, tr("Starting chips"), span=range(1001)),
    Option("draws", True, tr("Extra cards may be drawn; off gives exchanges only")),
    Option("exchanges", 0, tr("Most exchanges in a turn; 0 is no limit"), span=range(11)),
)
COUNTING = tr("Aces count 1, jacks, queens and kings 10, and other cards their number.")
GOING_OVER = tr("If a new card leaves you over 16, you must stand.")


def rule(option: str, value: Value) -> str:
    if option == "chips":
        return starting_chips(int(value))
    if option == "draws" and value:
        return tr("Under 16 you may **Draw** extra cards, which ends your exchanging.")
    if option == "draws":
        return tr("Extra cards can't be drawn.")
    if not value:
        return tr("There is no limit on exchanges while you stay under 16.")
    return trn("You have {count} exchange a turn.", "You have up to {count} exchanges a turn.", int(value))


def lesson_for(options: Options) -> Lesson:
    draws = options["draws"]
    exchanging = tr("You may **Exchange** a card for the top one of the pack.")
    steps = (
        joined(" ", (tr("Your turn brings two cards. There are no sixes, and no eight but 8♦."), COUNTING)),
        joined(" ", (exchanging, rule("exchanges", options["exchanges"]))),
        joined(" ", (rule("draws", draws), tr("**Stand** to end your turn."), GOING_OVER)),
        joined(
            " ",
            (
                tr("Exactly 16 wins a chip for each player."),
                tr("With 8♦, that is doubled.") if draws else "",
                tr("Under 16 costs 1, and over 16 costs 1 for each point over."),
            ),
        ),
        tr("The highest hand not over 16 wins 10 more. Everyone is banker for one deal, and most chips wins."),
        NOT_MONEY,
    )
    return Lesson(
        pitch=tr("Make exactly 16 and win chips from the bank. For 2 to 10."),
        steps=steps,
        example=tr("You are dealt K♠ 9♥, which is 19. You exchange K♠, get 7♣ for exactly 16, and stand."),
        choices=tr(
            "Our choices: what aces and court cards count, and what the best hand is. The lowest cut banks first, and "
            "the banker plays last. A hand dealt over 16 may be exchanged. Ties share, and chips can go into debt. "
            "The option `draws` is our addition."
        ),
        first_time=tr("Aim for exactly 16 without going over, and press Stand when you are done."),
    )
