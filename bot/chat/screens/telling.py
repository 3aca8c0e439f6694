"""What has happened in a scene, and how much of it is told in few words. Nothing here knows one game from another."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from bot import locales
from bot.chat.screens.grid import held
from bot.chat.screens.parts import readable
from bot.chat.screens.voice import ChatVoice
from rules.cards import Card
from rules.phrases import small
from rules.scene import NEWS_A_DEAL, News, Scene
from rules.text import joined, layout, tr, translate
from rules.voice import cards_named, voiced

MOST_WORDS = 300  # characters to read beside a picture
RECENT_NEWS = 5
_MARKUP = re.compile(r"<[^>]*>|[*#]")
# Translators: Scores is the button that leads to the score sheet and to every move.
_MORE = small(tr("More under **Scores**"))


class Need(IntEnum):
    """How much a passage is needed. Room goes to the most needed first."""

    ALWAYS = 0
    FIRST = 1
    COACHING = 2
    UNSEEN = 3  # the picture does not show it
    REST = 4
    SPARE = 5
    NEVER = 6


_MISSED = (Need.FIRST, Need.UNSEEN)


class Passage(NamedTuple):
    text: str  # with its names in
    need: Need = Need.ALWAYS
    runs_on: bool = False  # in one paragraph with its neighbours


def news_passages(scene: Scene, voice: ChatVoice) -> list[Passage]:
    """Of this deal: whatever lasts, and what came since the reader's last turn, or for the public, the latest."""
    news = scene.news_after(scene.deal * NEWS_A_DEAL)
    fresh = set(news[-RECENT_NEWS:] if scene.reader is None else scene.news_since_turn())
    zones = (*scene.zones, *(zone for seat in scene.seats for zone in seat.zones))
    on_show = {*held(scene), *(card for zone in zones for card in zone.cards)}

    def need(item: News) -> Need:
        if item.is_lasting or item is news[-1]:
            return Need.FIRST
        return _need(item, on_show, is_recent=item in news[-RECENT_NEWS:])

    told = (item for item in news if item.is_lasting or item in fresh)
    return [Passage(voiced(item.text, voice), need(item), not item.is_lasting) for item in told]


def showdown_passages(scene: Scene, voice: ChatVoice) -> list[Passage]:
    """Under its title: what the reader missed of the last deal's play, and how it came out."""
    assert scene.showdown
    recap, since = scene.showdown, set(() if scene.reader is None else scene.news_since_turn())
    on_show = {card for shown in recap.shown for card in shown.cards}.union(*(zone.cards for zone in recap.zones))
    missed = [item for item in untold_by_recap(scene) if item in since]

    def need(line: str) -> Need:
        return Need.REST if set(cards_named(line)) <= on_show and line != recap.lines[-1] else Need.UNSEEN

    passages = [
        Passage(layout("-# **{}**", recap.title), Need.FIRST),
        *(Passage(item.text, _need(item, on_show, is_recent=False), runs_on=True) for item in missed),
        *(Passage(line, need(line)) for line in recap.lines),
        *(Passage(layout("**{}**", line), Need.FIRST) for line in recap.own),
    ]
    return [passage._replace(text=voiced(passage.text, voice)) for passage in passages]


def untold_by_recap(scene: Scene) -> list[News]:
    assert scene.showdown
    of_deal = [item for item in scene.news if item.deal == scene.showdown.deal]
    return of_deal[: max(len(of_deal) - scene.showdown.retold, 0)]


def fitted(above: Sequence[Passage], below: Sequence[Passage], language: str | locales.Blend) -> list[str]:
    """As much as fits, as the reader will see it. Between `above` and `below` it says where to find the rest."""
    passages = [*above, Passage(_MORE, Need.NEVER), *below]
    lengths = [_length(passage.text, language) for passage in passages]
    kept = _chosen(passages, lengths)
    if any(passage.need in _MISSED and index not in kept for index, passage in enumerate(passages)):
        passages[len(above)] = Passage(_MORE, Need.FIRST)
        kept = _chosen(passages, lengths)
    return in_full(passages[index] for index in sorted(kept))


def in_full(passages: Iterable[Passage]) -> list[str]:
    """All but the oldest of the moves that showed no card. A large table makes more than a message can hold."""
    lines: list[str] = []
    told = (passage for passage in passages if passage.text and passage.need != Need.NEVER)
    for runs_on, group in groupby(told, lambda passage: passage.runs_on):
        texts = [passage.text for passage in group]
        lines += [joined(" ", texts)] if runs_on else texts
    return lines


def _need(item: News, on_show: set[Card], *, is_recent: bool) -> Need:
    if item.by is None or not on_show.issuperset(item.cards):
        return Need.UNSEEN
    return Need.REST if item.cards or is_recent else Need.NEVER


def _chosen(passages: Sequence[Passage], lengths: Sequence[int]) -> set[int]:
    """The latest first. Running text stops at the first sentence that does not fit, so that it skips none."""
    kept, stopped, room = set[int](), set[Need](), MOST_WORDS
    for index in sorted(range(len(passages)), key=lambda index: (passages[index].need, -index)):
        passage = passages[index]
        if passage.need == Need.NEVER or (passage.runs_on and passage.need in stopped):
            continue
        if passage.need == Need.ALWAYS or lengths[index] <= room:
            kept.add(index)
            room -= lengths[index]
        elif passage.runs_on:
            stopped.add(passage.need)
    return kept


def _length(text: str, language: str | locales.Blend) -> int:
    catalogue = locales.catalogue(language)
    shown = _MARKUP.sub("", readable(translate(text, catalogue) if catalogue else text))
    return len(shown) + 1 if shown else 0
