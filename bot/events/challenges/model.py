"""A challenge, and what can happen to it. It is stored as JSON by field name."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from bot.tables.model import Person, RefusedError
from bot.tables.terms import Terms
from bot.tables.venue import Place
from rules.text import tr

KIND = "challenge"
OPEN_SECONDS = 86400
USUAL_TIMER = 86400  # the two may never be online together
TERMS = Terms(has_next_game=False, has_own_rematch=True)
CLOSED = tr("That challenge is no longer open.")

Stage: TypeAlias = Literal["open", "accepted", "dealt", "declined", "withdrawn", "lapsed", "closed"]


@dataclass(frozen=True, kw_only=True)
class Challenge:
    id: int  # and that of its table
    place: Place
    challenger: Person
    rival: Person
    game_key: str
    timer: int
    is_pinged: bool  # the rival takes pings
    made: float
    lapses: float
    has_purses: bool = True  # as the server's settings stand, for its message to say
    revision: int = 0
    stage: Stage = "open"
    public_input: str = ""  # the id of the press that accepted it
    table_place: Place | None = None

    @property
    def is_over(self) -> bool:
        return self.stage not in ("open", "accepted")

    def involves(self, user_id: int) -> bool:
        return user_id in (self.challenger.id, self.rival.id)


def accept(challenge: Challenge, person: Person, press_id: int) -> Challenge:
    _require_rival(challenge, person.id)
    return replace(challenge, stage="accepted", rival=person, public_input=str(press_id))


def decline(challenge: Challenge, user_id: int) -> Challenge:
    _require_rival(challenge, user_id)
    return replace(challenge, stage="declined")


def withdraw(challenge: Challenge, user_id: int) -> Challenge:
    _require_open(challenge)
    if user_id != challenge.challenger.id:
        raise RefusedError(tr("Only the challenger can withdraw a challenge."))
    return replace(challenge, stage="withdrawn")


def follow_setting(challenge: Challenge, has_purses: bool) -> Challenge:
    return challenge if has_purses == challenge.has_purses else replace(challenge, has_purses=has_purses)


def lapse(challenge: Challenge) -> Challenge:
    return replace(challenge, stage="lapsed") if challenge.stage == "open" else challenge


def close(challenge: Challenge) -> Challenge:
    return challenge if challenge.is_over else replace(challenge, stage="closed")


def erase(challenge: Challenge) -> Challenge:
    """Neither is named any longer."""
    return replace(challenge, stage="closed", challenger=Person(0), rival=Person(0))


def _require_open(challenge: Challenge) -> None:
    if challenge.stage != "open":
        raise RefusedError(CLOSED)


def _require_rival(challenge: Challenge, user_id: int) -> None:
    _require_open(challenge)
    if user_id != challenge.rival.id:
        raise RefusedError(tr("Only the person who was challenged can answer. `/challenge` makes one of your own."))
