"""Checking a record: its commitment, every deal and every move."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from rules import options, record
from rules.game import AnyGame, IllegalMoveError
from rules.registry import EDITIONS, GAMES
from rules.shuffle import FairShuffler, commitment
from rules.state import FORMALITY, State, Step

T = TypeVar("T")
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class RecordError(ValueError):
    """Its text says what is wrong with the record, and where."""


def verify(written: object) -> str:
    """Returns the record's commitment, or raises `RecordError`."""
    for _ in replay(written):
        pass
    return commitment(_shuffler(written).seed)


def game_of(written: object) -> AnyGame:
    if (form := _field(written, "format", int)) != record.FORMAT:
        cure = "upgrade Parlour to check it" if form > record.FORMAT else "no release wrote that"
        raise RecordError(f"the record is in format {form!s:.9}, and this Parlour reads format {record.FORMAT}: {cure}")
    if (key := _field(written, "game", str)) not in GAMES:
        raise RecordError(f"the game {key[:40]!r} is unknown: a newer Parlour may have it")
    if (key, version := _field(written, "rules", int)) not in EDITIONS:
        raise RecordError(f"version {version!s:.9} of the rules of {key} is unknown: a newer Parlour may have it")
    return EDITIONS[key, version]


def replay(written: object) -> Iterator[tuple[State, str, Step[Any]]]:
    """Each move with the state before it and what came of it, checked against the record on the way."""
    game, shuffler = game_of(written), _shuffler(written)
    state, deals = _start(game, written, shuffler), []
    _compare(written, game.play.opening(state), "the record")
    for number, deal in enumerate(_field(written, "deals", list), 1):
        where, ended = f"deal {number}", None
        if state.turn is None:
            raise RecordError(f"{where} comes after the end of the game")
        moves = _field(deal, "moves", list, where)
        if game.play.automatic(game.view(state, state.turn)) == FORMALITY:
            moves = [{"seat": state.turn, "move": FORMALITY}, *moves]
        for index, entry in enumerate(moves, 1):
            here = f"{where}, move {index}"
            if ended:
                raise RecordError(f"{here} comes after the end of the deal")
            seat = _field(entry, "seat", int, here)
            _compare(entry, {"seat": seat if seat in state.acting else state.turn}, here)
            move = _field(entry, "move", str, here)
            try:
                step = game.apply(state, move, shuffler, seat)
            except IllegalMoveError:
                raise RecordError(f"{here}: {move[:40]!r} is not legal with the cards that the seed deals") from None
            _compare(entry, {"card": step.played.card}, here)
            yield state, move, step
            state, ended = step.state, step.ended
        if not ended:
            raise RecordError(f"{where} stops before its last move")
        _compare(deal, {key: value for key, value in record.write_deal(ended).items() if key != "moves"}, where)
        deals.append(ended)
    if state.turn is not None:
        raise RecordError("the record stops before the end of the game")
    _compare(written, {"winners": list(game.winners(deals))}, "the record")


def _start(game: AnyGame, written: object, shuffler: FairShuffler) -> Any:
    seats = _field(written, "seats", list)
    if len(seats) not in game.seats:
        raise RecordError(f"{game.title} cannot be played by {len(seats)}")
    for number, seat in enumerate(seats):
        _field(seat, "player", str, f"seat {number}")
    chosen = _field(written, "options", dict)
    try:
        complete = options.complete(game.options, chosen)
    except options.OptionError as error:
        raise RecordError(f"options: {error}") from None
    if missing := {option.name for option in game.options if not option.is_addition} - chosen.keys():
        raise RecordError(f"options: {', '.join(sorted(missing))} is missing")
    return game.play.start(len(seats), complete, shuffler)


def _shuffler(written: object) -> FairShuffler:
    shuffle = _field(written, "shuffle", dict)
    seed, public_input = (_field(shuffle, key, str, "shuffle") for key in ("seed", "public_input"))
    if not re.fullmatch("[0-9a-f]{64}", seed):
        raise RecordError("shuffle: the seed should be 64 lower-case hexadecimal digits")
    if not re.fullmatch("[!-9;-~]{1,100}", public_input):
        raise RecordError("shuffle: the public input should be 1 to 100 ASCII characters, with no space or colon")
    if _field(shuffle, "commitment", str, "shuffle") != commitment(seed):
        raise RecordError("shuffle: the seed does not match the commitment")
    return FairShuffler(seed, public_input)


def _field(holder: object, key: str, kind: type[T], where: str = "the record") -> T:
    if not isinstance(holder, dict):
        raise RecordError(f"{where} should be a JSON object")
    if type(value := holder.get(key)) is not kind:
        raise RecordError(f"{where}: {key!r} " + (f"should be {_KINDS[kind]}" if key in holder else "is missing"))
    return value


def _compare(holder: object, true: dict[str, Any], where: str) -> None:
    if not isinstance(holder, dict):
        raise RecordError(f"{where} should be a JSON object")
    for key, value in true.items():
        if not _same(holder.get(key), value):
            raise RecordError(f"{where}: {key!r} is {holder.get(key)!r:.200}, but the seed and rules give {value}")


def _same(written: Any, true: Any) -> bool:
    """Like `==`, but true is not 1, and an object may have gained keys."""
    if type(written) is not type(true):
        return False
    if isinstance(true, list):
        return len(written) == len(true) and all(map(_same, written, true))
    if isinstance(true, dict):
        return all(_same(written.get(key), value) for key, value in true.items())
    return bool(written == true)
