"""The lobby, and what is left of one that never started."""

from collections.abc import Mapping

from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import (
    Json,
    Style,
    action_id,
    button,
    countdown,
    duration,
    level_name,
    menu,
    shown_value,
    timer_text,
)
from bot.chat.screens.voice import people_names, seat_names, side_label
from bot.tables import lengths
from bot.tables.model import DEFAULT_LEVEL, DEFAULT_TIMER, Person, Seat
from bot.tables.stakes import Verdict
from bot.tables.views import LobbyView
from rules.phrases import small
from rules.text import joined, labelled, layout, listed, tr, trc, trn

LONG_GAME_MINUTES = 20
HOW_HANDS_COME = tr(
    "Your hand comes by DM if you allow it and one can be sent, and otherwise here. See `/preferences`."
)
HOW_IT_GOES_OUTSIDE = tr(
    "Parlour can write here only for 15 minutes after a press. If nothing moves, press **My hand** or type `/hand`."
)
_PURSES = {
    "counts": tr("This game counts for your purse in `/chips`. Walking away loses what you have staked."),
    "chips differ": tr("This game does not count for purses, since its starting chips are not the standard ones."),
    "too few people": tr("This game does not count for purses unless two or more people play."),
    "computers": tr("This game does not count for purses unless every seat is a person's."),
}
_CLOSED = {
    "stopped": tr("This lobby was stopped."),
    "deserted": tr("Everyone left this lobby."),
    "expired": tr("This lobby closed because nothing was happening."),
    "interrupted": tr("This lobby closed because Parlour was away for a long time."),
    "restored": tr("This lobby closed because Parlour was restored from a backup, and it may have been dealt since."),
}


def stop_line(votes: tuple[int, int]) -> list[str]:
    line = tr(
        "✋ Votes to stop: {votes} of the {needed} needed. To agree, type `/stop`.", votes=votes[0], needed=votes[1]
    )
    return [line] if votes[0] else []


def purse_notice(verdict: Verdict | None) -> str:
    return _PURSES[verdict] if verdict else ""


def names_of(people: tuple[Person, ...] | list[Person]) -> str:
    return listed(list(people_names(people).values()))


def rules_button(table_id: int, game_key: str) -> Json:
    return button(tr("Rules"), "rules", table_id, game_key)


def fairness_button(table_id: int) -> Json:
    return button(tr("Fair deal"), "fair", table_id)


def lobby_screen(lobby: LobbyView) -> Screen:
    game = lobby.game
    if lobby.ending:
        closed = [_CLOSED.get(lobby.ending, tr("This lobby is closed.")), tr("Open another with `/play`.")]
        return Screen(panels=[Panel(game.title, closed, Colour.QUIET)])
    taken, missing = len(lobby.seating) - lobby.seating.count(None), lobby.seating.count(None)
    lines = [game.wording.lesson.pitch, "", tr("**Seats** · {taken} of {most}", taken=taken, most=game.seats[-1])]
    lines += _seat_lines(lobby)
    if missing:
        adding = trn(
            "Start now, and {count} computer will be added.", "Start now, and {count} computers will be added.", missing
        )
        lines.append(small(adding))
    if lobby.invited:
        lines.append(tr("Invited back: {names}", names=names_of(lobby.invited)))
    if lobby.queue:
        lines.append(tr("Waiting for a seat: {names}", names=names_of(lobby.queue)))
    people = [seat for seat in lobby.seating if seat and seat.person]
    minutes = lengths.minutes(game, len(lobby.seating), len(people), lobby.options)
    is_long = bool(minutes and minutes > LONG_GAME_MINUTES and not game.short.items() <= lobby.options.items())
    lines += ["", *_rule_lines(lobby), *stop_line(lobby.votes), *_length_lines(lobby, minutes, is_long)]
    lines.append(small(HOW_IT_GOES_OUTSIDE if lobby.is_outside else HOW_HANDS_COME))
    lines.append(small(tr("If idle, this lobby closes {when}.", when=countdown(lobby.closes))))
    return Screen(panels=[Panel(game.title, lines, Colour.INFO)], rows=_controls(lobby, is_long))


