"""How Hearts is taught, at a table with any options."""

from dataclasses import replace

from rules.options import Options, Value
from rules.text import tr, trn
from rules.wording import Lesson

_COUNTING = tr("You get 13 cards. Avoid points: each heart you take counts 1, and Q♠ counts 13.")
_PLAY = tr(
    "A trick is one card from each player, starting with 2♣. **Follow suit** if you can; if not, play any card. "
    "The highest of the suit led (ace high) takes the trick and leads next."
)


def rule(option: str, value: Value) -> str:
    if option == "passing":
        if not value:
            return tr("No cards are passed.")
        return tr("First, everyone passes three cards: left, then right, then across, then a deal with no pass.")
    if option == "moon" and value == "add":
        return tr("Take all 26 points to **shoot the moon**: you score 0, and the others 26 each.")
    if option == "moon":
        return tr("Take all 26 points to **shoot the moon**, and score −26. The game lasts 40 deals at most.")
    if option == "queen_breaks" and value:
        return tr(
            "No hearts or Q♠ on the first trick, and no leading hearts until one of them is played, unless you must."
        )
    if option == "queen_breaks":
        return tr("No hearts or Q♠ on the first trick, and no leading hearts until a heart is played, unless you must.")
    if option == "jack":
        return tr("J♦ counts −10 for whoever takes it.") if value else tr("J♦ is an ordinary card.")
    if not value:
        return tr("The game is one deal, and the lowest score wins.")
    return trn(
        "After a deal that takes someone to {count} point, the lowest total wins.",
        "After a deal that takes someone to {count} points, the lowest total wins.",
        int(value),
    )


def _steps(options: Options) -> tuple[str, ...]:
    passing = rule("passing", True) if options["target"] else tr("First, everyone passes three cards to the left.")
    return (
        _COUNTING,
        *([rule("jack", True)] if options["jack"] else []),
        *([passing] if options["passing"] else []),
        _PLAY,
        rule("queen_breaks", options["queen_breaks"]),
        rule("moon", options["moon"]),
        rule("target", options["target"]),
    )


LESSON = Lesson(
    pitch=tr("Dodge the hearts and the queen of spades, or take them all. For 4."),
    steps=_steps({"target": 50, "passing": True, "jack": False, "moon": "add", "queen_breaks": True}),
    example=tr(
        "9♦ is led, then K♦. You duck with 7♦. The last player has no diamonds and throws Q♠: K♦ takes 13 points."
    ),
    choices=tr("The standard game ends at 50, not the usual 100. A tie is shared. The first dealer is random."),
    first_time=tr("Points are bad: hearts count 1 and Q♠ 13. Play under the highest card to avoid taking a trick."),
)


def lesson_for(options: Options) -> Lesson:
    return replace(LESSON, steps=_steps(options))
