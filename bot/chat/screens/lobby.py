"""The lobby, and what is left of one that never started."""

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import Json, Style, action_id, button, countdown, duration, mention, menu
from bot.chat.screens.voice import seat_names
from bot.tables import lobby, presence, turns
from bot.tables.model import DEFAULT_LEVEL, DEFAULT_TIMER, HouseRules, Seat, Table
from rules.options import Value
from rules.shuffle import commitment
from rules.wording import counted

_CLOSED = {
    "stopped": "This lobby was stopped.",
    "deserted": "Everyone left this lobby.",
    "expired": "This lobby closed because nothing was happening.",
}


def shown_value(value: Value) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def timer_text(seconds: int) -> str:
    return f"{duration(seconds)} a turn" if seconds else "no timer"


def commitment_footer(table: Table) -> str:
    return f"Shuffle commitment {commitment(table.seed)}"


def stop_line(table: Table) -> list[str]:
    votes, needed = presence.stop_votes(table)
    return [f"✋ Votes to stop: {votes} of the {needed} needed. To agree, type `/stop`."] if votes else []


def house_rules(table: Table) -> list[str]:
    """Whatever differs from the defaults."""
    chosen = table.options
    differing = [f"{o.name} {shown_value(chosen[o.name])}" for o in table.game.options if chosen[o.name] != o.default]
    if table.timer != (0 if table.is_solo else DEFAULT_TIMER):
        differing.append(f"timer {duration(table.timer) if table.timer else 'off'}")
    if table.level != DEFAULT_LEVEL:
        differing.append(f"level {table.level}")
    return differing


def lobby_screen(table: Table) -> Screen:
    game = table.game
    if table.ending:
        closed = [_CLOSED.get(table.ending, "This lobby is closed."), "Open another with `/play`."]
        return Screen(panels=[Panel(game.title, closed, Colour.QUIET)])
    seating = lobby.seating(table)
    lines = [game.wording.lesson.pitch, "", f"**Seats** · {len(table.seats)} of {game.seats[-1]}"]
    lines += _seat_lines(table, seating)
    if missing := seating.count(None):
        lines.append(f"-# Start now, and {counted(missing, 'computer')} will be added.")
    if expected := [mention(user_id) for user_id in table.invited if table.seat_of(user_id) is None]:
        lines.append(f"Invited back: {' '.join(expected)}")
    if differing := house_rules(table):
        lines += ["", f"**House rules:** {' · '.join(differing)}"]
    lines += [
        *stop_line(table),
        "",
        "-# Joining means your hand comes by DM; `/preferences` turns that off.",
        f"-# {timer_text(table.timer).capitalize()}. If idle, it closes {countdown(turns.lobby_expiry(table))}.",
    ]
    return Screen(panels=[Panel(game.title, lines, Colour.INFO, commitment_footer(table))], rows=_controls(table))


def _seat_lines(table: Table, seating: list[Seat | None]) -> list[str]:
    taken = [(index, seat.person.id if seat.person else None) for index, seat in enumerate(seating) if seat]
    names = {
        index: f"{name} · host" if user_id == table.host else name if user_id else f"{name} · {table.level} computer"
        for (index, user_id), name in zip(taken, seat_names([user_id for _, user_id in taken]), strict=True)
    }
    if not (sides := table.game.sides):
        return list(names.values())
    return [
        f"Side {i % sides + 1}: {names.get(i, '*free*')}" for i in sorted(range(len(seating)), key=table.game.side_of)
    ]


def _controls(table: Table) -> list[list[Json]]:
    main = [
        button("Join", "join", table.id, style=Style.BLUE),
        button("Start", "start", table.id, style=Style.GREEN),
        button("Leave", "unjoin", table.id),
        button("Rules", "rules", table.id, table.game_key),
    ]
    sides = [button(f"Side {side + 1}", "side", table.id, side) for side in range(table.game.sides)]
    hosting = [button("Add computer", "add", table.id)]
    if len(table.people) < len(table.seats):
        hosting.append(button("Remove computer", "drop", table.id))
    if house_rules(table) and table.house != HouseRules():
        hosting.append(button("Standard rules", "reset", table.id))
    guests = {str(p.id): next(filter(str.strip, p.names), "Player") for p in table.people if p.id != table.host}
    removal = [menu("Host: remove someone", action_id("remove", table.id), guests)] if guests else []
    return [main, sides, hosting, removal]