def _house_rules(lobby: LobbyView) -> Mapping[str, str]:
    """Whatever differs from the defaults, by the name that it is typed under."""
    differing = {
        o.name: shown_value(lobby.options[o.name]) for o in lobby.game.options if lobby.options[o.name] != o.default
    }
    if lobby.timer != (0 if lobby.is_solo or lobby.is_outside else DEFAULT_TIMER):
        differing["timer"] = duration(lobby.timer) if lobby.timer else shown_value(False)
    if lobby.level != DEFAULT_LEVEL:
        differing["level"] = level_name(lobby.level)
    return differing


def _rule_lines(lobby: LobbyView) -> list[str]:
    differing = _house_rules(lobby)
    rules = joined(" · ", (layout("`{}` {}", name, value) for name, value in differing.items()))
    carried = listed([f"`{name}`" for name in differing if name in lobby.carried])
    lines = [
        rules and tr("**House rules:** {rules}", rules=rules),
        carried and small(tr("Carried over from the last game: {rules}.", rules=carried)),
        small(tr("This server limits a turn to {time}.", time=duration(lobby.timer))) if lobby.is_capped else "",
        small(purse_notice(lobby.purses)),
    ]
    return list(filter(None, lines))


def _length_lines(lobby: LobbyView, minutes: int | None, is_long: bool) -> list[str]:
    about = trn("About {count} minute", "About {count} minutes", minutes) if minutes and not lobby.is_slow else ""
    lines = [small(joined(" · ", (about, timer_text(lobby.timer))))]
    if not lobby.timer:
        lines.append(small(tr("With no timer, a game closes after a week without a move.")))
    if is_long:
        lines.append(tr("That is a long game for this table. The host can press **Short game**."))
    return lines


def _seat_lines(lobby: LobbyView) -> list[str]:
    seats = [seat for seat in lobby.seating if seat]
    names = iter(seat_names(seats))
    lines = [joined(" · ", (next(names), _role(lobby, seat))) if seat else "" for seat in lobby.seating]
    if not (sides := lobby.game.sides_at(len(lines))):
        return list(filter(None, lines))
    free = layout("*{}*", trc("a seat", "free"))
    by_side = sorted(range(len(lines)), key=lambda index: index % sides)
    return [labelled(side_label(index % sides), lines[index] or free) for index in by_side]


def _role(lobby: LobbyView, seat: Seat) -> str:
    if not seat.person:
        return tr("computer, {level}", level=level_name(lobby.level))
    if seat.person.id == lobby.host:
        return tr("host")
    return tr("from the queue") if seat.is_promised else ""


def _controls(lobby: LobbyView, is_long: bool) -> list[list[Json]]:
    table_id, seats = lobby.id, [seat for seat in lobby.seating if seat]
    main = [
        button(tr("Join"), "join", table_id, style=Style.BLUE),
        button(tr("Start"), "start", table_id, style=Style.GREEN),
        button(tr("Leave"), "unjoin", table_id),
        rules_button(table_id, lobby.game.key),
    ]
    sides = [
        button(side_label(side), "side", table_id, side) for side in range(lobby.game.sides_at(len(lobby.seating)))
    ]
    hosting = [button(tr("Add computer"), "add", table_id)]
    if not all(seat.person for seat in seats):
        hosting.append(button(tr("Remove computer"), "drop", table_id))
    if _house_rules(lobby) and lobby.has_house_rules:
        hosting.append(button(tr("Standard rules"), "reset", table_id))
    if is_long:
        hosting.append(button(tr("Short game"), "short", table_id))
    guests = {
        str(seat.person.id): " · ".join(filter(str.strip, seat.person.names)) or str(seat.person.id)
        for seat in seats
        if seat.person and seat.person.id != lobby.host
    }
    removal = [menu(tr("Host: remove someone"), action_id("remove", table_id), guests)] if guests else []
    return [main, sides[:5], [*hosting, fairness_button(table_id)], removal]
