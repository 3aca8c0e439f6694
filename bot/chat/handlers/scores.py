"""Statistics and leaderboards."""

from sqlite3 import Connection

from bot.chat import commands, routes
from bot.chat.context import Context
from bot.chat.delivery.reply import Reply
from bot.chat.events import Events
from bot.chat.screens import scores
from bot.chat.screens.voice import people_names
from bot.store import games, names, standings, totals
from bot.tables import opening, ratings
from bot.tables.model import Person, RefusedError
from bot.tables.venue import NO_SERVER
from rules.registry import GAMES
from rules.text import tr

BOARD_ROWS = 10


@routes.command(
    "stats",
    tr("A player's record"),
    lambda: [commands.option(routes.USER, "player", tr("Whose; yours if left out"))],
    in_dms=True,
)
@routes.button("stats:#:GAME")
async def stats(context: Context, reply: Reply, player: int | str | None = None, game: str | None = None) -> None:
    user_id = int(player or reply.user_id)
    if reply.server_id == NO_SERVER and user_id != reply.user_id:
        raise RefusedError(tr("That only works in a server's channel."))
    found = await context.database.read(
        _career, context.events, reply.user_id, named(reply, user_id), reply.server_id, game
    )
    await reply.show(scores.stats_screen(found), in_place=reply.is_on_private_message)


@routes.button("career:#")
async def other_stats(context: Context, reply: Reply, user_id: int) -> None:
    await stats(context, reply, user_id, next(iter(reply.values), None))


@routes.command("leaderboard", tr("This server's rankings"), lambda: [commands.game_option()])
@routes.button("board:GAME:WORD:#")
async def leaderboard(
    context: Context, reply: Reply, game: str | None = None, span: str = "all", page: int = 0
) -> None:
    found = await _read_board(context, reply, game, span, page)
    await reply.show(scores.leaderboard_screen(found), in_place=reply.is_on_private_message)


@routes.button("boards:WORD")
async def other_leaderboard(context: Context, reply: Reply, span: str) -> None:
    await leaderboard(context, reply, next(iter(reply.values), None), span)


@routes.button("postboard:GAME:WORD")
async def post_leaderboard(context: Context, reply: Reply, game: str, span: str) -> None:
    await context.database.read(opening.require_welcome, reply.server_id, reply.user_id)
    granted = reply.interaction.permissions
    if not (granted.send_messages_in_threads if reply.place.parent_id else granted.send_messages):
        raise RefusedError(tr("You can't post in this channel."))
    found = await reply.wait_for(_read_board(context, reply, game, span, 0), is_public=True)
    await reply.show(scores.posted_screen(found), is_public=True)


def named(reply: Reply, user_id: int) -> Person:
    """Discord sends the names of the caller, and of anyone picked in a command."""
    if user_id == reply.user_id:
        return reply.person
    user, member = (reply.data.get("resolved", {}).get(kind, {}).get(str(user_id), {}) for kind in ("users", "members"))
    known = member.get("nick") or user.get("global_name"), user.get("username")
    return Person(user_id, tuple(dict.fromkeys(filter(None, known))))


def require_person(reply: Reply, user_id: int) -> None:
    """Of someone picked in a command."""
    if reply.data.get("resolved", {}).get("users", {}).get(str(user_id), {}).get("bot"):
        name = people_names([named(reply, user_id)])[user_id]
        raise RefusedError(tr("{name} is a bot, and bots never take a seat. Pick a person.", name=name))


async def _read_board(context: Context, reply: Reply, game: str | None, span: str, page: int) -> scores.Leaderboard:
    period = standings.ALL_TIME if span == "all" else ratings.month_of(context.clock.now())

    def read(db: Connection) -> scores.Leaderboard:
        key = game or games.last_played(db, reply.server_id)
        board = standings.RatingList(reply.server_id, key if key and key in GAMES else next(iter(GAMES)), period)
        found = standings.board_page(db, board, page, BOARD_ROWS, reply.user_id)
        known = names.find(db, reply.server_id, [reply.user_id, *(row.entry.user_id for row in found.rows)])
        people = [Person(*each) for each in known.items()]
        return scores.Leaderboard(board, found, people, standings.reset_at(db, reply.server_id))

    return await context.database.read(read)


def _career(
    db: Connection, events: Events, reader_id: int, person: Person, server_id: int, game: str | None
) -> scores.Career:
    """With the details of `game` if they have played it, and otherwise of the one that they play most."""
    accounts = {key: each for key, each in totals.of_player(db, person.id, server_id).items() if key.game in GAMES}
    if game is None or all(account.game != game for account in accounts):
        game = max(accounts, key=lambda account: accounts[account].played).game if accounts else ""
    board = standings.RatingList(server_id, game, standings.ALL_TIME)
    ranked = standings.ranked(db, board, person.id)
    return scores.Career(
        person=Person(person.id, person.names or names.find(db, server_id, [person.id])[person.id]),
        accounts=accounts,
        game=game,
        ranked=ranked,
        course=standings.course(db, board, ranked.entry) if ranked else (),
        honours=[line for event in events for line in event.honours(db, server_id, person.id)],
        readers_score=(0, 0) if reader_id == person.id else games.head_to_head(db, server_id, reader_id, person.id),
        reset_at=standings.reset_at(db, server_id),
        on_servers=totals.on_servers(db, person.id) if server_id == NO_SERVER else None,
    )
