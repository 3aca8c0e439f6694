"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from openskill.models import PlackettLuce

from bot.store.standings import Rating

STARTING_RATING = 1000
POINTS_A_UNIT = 40
PROVISIONAL_GAMES = 5
_MODEL = PlackettLuce()


@dataclass(frozen=True)
class Side:
    user_ids: tuple[int, ...]
    place: int
    size: int  # seats, counting those of computers
    was_deserted: bool = False  # a partner left, which must cost the others nothing


def month_of(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m")


def unrated(user_id: int) -> Rating:
    return Rating(user_id, _MODEL.mu, _MODEL.sigma, STARTING_RATING, 0, 0)


def rate(sides: Sequence[Side], before: Mapping[int, Rating]) -> dict[int, Rating]:
    # A computer partner counts as a new player, or its side would seem to have half the strength.
    teams = [
        [_MODEL.rating(before[user_id].mu, before[user_id].sigma) for user_id in side.user_ids]
        + [_MODEL.rating() for _ in range(side.size - len(side.user_ids))]
        for side in sides
    ]
    after = {}
    for side, team in zip(sides, _MODEL.rate(teams, ranks=[side.place for side in sides]), strict=True):
        for user_id, skill in zip(side.user_ids, team, strict=False):
            shown = round(STARTING_RATING + POINTS_A_UNIT * skill.ordinal())
            rated = replace(before[user_id], mu=skill.mu, sigma=skill.sigma, rating=shown)
            # Nor may outranking the partner who left turn a loss into a gain.
            is_spared = side.was_deserted and (side.place > 1 or skill.mu < before[user_id].mu)
            after[user_id] = before[user_id] if is_spared else rated
    return after
