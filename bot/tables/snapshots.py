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

FORMAT = 3
_VOTE_SECONDS_OF_FORMAT_1 = 300
_OF_AN_EVENT = {"has_next_game": False, "allows_aids": False, "is_played_out": True}
_TERMS_OF_FORMAT_2 = {
    "tournament": _OF_AN_EVENT | {"wording": "tournament", "stopping": "as_it_stands"},
    "daily": _OF_AN_EVENT
    | {"wording": "daily", "stopping": "never", "is_scored": False, "can_be_left": False, "computers_pause": False},
}


class NotInstalledError(Exception):
    """The table's game, or that edition of it, is not installed. The text is its key."""


def dump(table: Table) -> str:
    return codec.encode({"format": FORMAT, "table": table})


def load(text: str | bytes) -> Table:
    stored = json.loads(text)
    if stored["format"] not in range(1, FORMAT + 1):
        raise codec.UnreadableError("the snapshot is in an unknown format")
    fields = stored["table"]
    for step in (_from_format_1, _from_format_2)[stored["format"] - 1 :]:
        fields = step(fields)
    table = codec.convert(Table, fields | {"state": None})
    if (table.game_key, table.rules_version) not in EDITIONS:
        raise NotInstalledError(table.game_key)
    options.complete(table.game.options, table.house.options)
    if fields["state"] is None:
        return table
    state = codec.convert(table.game.play.state_type, fields["state"])
    # A game from before an option existed goes on by its default.
    state = replace(state, options=options.complete(table.game.options, state.options))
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


def _from_format_2(table: dict[str, Any]) -> dict[str, Any]:
    """Its flags become a venue and terms. A table that began in format 1 has none of them."""
    place, holds_channel = table.pop("place"), table.pop("holds_channel", True)
    if table.pop("is_private", False):
        kind = "dm" if holds_channel else "nowhere"
    else:
        kind = "thread" if place.get("parent_id") else "channel"
    table["venue"] = {"kind": kind, "place": place, "holds_channel": holds_channel}
    table["origin"] = origin = table.pop("event", None)
    table["terms"] = _TERMS_OF_FORMAT_2[origin[0]] if origin else {}
    table.pop("is_scored", None)
    defaults, cap = table.get("server_rules", {}), table.pop("timer_cap", None)
    table["server_rules"] = {"timer": defaults.get("timer"), "level": defaults.get("level"), "timer_cap": cap}
    table["guests"] = {name: table.pop(name, []) for name in ("invited", "queue", "removed")}
    table["is_quick"] = 0 < table.pop("tempo", 1) < 1
    return table
