"""A deal of Hold'em in words: its moves, its board and how it came out."""

from collections.abc import Iterator, Sequence

from rules.cards import Cards
from rules.holdem.betting import BOARD_SIZES, RIVER, Action
from rules.holdem.lesson import CATEGORIES
from rules.holdem.play import HoldemResult
from rules.holdem.pots import Pot
from rules.holdem.ranking import best_five, category_of
from rules.kit.chips import own_gain
from rules.phrases import card_names
from rules.scene import Mark, News, Recap, Shown, Zone
from rules.text import joined, labelled, layout, listed, tr, trc
from rules.voice import who
from rules.wording import signed

BOARD = trc("the shared cards in poker", "Board")
STREETS = (
    trc("poker", "Before the flop"),
    trc("the first three shared cards in poker", "Flop"),
    trc("the fourth shared card in poker", "Turn"),
    trc("the fifth shared card in poker", "River"),
)


def pot_name(index: int, pots: int) -> str:
    if pots == 1:
        return trc("poker", "Pot")
    return tr("Side pot {number}", number=index) if index else tr("Main pot")


def told(action: Action) -> str:
    name = who(action.seat)
    if action.is_all_in and action.verb in ("blind", "call", "raise"):
        return tr("{name} is all in for {amount}.", name=name, amount=action.to)
    match action.verb:
        case "blind":
            # Translators: a blind is a forced bet in poker.
            return tr("{name} posted a blind of {amount}.", name=name, amount=action.to)
        case "fold":
            return trc("poker", "{name} folded.", name=name)
        case "check":
            return trc("poker", "{name} checked.", name=name)
        case "call":
            return trc("poker", "{name} called {amount}.", name=name, amount=action.owed)
        case "raise" if action.highest:
            return trc("poker", "{name} raised to {amount}.", name=name, amount=action.to)
        case "raise":
            return tr("{name} bet {amount}.", name=name, amount=action.to)
    return tr("The blinds leave nothing to bet on.")


def turned_up(board: Cards, since: int, until: int = RIVER) -> Iterator[str]:
    """The cards of each street after `since`, as far as they have come."""
    for street in range(since + 1, until + 1):
        if cards := board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]:
            yield layout("{}.", labelled(STREETS[street], card_names(cards)))


def story(actions: Sequence[Action], board: Cards) -> Iterator[News]:
    street = 0
    for action in actions:
        yield from map(News, turned_up(board, street, action.street))
        yield News(told(action), None if action.verb == "blind" else action.seat)
        street = action.street
    yield from map(News, turned_up(board, street))


def recap(last: HoldemResult, reader: int | None) -> Recap:
    shown = [_shown(last, seat) for seat, hand in enumerate(last.shown) if hand]
    lines = [layout("{} {} · {}", who(each.seat), card_names(each.cards), each.caption) for each in shown]
    zones = (Zone("board", last.board, label=BOARD, marks=_winning(last, last.board)),) if last.board else ()
    was_in = any(action.seat == reader for action in last.actions)
    return Recap(
        tr("Showdown of deal {number}", number=last.number)
        if shown
        else tr("End of deal {number}", number=last.number),
        (
            *([labelled(BOARD, card_names(last.board))] if shown else []),
            *lines,
            *(_award(last, index, pot) for index, pot in enumerate(last.pots)),
        ),
        tuple(shown),
        (own_gain(last.gains[reader]),) if reader is not None and was_in else (),
        zones,
        deal=last.number,
        retold=len(list(turned_up(last.board, last.actions[-1].street))),
    )


def _five(last: HoldemResult, seat: int) -> Cards:
    return best_five(last.board + last.shown[seat])


def _winning(last: HoldemResult, cards: Cards) -> tuple[Mark, ...]:
    """Those of the cards that won the main pot."""
    used = {card for seat in last.pots[0].seats if last.shown[seat] for card in _five(last, seat)}
    return tuple(Mark(card, "best") for card in cards if card in used)


def _shown(last: HoldemResult, seat: int) -> Shown:
    hand, has_won = last.shown[seat], any(seat in pot.seats for pot in last.pots)
    caption = joined(" · ", (CATEGORIES[category_of(hand + last.board)], signed(last.gains[seat])))
    return Shown(seat, hand, caption, "won" if has_won else "lost", (Zone("hand", hand, marks=_winning(last, hand)),))


def _award(last: HoldemResult, index: int, pot: Pot) -> str:
    won = {"pot": pot_name(index, len(last.pots)), "amount": pot.chips, "names": listed([*map(who, pot.seats)])}
    if not any(last.shown):
        return tr("{pot} of {amount} to {names}, since everyone else folded.", **won)
    five = _five(last, pot.seats[0])
    hand = labelled(CATEGORIES[category_of(five)], card_names(five))
    # Translators: as in "Main pot of 40 to Ann. Flush: A♥ J♥ 9♥ 4♥ 2♥".
    return tr("{pot} of {amount} to {names}. {hand}", **won, hand=hand)
