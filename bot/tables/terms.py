"""What a table is played for, and what it allows. An event sets its tables' terms, so nothing here asks which it is."""

from dataclasses import dataclass
from typing import Literal

from rules.text import tr


@dataclass(frozen=True, kw_only=True)
class Words:
    """What people are told of a table's terms. The defaults are those of an ordinary game."""

    title: str = ""  # shown before the game's name, where no other message tells what the table is for
    leaving_alone: str = tr("You are the only person at this table, so leaving ends the game, as a loss.")
    left: str = tr("You left, so a computer has your seat. If you stay away to the end, it counts as last place.")
    voted: str = ""  # follows the count of votes to stop
    stopping_own: str = tr("As a moderator you can stop it at once, but you are playing, so that puts you last.")
    stopped: str = tr("The game was stopped, and is unscored.")
    refusal: str = tr("This game has to be played to its end.")  # if it cannot be left, or stopped
    secret: str = tr(
        "Every shuffle of this game follows from a secret that is already fixed, and this is its fingerprint. "
        "Keep it, and once the game is over **Record** lets you check that the cards were not changed."
    )


_WORDS = {"": Words()}


def worded(code: str, words: Words) -> str:
    """Declares an event's words, and returns the code that its terms store in their place."""
    _WORDS[code] = words
    return code


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Stored with the table, so a game ends on the terms that it began on. The defaults are an ordinary game's."""

    wording: str = ""  # from `worded`
    # It is rated, and its record and secret are published as it ends. Otherwise all that is left to its event.
    is_scored: bool = True
    moves_purses: bool = True  # if it is scored, and its game, company and server allow: see `stakes`
    has_next_game: bool = True  # which can be queued for or rematched, and inherits its house rules
    has_own_rematch: bool = False  # otherwise, its event may answer Rematch
    allows_aids: bool = True  # hints and faster computers, for a person alone
    is_announced: bool = False  # its event pings the players, with a button for their hands
    can_be_left: bool = True
    stopping: Literal["unscored", "as_it_stands", "never"] = "unscored"
    is_played_out: bool = False  # by computers, if everyone goes
    computers_pause: bool = True  # otherwise they reply within the answer to a press

    @property
    def words(self) -> Words:
        return _WORDS.get(self.wording, _WORDS[""])
