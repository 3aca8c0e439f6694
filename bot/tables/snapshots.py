"""A table as it is stored, in every format that was ever released."""

import json
from dataclasses import replace
from typing import Any

from bot.store import codec
from bot.tables.model import Table
from rules import options
from rules.cards import RANK
from rules.registry import EDITIONS
from rules.state import State

FORMAT = 2
_VOTE_SECONDS_OF_FORMAT_1 = 300


class NotInstalledError(Exception):
    """The table's game, or that edition of it, is not installed. The text is its key."""


def dump(table: Table) -> str:
    return codec.encode({"format": FORMAT, "table": table})


def load(text: str | bytes) -> Table:
    stored = json.loads(text)
    if stored["format"] not in (1, FORMAT):
        raise codec.UnreadableError("the snapshot is in an unknown format")
    fields = _from_format_1(stored["table"]) if stored["format"] == 1 else stored["table"]
    table = codec.convert(Table, fields | {"state": None})
    if (table.game_key, table.rules_version) not in EDITIONS:
        raise NotInstalledError(table.game_key)
    options.complete(table.game.options, table.house.options)
    if fields["state"] is None:
        return table
    state = codec.convert(table.game.play.state_type, fields["state"])
    if not _is_playable(table, state):
        raise codec.UnreadableError("the game does not fit its seats or its pack")
    return replace(table, state=state)


def _is_playable(table: Table, state: State) -> bool:
    if not len(state.scores) == len(state.hands) == len(table.seats):
        return False
    are_cards_real = all(card in RANK for cards in (*state.hands, state.pack) for card in cards)
    return are_cards_real and bool(table.ending or table.game.moves(table.game.view(state, state.turn)))


def _from_format_1(table: dict[str, Any]) -> dict[str, Any]:
    turn, state = table["turn"], table["state"]
    del table["paused"]  # the first repaint finds out whether the obstacle is still there
    turn["alarms"] = int(turn.pop("nudged"))
    turn["lapsed"] = [state["turn"]] if turn.pop("timed_out") else []
    table["votes"] = [[voter, table["touched"] + _VOTE_SECONDS_OF_FORMAT_1] for voter in table.pop("stop_votes")]
    table["invited"] = [{"id": user_id} for user_id in table["invited"]]
    table["forfeits"] = [[index, "left"] for index, seat in enumerate(table["seats"]) if seat.pop("forfeits")]
    # Turns were not counted. Everyone is credited with a share of the moves, so that nobody loses for the lack.
    own_turns = (table["moves"] - len(table["stand_in_moves"])) // max(len(table["seats"]), 1)
    for seat in table["seats"]:
        seat["own_turns"] = own_turns
    return table
