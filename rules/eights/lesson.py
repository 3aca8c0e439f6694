"""The options of Crazy Eights, and its rules as they are true of a table."""

from rules.options import Option, Options, Value
from rules.text import tr, trn
from rules.wording import Lesson

OPTIONS = (
    Option("target", 0, tr("Points that end the game, the lowest winning; 0 plays one deal"), span=range(501)),
    Option("specials", True, tr("A queen skips, an ace reverses, and a two makes the next player draw")),
)


def rule(option: str, value: Value) -> str:
    if option == "specials":
        powers = tr(
            "A queen skips the next player, and an ace reverses play. "
            "After a two, play another two, or draw two cards for each and miss your turn."
        )
        return powers if value else tr("Queens, aces and twos are ordinary cards.")
    if not value:
        return tr("One deal decides the game: the first out of cards wins.")
    return trn(
        "Once someone has {count} point, the lowest total wins.",
        "Once someone has {count} points, the lowest total wins.",
        int(value),
    )


def lesson_for(options: Options) -> Lesson:
    steps = (
        tr("In turn, play a card of the same suit or rank as the top card."),
        tr("An eight goes on any card, and you name the suit to follow."),
        tr("Or **Draw** one card, then play a card that fits or **Pass**."),
        rule("specials", True) if options["specials"] else "",
        tr("Cards left count against you: an eight 50, a court card 10, an ace 1, others their number."),
        rule("target", options["target"]),
    )
    return Lesson(
        pitch=tr("Match suit or rank, and be first out of cards. For 2 to 7."),
        steps=tuple(filter(None, steps)),
        example=tr("On 7♦ you may play 3♦, 7♣ or 8♠. You play 8♠ and name hearts: now only a heart or an eight fits."),
        choices=tr(
            "Our choices: you draw only one card a turn, and may draw even if you can play. A special card never "
            "starts the pile. The discards make a new pack twice a deal at most; after that, play if you can."
        ),
        first_time=tr("Get rid of your cards: match the top card's suit or rank, and save eights for when you can't."),
    )
