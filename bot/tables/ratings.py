"""What a game does to a rating, by openskill's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from openskill.models import PlackettLuce

from bot.store.standings import Rating

STARTING_RATING = 1000
POINTS_A_UNIT = 40
_MODEL = PlackettLuce()


@dataclass(frozen=True)
class Entrant:
    """A person in a game."""

    before: Rating
    side: int
    place: int
    has_forfeited: bool = False


def month_of(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m")


def unrated(user_id: int) -> Rating:
    return Rating(user_id, _MODEL.mu, _MODEL.sigma, STARTING_RATING, 0, 0)


def with_skill(entry: Rating, mu: float, sigma: float) -> Rating:
    shown = round(STARTING_RATING + POINTS_A_UNIT * _MODEL.rating(mu, sigma).ordinal())
    return replace(entry, mu=mu, sigma=sigma, rating=shown)


def rate(own: Entrant, others: Sequence[Entrant], side_size: int, spent: Collection[int] = ()) -> Rating | None:
    """None if nobody opposed them. A forfeit by one of `spent` has done this rating all the good that it may."""
    if own.has_forfeited:
        # Behind everyone, even those who walked out earlier.
        last = replace(own, place=1 + max(each.place for each in (own, *others)))
        after = _against([last], [other for other in others if other.side != own.side], side_size)
        return own.before if after and after.rating > own.before.rating else after
    others = [other for other in others if not (other.has_forfeited and other.before.user_id in spent)]
    partners = [other for other in others if other.side == own.side]
    team = [own, *(partner for partner in partners if not partner.has_forfeited)]
    after = _against(team, [other for other in others if other.side != own.side], side_size)
    was_deserted = len(team) <= len(partners)
    return own.before if after and was_deserted and after.mu < own.before.mu else after


def _against(team: list[Entrant], rivals: Sequence[Entrant], side_size: int) -> Rating | None:
    """The new rating of the team's first member."""
    if not rivals:
        return None
    opposing = defaultdict(list)
    for rival in rivals:
        opposing[rival.side, rival.place].append(rival)
    teams = [team, *opposing.values()]
    # A computer partner counts as a new player, or its side would seem to have half the strength.
    skills = [
        [_MODEL.rating(member.before.mu, member.before.sigma) for member in members]
        + [_MODEL.rating() for _ in range(side_size - len(members))]
        for members in teams
    ]
    skill = _MODEL.rate(skills, ranks=[members[0].place for members in teams])[0][0]
    return with_skill(team[0].before, skill.mu, skill.sigma)
