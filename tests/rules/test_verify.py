import json
from pathlib import Path
from random import Random

import pytest

from rules.options import complete
from rules.registry import GAMES
from rules.shuffle import commitment
from rules.simulate import play_game
from rules.verify import RecordError, verify
from tests.games import FACTS

# These stand for records that players have kept. Add a line for a new game or edition; never regenerate one.
LINES = (Path(__file__).parents[1] / "saved" / "records.jsonl").read_text(encoding="utf-8").splitlines()
SAVED = {json.loads(line)["game"]: line for line in LINES}
REMOVED = object()
every_game = pytest.mark.parametrize("key", SAVED)


def changed(key, path, change):
    """A saved record in which the value at `path` is replaced by `change`, or by what that makes of it."""
    holder = written = json.loads(SAVED[key])
    for step in path[:-1]:
        holder = holder[step]
    if change is REMOVED:
        del holder[path[-1]]
    else:
        holder[path[-1]] = change(holder[path[-1]]) if callable(change) else change
    return written


def paths(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, child in children:
        yield (*path, step), child
        yield from paths(child, (*path, step))


def test_every_game_has_a_saved_record():
    assert SAVED.keys() == GAMES.keys()


@pytest.mark.parametrize("written", [json.loads(line) for line in LINES], ids=lambda written: written["game"])
def test_saved_records_go_on_verifying(written):
    assert verify(written) == written["shuffle"]["commitment"]
    FACTS[written["game"]].referee(written)


@every_game
def test_one_seed_gives_one_record(key):
    game = GAMES[key]
    table = game, ["random"] * game.seats[0], complete(game.options, FACTS[key].SHORT)
    first, again, *others = (play_game(*table, *run) for run in [(1, 0), (1, 0), (1, 1), (2, 0)])
    assert first == again
    assert all(other["deals"] != first["deals"] for other in others)


@every_game
def test_unknown_keys_are_accepted_everywhere_but_among_the_options(key):
    written = json.loads(SAVED[key]) | {"stand_in_moves": [0, 3], "hinted": True}
    for path, value in [((), written), *paths(written)]:
        if isinstance(value, dict) and path != ("options",):
            value["added later"] = [1]
    assert verify(written) == written["shuffle"]["commitment"]


MOVES = ("deals", 0, "moves")
TAMPERING = [
    (("format",), 2, "in format 2, and this Parlour reads format 1: upgrade"),
    (("format",), 0, "in format 0.*no release wrote that"),
    (("format",), True, "'format' should be a whole number"),
    (("game",), "snap", "the game 'snap' is unknown"),
    (("rules",), 99, "version 99 of the rules of .* is unknown"),
    (("rules",), REMOVED, "'rules' is missing"),
    (("options",), {}, "options: .* missing"),
    (("options", "jokers"), True, "options: there is no option 'jokers'"),
    (("options",), lambda chosen: dict.fromkeys(chosen, -1), "options: .* takes"),
    (("seats",), lambda seats: seats[:1] * 21, "cannot be played by 21"),
    (("seats", 1), "easy", "seat 1 should be a JSON object"),
    (("shuffle",), REMOVED, "'shuffle' is missing"),
    (("shuffle", "seed"), "0" * 64, "the seed does not match the commitment"),
    (("shuffle", "seed"), str.upper, "64 lower-case hexadecimal digits"),
    (("shuffle", "commitment"), "0" * 64, "the seed does not match the commitment"),
    (("shuffle", "public_input"), "1:deal", "no space or colon"),
    (("shuffle", "public_input"), "999", "seed"),
    (("shuffle",), lambda old: old | {"seed": "0" * 64, "commitment": commitment("0" * 64)}, "seed (and|deals)"),
    (("deals", 0, "dealer"), lambda seat: seat + 1, "deal 1: 'dealer' is"),
    (("deals", 0, "hands"), lambda hands: hands[::-1], "deal 1: 'hands' is"),
    (("deals", 0, "scores", 0), lambda score: score + 1, "deal 1: 'scores' is"),
    (("deals", 0, "scores", 0), float, "deal 1: 'scores' is"),
    ((*MOVES, 1, "seat"), 99, "deal 1, move 2: 'seat' is"),
    ((*MOVES, 1, "move"), "play:1X", "deal 1, move 2: 'play:1X' is not legal"),
    ((*MOVES, 1, "card"), "1X", "deal 1, move 2: 'card' is '1X'"),
    ((*MOVES, -1), REMOVED, "deal 1 stops before its last move"),
    (MOVES, lambda moves: moves + moves[:1], "comes after the end of the deal"),
    (("deals", -1), REMOVED, "stops before the end of the game"),
    (("deals",), lambda deals: deals + deals[:1], "comes after the end of the game"),
    (("winners",), lambda seats: seats[1:], "'winners' is"),
]


@every_game
@pytest.mark.parametrize(("path", "change", "cause"), TAMPERING, ids=[cause for *_, cause in TAMPERING])
def test_tampering_is_refused_with_its_cause(key, path, change, cause):
    with pytest.raises(RecordError, match=cause):
        verify(changed(key, path, change))


@pytest.mark.parametrize("written", [None, 1, "record", [], [{}]])
def test_a_record_is_an_object(written):
    with pytest.raises(RecordError, match="the record should be a JSON object"):
        verify(written)


JUNK = [
    REMOVED,
    None,
    True,
    -1,
    1.0,
    float("nan"),
    10**4000,
    "",
    "\ud800\n\x1b[2J",
    "x" * 9999,
    [],
    [[[]]],
    {},
    {"": 0},
]


@every_game
def test_junk_anywhere_gets_a_short_printable_refusal(key):
    random, places = Random(key), list(paths(json.loads(SAVED[key])))
    cases = [(place, junk) for place in places if len(place[0]) <= 2 for junk in random.sample(JUNK, 5)]
    cases += [(random.choice(places), random.choice(JUNK)) for _ in range(40)]
    for (path, old), junk in cases:
        is_harmless = type(junk) is type(old) and (junk == old or junk is True or path[-1] == "player")
        if not is_harmless:
            with pytest.raises(RecordError) as refusal:
                verify(changed(key, path, junk))
            assert str(refusal.value).isprintable(), path
            assert len(str(refusal.value)) < 800, path
