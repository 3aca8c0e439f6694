"""The options of Blackjack, and its rules as they are true of a table."""

from rules.kit.chips import NOT_MONEY, most_chips_wins, starting_chips
from rules.options import Option, Options, Value
from rules.text import joined, tr
from rules.wording import Lesson

OPTIONS = (
    Option("chips", 100, tr("Starting chips"), span=range(20, 1001)),
    Option("deals", 10, tr("Deals in a game"), span=range(1, 51)),
)


def rule(option: str, value: Value) -> str:
    return starting_chips(int(value)) if option == "chips" else most_chips_wins(int(value))


def lesson_for(options: Options) -> Lesson:
    alone = tr("To win alone, you must end with more chips than you began with.")
    steps = (
        tr(
            "Bet an even number from 2 to 20. You then get two cards, and see one of the bank's. "
            "Jacks, queens and kings count 10. An ace is 11, which makes a total **soft**, unless that would pass 21."
        ),
        tr(
            "**Hit** to take a card, or **Stand**. Over 21 you are **bust**, and lose. The bank then draws until it "
            "has 17 or more. If you are higher, or it is bust, you win as much as you bet. A tie keeps your bet."
        ),
        tr(
            "On two cards, **Double** doubles your bet for one last card. Once a deal, **Split** makes two cards of "
            "equal count into two hands, with a bet each. Split aces get only one more card."
        ),
        tr(
            "21 in your first two cards is a **blackjack**, and wins 3 for 2. If the bank has one, the deal ends at "
            "once, and only another blackjack keeps its bet."
        ),
        joined(" ", (rule("chips", options["chips"]), rule("deals", options["deals"]), alone, NOT_MONEY)),
    )
    return Lesson(
        pitch=tr("Get nearer to 21 than the bank, without going over. For 1 to 7."),
        steps=steps,
        example=tr("You bet 10 and get 9♣ 4♥. You hit 6♠ for 19, and stand. The bank ends on 18, so you win 10."),
        choices=tr(
            "Our choices: six packs are shuffled for every deal, and there is no insurance or surrender. "
            "If your time runs out, you bet 2 and never double or split."
        ),
        first_time=tr("Hit for another card or Stand, to get nearer to 21 than the bank without going over."),
    )
