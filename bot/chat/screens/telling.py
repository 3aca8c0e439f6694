"""A scene told in lines of Markdown. Nothing here knows one game from another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from bot.chat.screens.voice import ChatVoice
from rules.ask import Ask, keys_of
from rules.cards import Card, name
from rules.phrases import card_names, small, who_has_what
from rules.scene import Counter, News, Scene, SceneSeat, Zone
from rules.text import joined, labelled, layout, listed, trn
from rules.voice import cards_named, voiced, who

RECENT_NEWS = 5  # on the public table
MOST_STANDINGS = 7  # in a hand; at a larger table it has only its own
MOST_LARGE_CARDS = 5
MOST_CARD_BUTTONS = 20  # more may go in menus, which leave out what cannot be played
_HOLDINGS = ("lives", "chips")  # these change only by a seat's own moves, or as a deal ends


def centre_lines(scene: Scene, voice: ChatVoice) -> list[str]:
    """What lies on the table."""
    totals = [layout("## {}", counter.text) for counter in scene.counters if counter.kind == "total"]
    others = [counter.text for counter in scene.counters if counter.kind != "total"]
    return _voiced([*totals, *map(_zone, scene.zones), *others], voice)


def note_lines(scene: Scene, voice: ChatVoice) -> list[str]:
    return _voiced(map(small, scene.notes), voice.plain())


def news_lines(scene: Scene, voice: ChatVoice) -> list[str]:
    """For the public table: the latest of this deal, and whatever lasts."""
    news = [item for item in scene.news_after(0) if item.deal == scene.deal]
    recent = news[-RECENT_NEWS:]
    told = _not_on_show([item for item in news if item.is_lasting or item in recent], scene)
    return _voiced((item.text for item in told), voice)


def standing(seat: SceneSeat) -> str:
    """What stands beside a seat's name. What it shares with a partner stands beside their side's."""
    counters = (_beside_name(counter) for counter in seat.counters if seat.side is None or not counter.is_shared)
    return joined(" · ", (*counters, *map(_zone, seat.zones), *seat.badges))


def side_standing(seat: SceneSeat) -> str:
    return joined(" · ", (_beside_name(counter) for counter in seat.counters if counter.is_shared))


def hand_lines(scene: Scene, ask: Ask, voice: ChatVoice, *, with_standings: bool = True) -> list[str]:
    """The last lines stand directly above the buttons, so they hold what the choice rests on."""
    assert scene.reader is not None
    if scene.reader in scene.acting:
        standings = _standings(scene, scene.reader)
        notes, news, centre = scene.notes, _missed(scene), centre_lines(scene, voice)
    else:
        # A waiting hand is not repainted for others' moves, so it must tell of none.
        holdings = (counter.text for counter in scene.seats[scene.reader].counters if counter.kind in _HOLDINGS)
        standings = joined(" · ", holdings)
        notes, news, centre = (), _own_turn(scene), []
    told = {item.text for item in news}
    reminders = small(*(reminder for reminder in scene.reminders if reminder not in told))
    return [
        *_voiced([small(standings) if with_standings else "", small(*notes), reminders], voice.plain()),
        *_voiced(_paragraphs(news), voice),
        *centre,
        *_voiced(_own_cards(scene, ask), voice),
        # A game written in lines has its whole hand here, faces and all.
        *_voiced([scene.prompt], voice if _prompt_shows_hand(scene) else voice.plain()),
    ]


def showdown_lines(scene: Scene, voice: ChatVoice) -> list[str]:
    """Under its title: what the reader missed of the deal's play, and how it came out."""
    assert scene.showdown
    recap = scene.showdown
    of_deal = [item for item in scene.news if item.deal == recap.deal]
    untold = {item for item in of_deal[: max(len(of_deal) - recap.retold, 0)] if not _is_slight(item)}
    missed = [] if scene.reader is None else [item for item in scene.news_since_turn() if item in untold]
    lines = [layout("-# **{}**", recap.title), small(*(item.text for item in missed)), *recap.lines, *recap.own]
    return _voiced(lines, voice)


def large_cards(lines: Iterable[str]) -> set[Card]:
    return {card for line in lines if line.startswith("#") for card in cards_named(line)}


def _voiced(lines: Iterable[str], voice: ChatVoice) -> list[str]:
    return [voiced(line, voice) for line in lines if line]


def _beside_name(counter: Counter) -> str:
    if counter.kind == "lives" and isinstance(counter.value, int):
        return f"{'❤️' * counter.value} {counter.value}"
    return counter.text


