"""What the pages of a season share."""

from bot.chat.screens.parts import Json, button
from bot.store.seasons import NEVER, Season
from rules.phrases import small
from rules.text import tr


def dates(season: Season) -> str:
    """In the reader's own zone."""
    began, ends = f"<t:{season.began}:f>", f"<t:{season.ends}:f>"
    if season.ends == NEVER:
        return small(tr("This server has no seasons, so nothing starts again."))
    return small(f"{began if season.began else '…'} – {ends}")


def paging(season: Season, back: int, action: str, *arguments: object) -> list[Json]:
    older = [button(tr("Older"), action, back + 1, *arguments)] if season.began else []
    return [*older, button(tr("Newer"), action, back - 1, *arguments)] if back > 0 else older
