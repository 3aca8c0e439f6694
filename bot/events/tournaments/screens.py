"""What a tournament posts: the call to a table, the word after a game, and how it ended."""

from collections.abc import Mapping, Sequence

from bot.art.subjects import Podium, PodiumPlace
from bot.chat.screens.layout import Colour, Panel, Picture, Screen
from bot.chat.screens.notes import hand_button
from bot.chat.screens.parts import Json, button, mention
from bot.chat.screens.voice import people_names, plain_name
from bot.events.tournaments import points
from bot.events.tournaments.model import MIXED, Tournament
from bot.events.tournaments.opening import obstacle_text
from bot.events.tournaments.points import Standing
from bot.tables.model import Person, Table
from rules.phrases import small
from rules.registry import GAMES
from rules.text import joined, labelled, layout, tr, trc, trn

FINAL_ROWS = 40
TIE_BREAKS = tr("Ties go by opponents' points, then by games won, then by lot.")
_ABSENCES = {"withdrawn": trc("beside a name", "left"), "dropped": trc("beside a name", "absent")}
_ENDINGS = {
    "finished": tr("The tournament is over."),
    "stopped": tr("The tournament was stopped, so there is no champion."),
    "missed": tr("Parlour was offline when this tournament was due, so it is called off."),
    "called_off": tr("The tournament is called off."),
    "restored": tr(
        "Parlour was restored from a backup, and this tournament may have gone further since, "
        "so it is closed with no champion."
    ),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def title(game_key: str) -> str:
    if game_key == MIXED:
        return tr("Mixed tournament")
    return tr("Tournament: {game}", game=GAMES[game_key].title if game_key in GAMES else game_key)


def points_text(count: int) -> str:
    return trn("{count} point", "{count} points", count)


def names_in(standings: Sequence[Standing]) -> dict[int, str]:
    return people_names(each.person for each in standings if each.person)


def name_of(standing: Standing, names: Mapping[int, str]) -> str:
    return names[standing.person.id] if standing.person else layout("*{}*", tr("Former player"))


def standing_lines(standings: Sequence[Standing], names: Mapping[int, str]) -> list[str]:
    return [
        joined(
            " · ",
            (
                layout("{} {}", _MEDALS.get(each.place, f"**{each.place}.**"), name_of(each, names)),
                str(each.points) if each.person else "",
                layout("*{}*", _ABSENCES[each.status]) if each.status in _ABSENCES else "",
            ),
        )
        for each in standings
    ]


def closing_screen(tournament: Tournament) -> Screen:
    """For one that ends with no champion. Its own message may be days up the channel, where nobody sees an edit."""
    panel = Panel(title(tournament.game_key), ending_lines(tournament), Colour.QUIET)
    return Screen(panels=[panel], rows=[[button(tr("Past champions"), "closed", tournament.id)]])


def obstacle_warning(tournament: Tournament) -> str:
    """For the person who is changing the server's settings."""
    which = layout("{} · {}", title(tournament.game_key), _channel(tournament))
    if tournament.began is not None:
        return tr("⚠️ With these settings, this is the last of its weekly series: {tournament}", tournament=which)
    if tournament.is_weekly:
        return tr("⚠️ With these settings, this weekly series will be called off: {tournament}", tournament=which)
    return tr("⚠️ With these settings, this will be called off: {tournament}", tournament=which)


def call_screen(tournament: Tournament, table_id: int, players: Sequence[Person]) -> Screen:
    """Plain content, since nothing else notifies anyone."""
    pings = [person.id for person in players]
    call = tr("{names}: this is your table.", names=joined(" ", map(mention, pings)))
    rows = [[hand_button(table_id), button(tr("Standings"), "rank", tournament.id, len(tournament.rounds))]]
    return Screen(joined("\n", (round_heading(tournament), call)), rows=rows, pings=pings, is_plain=True)


def after_table(tournament: Tournament, table: Table) -> tuple[list[str], dict[int, tuple[str, ...]]]:
    """Lines for the table's result, and for each of its hands."""
    found = [(n, m) for n, each in enumerate(tournament.rounds, 1) for m in each.matches if m.table_id == table.id]
    if not found or not (match := found[0][1]).points:
        return [], {}
    totals, names = points.totals_of(tournament.all_matches()), entrants_names(tournament)
    coming, scored, private = _what_comes_next(tournament, found[0][0]), [], dict[int, tuple[str, ...]]()
    for number in sorted(match.players, key=match.points_of, reverse=True):
        entrant, earned = tournament.entrants[number], match.points_of(number)
        if (person := entrant.person) and entrant.is_ranked:
            scored.append(layout("{} **+{}**", names[person.id], earned))
            own = tr("Tournament points: **+{earned}**, which makes {total}.", earned=earned, total=totals[number])
            is_out = entrant.status != "in" and tournament.has_rounds_to_seat
            private[person.id] = own, _way_back(tournament) if is_out else coming
    return ["", small(tr("Tournament points")), joined(" · ", scored), coming], private


def champion_screen(tournament: Tournament) -> Screen:
    standings, heading = points.standings(tournament), title(tournament.game_key)
    best = [(each, each.person) for each in standings[:3] if each.person]
    if not best or not standings[0].points:  # its winners have since been erased, or its games voided
        return Screen(panels=[Panel(heading, ending_lines(tournament), Colour.QUIET)])
    _, champion = best[0]
    steps = (
        PodiumPlace((*person.names, str(each.place)), each.place, points_text(each.points)) for each, person in best
    )
    podium = Podium(heading, tuple(steps))
    said = joined("; ", (layout("{}. {}", s.place, labelled(plain_name(s.names), s.caption)) for s in podium.places))
    lines = [small(heading), "", *standing_lines(standings[:FINAL_ROWS], entrants_names(tournament))]
    if len({each.points for each in standings}) < len(standings):
        lines.append(small(TIE_BREAKS))
    lines += _series_end(tournament)
    crown = tr("🏆 {name} is the champion!", name=mention(champion.id))
    panel = Panel(crown, lines, Colour.GOLD, picture=Picture(podium, layout("{}. {}.", heading, said)))
    rows = [[button(tr("Standings"), "ranking", tournament.id, 0), *record_buttons(), fairness_button(tournament)]]
    return Screen(panels=[panel], rows=rows, pings=[champion.id])


def record_buttons() -> list[Json]:
    return [button(tr("Past champions"), "champions", 0), button(tr("League"), "league", 0, 0)]


def entrants_names(tournament: Tournament) -> dict[int, str]:
    return people_names(each.person for each in tournament.entrants if each.person)


def fairness_button(tournament: Tournament) -> Json:
    return button(tr("Fair deal"), "secret", tournament.id)


def ending_lines(tournament: Tournament) -> list[str]:
    if tournament.ending in _ENDINGS:
        lines = [_ENDINGS[tournament.ending]]
    elif any(match.is_void for match in tournament.all_matches()):
        lines = [tr("Nobody has any points, so there is no champion.")]
    elif tournament.began or tournament.starts:
        lines = [tr("Too few came, so there is no champion.")]
    else:
        lines = [tr("This sign-up closed because nobody began the tournament.")]
    if tournament.ending == "called_off" and not tournament.is_weekly:
        lines.append(obstacle_text(tournament))
    return lines + _series_end(tournament)


def _series_end(tournament: Tournament) -> list[str]:
    if not tournament.is_weekly or tournament.is_held_again:
        return []
    last = tr("That was the last of the weekly series. `/tournament open` starts another.")
    return [obstacle_text(tournament), last] if tournament.obstacle else [last]


def round_heading(tournament: Tournament) -> str:
    number = len(tournament.rounds)
    heading = tr("Round {number} of {last}", number=number, last=tournament.last_round)
    return layout("**{} · {}**", heading, tournament.game(number).title)


def _what_comes_next(tournament: Tournament, round_number: int) -> str:
    where = _channel(tournament)
    if round_number < tournament.last_round:
        return tr("You'll be pinged for the next round once every table has finished. Standings: {link}", link=where)
    return tr("That was the last round. The champion is named once every table has finished: {link}", link=where)


def _way_back(tournament: Tournament) -> str:
    return tr("You are out of the next round, unless you press **Enter** again: {link}", link=_channel(tournament))


def _channel(tournament: Tournament) -> str:
    return f"<#{tournament.place.channel_id}>"
