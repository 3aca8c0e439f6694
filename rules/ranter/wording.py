"""What players read in Ranter Go Round."""

from rules.cards import RANK, rank_in_words
from rules.ranter.play import Event, RanterView, Showdown
from rules.wording import HandText, Key, Lesson, Recap, Shown, TableText, Voice, Wording, listed

RECENT_EVENTS = 5


class RanterWording(Wording[RanterView]):
    units = ("life", "lives")
    lesson = Lesson(
        pitch="One card each: don't be left holding the lowest. Quick, for 2 to 20.",
        steps=(
            "Everyone gets one card. Ace is lowest, king highest, and suits don't count.",
            "In turn, **Stand**, or **Swap** with the next player, who can't refuse.",
            "The dealer goes last, and may **Draw** from the pack instead.",
            "The lowest card loses a life; in a tie, the one turned up last. The last player alive wins.",
        ),
        example="You hold 3♣ and swap, getting 9♥. Your neighbour, now holding 3♣, swaps it on to the dealer, "
        "who draws 5♠. Nobody is lower, so the dealer loses a life.",
        choices="The first dealer is random and the deal passes left. Being safe never forces you to stand.",
        first_time="The lowest card loses a life: stand on a high card, and get rid of a low one.",
    )

    def table(self, view: RanterView, voice: Voice) -> TableText:
        standing = tuple(f"{'❤️' * lives} {lives}" if lives else "out" for lives in view.scores)
        return TableText(standing, news=_news(view, voice))

    def hand(self, view: RanterView, voice: Voice) -> HandText:
        assert view.seat is not None
        if not view.hand:
            return HandText(("You are out of lives. The table shows how it ends.",), ())
        lines = [f"## {voice.card(view.hand[0])}", *_own_story(view, voice)]
        is_dealer = view.seat == view.dealer
        if view.on_turn:
            if view.is_safe:
                lines.append("**You are safe:** the card taken from you is lower than this one, so you can stand.")
            if is_dealer:
                lines.append("You are the dealer: keep it, or draw from the pack.")
            else:
                lines.append(f"Keep it, or swap with {voice.seat(view.order[view.order.index(view.seat) + 1])}.")
            lines += [f"-# {line}" for line in _news(view, voice)]
        if view.last:
            lines.append(f"-# Last deal: {_verdict(view.last, view.scores, voice)}")
        lines.append(f"-# You have {self.score(view.scores[view.seat])}.")
        change = Key("draw", "Draw") if is_dealer else Key("swap", "Swap")
        return HandText(tuple(lines), (Key("stand", "Stand"), change))

    def recap(self, view: RanterView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        turned = list(zip(last.order, last.cards, strict=True))
        lines = (
            " · ".join(f"{voice.seat(seat)} {voice.card(card)}" for seat, card in turned),
            f"{_describe(last.closing, voice)} {_verdict(last, view.scores, voice)}",
        )
        shown = tuple(
            Shown(seat, (card,), "loses a life" if view.scores[seat] else "out", "lost")
            if seat in last.losers
            else Shown(seat, (card,), "")
            for seat, card in turned
        )
        return Recap(f"Showdown of deal {last.number}", lines, shown)


def _news(view: RanterView, voice: Voice) -> tuple[str, ...]:
    """The latest turns, and every earlier one that gave a card away."""
    first_recent = len(view.events) - RECENT_EVENTS
    return tuple(_describe(e, voice) for index, e in enumerate(view.events) if index >= first_recent or e.king or e.cry)


def _describe(event: Event, voice: Voice) -> str:
    who = voice.seat(event.seat)
    neighbour = "" if event.neighbour is None else voice.seat(event.neighbour)
    king = voice.card(event.king) if event.king else ""
    cry = f", who cried out: **{rank_in_words(event.cry)}!**" if event.cry else "."
    return {
        "stood": f"{who} stood.",
        "swapped": f"{who} swapped with {neighbour}{cry}",
        "blocked": f"{who} tried to swap, but {neighbour} showed {king}.",
        "drew": f"{who} drew from the pack.",
        "drew king": f"{who} drew {king}, so kept the old card.",
    }[event.kind]


def _own_story(view: RanterView, voice: Voice) -> list[str]:
    lines, given = [], iter(view.parted_with)
    for event in view.events:
        if event.kind == "swapped" and event.neighbour == view.seat:
            lines.append(f"{voice.seat(event.seat)} took your {voice.card(next(given))}.")
        elif event.seat == view.seat and event.neighbour is not None:
            other = voice.seat(event.neighbour)
            blocked = f"{other} showed a king, so you keep your card."
            lines.append(blocked if event.king else f"You passed {voice.card(next(given))} to {other}.")
        elif event.seat == view.seat and event.kind == "stood":
            lines.append("You stood.")
    return lines


def _verdict(last: Showdown, lives: tuple[int, ...], voice: Voice) -> str:
    low = rank_in_words(min(RANK[card] for card in last.cards))
    if not last.losers:
        return f"Everyone held {low} on their last life, so nobody loses it."
    names = listed([voice.seat(seat) for seat in last.losers])
    verdict = f"{names} {'each ' if len(last.losers) > 1 else ''}**lost a life** with {low}"
    if len(last.lowest) > len(last.losers):
        verdict += ", the last of the tie to be turned up"
    out = [voice.seat(seat) for seat in last.losers if not lives[seat]]
    if out and len(last.losers) == 1:
        return f"{verdict}, and is **out**."
    return f"{verdict}. Out: {listed(out)}." if out else f"{verdict}."
