"""How a game came out, in words that the result and every hand share."""

from collections.abc import Mapping, Sequence

from bot.chat.screens.parts import Json, Style, button
from bot.chat.screens.voice import ChatVoice
from bot.tables.model import Outcome
from bot.tables.terms import Terms
from bot.tables.views import TableView
from rules.phrases import small
from rules.text import joined, labelled, layout, listed, tr, trc, trn

_ENDINGS = {
    "finished": tr("The game is over."),
    "deserted": tr("Everyone left or was away, so the game is closed."),
    "expired": tr("Nobody moved for a long time, so the game is closed."),
    "gone": tr("Parlour can no longer reach the channel, so the game is closed unscored."),
    "interrupted": tr("Parlour was away for a long time, and play did not resume, so the game is closed unscored."),
    "restored": tr(
        "Parlour was restored from a backup, and this game may have gone further since, so it is closed unscored."
    ),
}
FORFEITS: Mapping[str, str] = {
    "left": trc("beside a name", "left"),
    "removed": trc("beside a name", "removed"),
    "stalled": trc("beside a name", "unseated for stalling"),
    "absent": trc("beside a name", "absent"),
}
# Translators: the bank is the house in Blackjack.
BANK_WON = tr("Won by the bank")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def ending_line(table: TableView) -> str:
    assert table.ending
    return table.terms.words.stopped if table.ending == "stopped" else _ENDINGS[table.ending]


def left_line(terms: Terms, is_forfeited: bool) -> str:
    return terms.words.left if is_forfeited else tr("You left. You were already out, so your place stands.")


def absence(table: TableView, index: int) -> str:
    presence = table.seats[index].presence
    reason = dict(table.forfeits).get(index, presence)
    return trc("beside a name", "away") if reason == "away" else FORFEITS.get(reason, "")


def trophy_line(table: TableView, outcome: Outcome, names: Sequence[str]) -> str:
    winners, game = listed([names[index] for index in outcome.winners]), table.game.title
    if not outcome.by_cards:
        return layout("🏆 {}", BANK_WON)
    if not outcome.winners:
        return tr("🏆 Nobody stayed to win {game}.", game=game)
    if len({table.game.side_of(index, len(names)) for index in outcome.winners}) > 1:
        return tr("🏆 {names} share the win in {game}!", names=winners, game=game)
    if len(outcome.winners) > 1:
        return tr("🏆 {names} win {game}!", names=winners, game=game)
    return tr("🏆 {name} wins {game}!", name=winners, game=game)


def reasons(table: TableView, outcome: Outcome, voice: ChatVoice) -> list[str]:
    """Whatever the cards alone do not explain."""
    if table.ending != "finished":
        losers = listed([voice.seat(index) for index, place in enumerate(outcome.places) if place])
        return [tr("It counts as a loss for {names}, for not seeing it through.", names=losers)] if losers else []
    if set(outcome.winners) <= set(outcome.by_cards):
        return []
    best = listed([voice.seat(index) for index in outcome.by_cards])
    return [tr("Won by forfeit: the best cards were those played for {names}.", names=best)]


def standings(table: TableView, outcome: Outcome, voice: ChatVoice, notes: Mapping[int, str]) -> list[str]:
    """Partners share a line. Beneath it stand the turns that computers took, and any of `notes`, by seat."""
    size, rows = len(table.seats), dict[tuple[int, int, str], list[int]]()
    forfeits = dict(outcome.forfeits)
    for index, place in enumerate(outcome.places):
        rows.setdefault((place or size + 1, table.game.side_of(index, size), forfeits.get(index, "")), []).append(index)
    lines = []
    for (place, _, forfeit), seats in sorted(rows.items()):
        is_by_forfeit = seats[0] in outcome.winners and seats[0] not in outcome.by_cards
        score = tr("won by forfeit") if is_by_forfeit else table.game.wording.final_score(table.cards, seats[0])
        medal = "▫️" if forfeit or not outcome.by_cards else _MEDALS.get(place, f"**{place}.**")
        lines.append(layout("{} {} · {}", medal, listed([voice.seat(i) for i in seats]), FORFEITS.get(forfeit, score)))
        for index in seats:
            if note := joined(" · ", (notes.get(index, ""), _covered(table.seats[index].covered_turns))):
                lines.append(small(labelled(voice.seat(index), note) if seats[1:] else note))
    return lines


def _covered(turns: int) -> str:
    return trn("{count} turn taken by a computer", "{count} turns taken by a computer", turns) if turns else ""


def closing_buttons(table: TableView) -> list[Json]:
    if not table.terms.is_scored:
        return []  # it leaves no record, and its event's own screen follows
    has_rematch = table.terms.has_next_game or table.terms.has_own_rematch
    rematch = [button(tr("Rematch"), "rematch", table.id, style=Style.GREEN)] if has_rematch else []
    review = [button(tr("Review"), "review", table.id)] if table.ending == "finished" else []
    return [*rematch, *review, button(tr("Record"), "record", table.id)]