def _zone(zone: Zone) -> str:
    label = layout("**{}**", zone.label) if zone.kind == "trick" and zone.label else zone.label
    if not zone.cards:
        return label if zone.kind == "trick" else small(zone.caption)
    is_trick = zone.kind in ("trick", "last trick")
    cards = who_has_what(zip(zone.by, map(name, zone.cards), strict=True)) if is_trick else card_names(zone.cards)
    line = joined(" → ", (labelled(label, cards) if label else cards, zone.caption))
    if zone.kind == "aside":
        return small(line)
    return layout("**{}**", line) if zone.is_active else line


def _standings(scene: Scene, reader: int) -> str:
    """Every seat's, on one line."""
    seats = range(len(scene.seats)) if len(scene.seats) <= MOST_STANDINGS else [reader]
    parts = []
    for side in sorted({seat.side for seat in scene.seats if seat.side is not None}):
        partners = [index for index, seat in enumerate(scene.seats) if seat.side == side]
        parts.append(labelled(listed([*map(who, partners)]), side_standing(scene.seats[partners[0]])))
    for index in seats:
        if own := standing(scene.seats[index]):
            parts.append(labelled(who(index), own))
    return joined(" | ", parts)


def _missed(scene: Scene) -> list[News]:
    """In this deal: what came since the reader's last turn, and whatever lasts."""
    since = [item for item in scene.news_since_turn() if item.deal == scene.deal]
    told = {*since[-RECENT_NEWS:], *(item for item in since if not _is_slight(item))}
    news = (item for item in scene.news if item in told or (item.is_lasting and item.deal == scene.deal))
    return _not_on_show(news, scene)


def _is_slight(item: News) -> bool:
    """A move that showed no card. A large table makes more of them than a message can hold."""
    return item.by is not None and not item.cards


def _not_on_show(news: Iterable[News], scene: Scene) -> list[News]:
    """Without what the cards on the table already tell."""
    tricks = [zone for zone in scene.zones if zone.kind in ("trick", "last trick")]
    laid = {(seat, (card,)) for zone in tricks for seat, card in zip(zone.by, zone.cards, strict=True)}
    said = {text for zone in scene.zones for text in (zone.caption, _zone(zone))}
    return [item for item in news if (item.by, item.cards) not in laid and item.text not in said]


def _own_turn(scene: Scene) -> list[News]:
    """The reader's latest turn in this deal, with what came of it at once, and what still lasted then."""
    news = [item for item in scene.news_since_turn(or_automatic=True) if item.deal == scene.deal]
    if not news or news[0].by != scene.reader:
        return []
    earlier = [item for item in scene.news if item.is_lasting and item.deal == scene.deal]
    turn = takewhile(lambda item: item.by in (scene.reader, None), news)
    return [*(item for item in earlier if item.number < news[0].number), *turn]


def _paragraphs(news: Sequence[News]) -> Iterator[str]:
    """Running text, but for a line to each thing that lasts, and one to what the latest move led to."""
    last_move = max((item.number for item in news if item.by is not None), default=0)
    for (is_lasting, _), items in groupby(news, lambda item: (item.is_lasting, item.number > last_move)):
        texts = [item.text for item in items]
        yield from texts if is_lasting else [joined(" ", texts)]


def _prompt_shows_hand(scene: Scene) -> bool:
    held = {card for zone in scene.hand for card in zone.cards}
    return bool(held) and held <= set(cards_named(scene.prompt))


def _own_cards(scene: Scene, ask: Ask) -> Iterator[str]:
    cards = [card for zone in scene.hand for card in zone.cards]
    marks = [labelled(name(mark.card), mark.label) for zone in scene.hand for mark in zone.marks if mark.label]
    are_the_keys = [key.card for key in keys_of(ask)] == cards and len(cards) <= MOST_CARD_BUTTONS
    if len(scene.hand) > 1 and any(zone.label or zone.caption for zone in scene.hand):
        yield from map(_zone, scene.hand)
    elif cards:
        if not are_the_keys and not _prompt_shows_hand(scene):
            yield _holding(scene.hand, len(cards))
        yield scene.hand[0].caption
    yield small(*marks)


def _holding(hand: Sequence[Zone], count: int) -> str:
    groups = [card_names(zone.cards) for zone in hand]
    if count <= MOST_LARGE_CARDS:
        return layout("## {}", joined(" ", groups))
    cards = joined(" · ", groups)
    return trn("You hold {count} card: **{cards}**", "You hold {count} cards: **{cards}**", count, cards=cards)
