"""What a game does to a rating, by openskill's Plackett-Luce model."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.store.standings import Rating

STARTING_RATING = 1000
POINTS_A_UNIT = 40
_MODEL = PlackettLuce()


@dataclass(frozen=True)
class RatedPlayer:
    """A person in a game."""

    before: Rating
    side: int
    place: int
    has_forfeited: bool = False


class _Team(NamedTuple):
    place: int
    skills: list[tuple[float, float]]  # each member's mu and sigma


def month_of(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m")


def unrated(user_id: int) -> Rating:
    return Rating(user_id, _MODEL.mu, _MODEL.sigma, STARTING_RATING, 0, 0)


def with_skill(entry: Rating, mu: float, sigma: float) -> Rating:
    shown = round(STARTING_RATING + POINTS_A_UNIT * _MODEL.rating(mu, sigma).ordinal())
    return replace(entry, mu=mu, sigma=sigma, rating=shown)


def rate(own: RatedPlayer, others: Sequence[RatedPlayer], side_size: int, spent: Collection[int] = ()) -> Rating | None:
    """None if nobody opposed them. A forfeit by one of `spent` has done this rating all the good that it may."""
    if own.has_forfeited:
        # Behind every other side, even those who walked out earlier, in whatever order they did.
        last = 1 + max(each.place for each in (own, *others))
        stayed = {other.side: other.place for other in others if not other.has_forfeited}
        others = [replace(other, place=stayed.get(other.side, last)) for other in others]
        after = _against(replace(own, place=last + 1), others, side_size)
        return own.before if after and after.rating > own.before.rating else after
    others = [other for other in others if not (other.has_forfeited and other.before.user_id in spent)]
    after = _against(own, others, side_size)
    was_deserted = any(other.has_forfeited and other.side == own.side for other in others)
    return own.before if after and was_deserted and after.mu < own.before.mu else after


def _against(own: RatedPlayer, others: Sequence[RatedPlayer], side_size: int) -> Rating | None:
    def team(place: int, side: int) -> _Team:
        skills = [(each.before.mu, each.before.sigma) for each in (own, *others) if each.side == side]
        # A computer partner counts as a new player, or its side would seem to have half the strength.
        return _Team(place, skills + [(_MODEL.mu, _MODEL.sigma)] * (side_size - len(skills)))

    rivals = [team(*each) for each in {(other.place, other.side) for other in others if other.side != own.side}]
    if not rivals:
        return None
    ours = team(own.place, own.side)
    outcomes = [
        _MODEL.rate([[_MODEL.rating(*skill) for skill in each.skills] for each in order])[position][0]
        for order, position in _tie_breaks(ours, rivals)
    ]
    return with_skill(own.before, fmean(each.mu for each in outcomes), fmean(each.sigma for each in outcomes))


def _tie_breaks(ours: _Team, rivals: Sequence[_Team]) -> Iterator[tuple[list[_Team], int]]:
    """Strict orders to average over, each with our position. The model's own ties pay less than the place below.

    We take each position that our tie covers, while tied rivals finish weakest first and then strongest first.
    """
    ahead = len([rival for rival in rivals if rival.place < ours.place])
    level = len([rival for rival in rivals if rival.place == ours.place])
    weakest_first = sorted(rivals, key=lambda rival: (sum(mu for mu, _ in rival.skills), rival.skills))
    for by_strength in (weakest_first, weakest_first[::-1]):
        order = sorted(by_strength, key=lambda rival: rival.place)
        for position in range(ahead, ahead + level + 1):
            yield [*order[:position], ours, *order[position:]], position
