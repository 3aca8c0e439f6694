"""Scores as Cribbage players say them: "fifteen two, fifteen four, and a run of three is seven"."""

from itertools import accumulate

from rules.cribbage.scoring import Score, Scores
from rules.text import joined, tr, trc

# Every running total that can come up.
_NUMBERS = {
    2: trc("a score said aloud", "two"),
    3: trc("a score said aloud", "three"),
    4: trc("a score said aloud", "four"),
    5: trc("a score said aloud", "five"),
    6: trc("a score said aloud", "six"),
    7: trc("a score said aloud", "seven"),
    8: trc("a score said aloud", "eight"),
    9: trc("a score said aloud", "nine"),
    10: trc("a score said aloud", "ten"),
    11: trc("a score said aloud", "eleven"),
    12: trc("a score said aloud", "twelve"),
    13: trc("a score said aloud", "thirteen"),
    14: trc("a score said aloud", "fourteen"),
    15: trc("a score said aloud", "fifteen"),
    16: trc("a score said aloud", "sixteen"),
    17: trc("a score said aloud", "seventeen"),
    18: trc("a score said aloud", "eighteen"),
    20: trc("a score said aloud", "twenty"),
    21: trc("a score said aloud", "twenty-one"),
    22: trc("a score said aloud", "twenty-two"),
    23: trc("a score said aloud", "twenty-three"),
    24: trc("a score said aloud", "twenty-four"),
    28: trc("a score said aloud", "twenty-eight"),
    29: trc("a score said aloud", "twenty-nine"),
}

_ONE_ALONE = {
    # Translators: "his nob" is the jack of the starter's suit, in Cribbage.
    "nob": tr("one for his nob"),
    # Translators: "the go" is Cribbage's point for a card after which nobody can play.
    "go": tr("one for the go"),
    "last card": tr("one for the last card"),
}


def spoken(scores: Scores) -> str:
    if not scores:
        return tr("no score")
    totals = accumulate(score.points for score in scores)
    *calls, last = map(_call, scores, totals)
    comma = trc("between the items of a list", ", ")
    if not calls or scores[-1].kind == "fifteen":
        return joined(comma, (*calls, last))
    return trc("the end of a Cribbage count", "{calls}, and {last}", calls=joined(comma, calls), last=last)


def _call(score: Score, so_far: int) -> str:
    if so_far == 1:
        return _ONE_ALONE[score.kind]
    total = _NUMBERS[so_far]
    match score:
        case "fifteen", _:
            # Translators: in this call and those like it, {total} is the points so far, as a word: "fifteen four".
            return tr("fifteen {total}", total=total)
        case "thirty-one", _:
            return tr("thirty-one for {total}", total=total)
        case "alike", 2:
            return tr("a pair is {total}", total=total)
        case "alike", 6:
            return tr("three of a kind is {total}", total=total)
        case "alike", _:
            return tr("four of a kind is {total}", total=total)
        case "run", 3:
            return tr("a run of three is {total}", total=total)
        case "run", 4:
            return tr("a run of four is {total}", total=total)
        case "run", 5:
            return tr("a run of five is {total}", total=total)
        case "run", 6:
            return tr("a run of six is {total}", total=total)
        case "run", _:
            return tr("a run of seven is {total}", total=total)
        case "flush", _:
            return tr("a flush is {total}", total=total)
        case "nob", _:
            return tr("one for his nob is {total}", total=total)
        case "go", _:
            return tr("one for the go is {total}", total=total)
        case _:
            return tr("one for the last card is {total}", total=total)
