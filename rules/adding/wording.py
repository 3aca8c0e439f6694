"""What players read in Twenty-One and Twenty-Nine."""

from abc import abstractmethod

from rules.adding.play import AddingView, DealResult, Event, card_of
from rules.cards import name
from rules.wording import HandText, Key, Lesson, Recap, TableText, Voice, Wording, counted, spread

COUNTING = "Aces, jacks, queens and kings count 1; other cards count their number."


class AddingWording(Wording[AddingView]):
    units = ("point", "points")
    piles_word = "Stops"

    @abstractmethod
    def outcome(self, last: DealResult, voice: Voice) -> str: ...

    @abstractmethod
    def own_score(self, view: AddingView, seat: int, voice: Voice) -> str: ...

    def situation(self, view: AddingView) -> str:
        return f"Deal {view.number}, on a total of {view.total}"

    def table(self, view: AddingView, voice: Voice) -> TableText:
        centre = [_total(view), spread(view.centre, voice)]
        if view.aside:
            centre.append(f"-# Set aside: {spread(view.aside, voice)}")
        earlier = [event for event in view.events if event.taker is not None and event.after < len(view.plays)]
        if earlier:
            piles = (f"{voice.seat(event.taker or 0)} +{event.cards}" for event in earlier)
            centre.append(f"-# {self.piles_word}: {' · '.join(piles)}")
        standing = tuple(self.score(score) for score in view.scores)
        return TableText(standing, tuple(filter(None, centre)), _story(view, max(len(view.plays) - 1, 0), voice))

    def hand(self, view: AddingView, voice: Voice) -> HandText:
        assert view.seat is not None
        keys = tuple(Key(f"play:{card}", name(card), card) for card in view.hand)
        own_plays = [index for index, play in enumerate(view.plays) if play.seat == view.seat]
        lines = []
        if view.on_turn:
            lines += [_total(view), *_story(view, own_plays[-1] + 1 if own_plays else 0, voice)]
            lines.append(f"-# {self.own_score(view, view.seat, voice)}")
        elif own_plays:
            lines.append(f"You played {voice.card(card_of(view.plays[own_plays[-1]].move))}.")
        if view.last and not own_plays:
            lines.append(f"-# Last deal: {self.outcome(view.last, voice)}")
        return HandText(tuple(lines), keys)

    def recap(self, view: AddingView, voice: Voice) -> Recap | None:
        if not (last := view.last):
            return None
        return Recap(f"End of deal {last.number}", (_describe(last.closing, view, voice), self.outcome(last, voice)))


class TwentyOneWording(AddingWording):
    lesson = Lesson(
        pitch="Add cards without passing 21, and leave the next player stuck. Not blackjack. For 4 to 7.",
        steps=(
            f"The pack is dealt out evenly. {COUNTING}",
            "In turn, add one card to the centre. The total may never pass 21, and you must play if you can.",
            "If you can't, that's a **Stop**: the player before you takes the centre, and you lead from zero.",
            "The dealer takes the last pile. Each card taken is a point, and the highest score at the target wins.",
        ),
        example="The total is 12 and you play 8♣, making 20. The next player has nothing that counts 1, "
        "so it's a Stop and you take the pile.",
        choices="The first dealer is random and the deal passes left. A tie at the target plays another deal.",
        first_time="Press a card to add it, staying within 21. If the next player can't play, you take the pile.",
    )

    def heading(self, view: AddingView) -> str:
        target = view.options["target"]
        return f"Deal {view.number}, playing to {target}" if target else "One deal"

    def outcome(self, last: DealResult, voice: Voice) -> str:
        return " · ".join(f"{voice.seat(seat)} +{cards}" for seat, cards in enumerate(last.taken))

    def own_score(self, view: AddingView, seat: int, voice: Voice) -> str:
        best_other = max(score for other, score in enumerate(view.scores) if other != seat)
        return f"You have {self.score(view.scores[seat])}; the best of the others has {best_other}."


class TwentyNineWording(AddingWording):
    units = ("card", "cards")
    piles_word = "Tricks"
    lesson = Lesson(
        pitch="Two partnerships add cards, racing to make exactly 29. For 4.",
        steps=(
            f"Partners sit opposite, with 13 cards each. {COUNTING}",
            "In turn, add one card to the centre. The total may never pass 29, and you must play if you can.",
            "Make **exactly 29** and your side takes the trick; the next player leads from zero.",
            "The deal ends when the player on turn can't play. Most cards (not tricks) over all the deals wins.",
        ),
        example="The total is 22 after five cards. You play 7♦, making 29, and your side takes all six.",
        choices="The first dealer is random and the deal passes left. Equal totals share the win.",
        first_time="Press a card to add it. Make exactly 29 and your side takes the trick.",
    )

    def heading(self, view: AddingView) -> str:
        return f"Deal {view.number} of {view.options['deals']}"

    def outcome(self, last: DealResult, voice: Voice) -> str:
        first, second = last.taken[:2]
        if first == second:
            return f"The deal is drawn, with {self.score(first)} to each side."
        side = int(second > first)
        winners = f"{voice.seat(side)} and {voice.seat(side + 2)}"
        return f"{winners} **won the deal**, {max(first, second)} cards to {min(first, second)}."

    def own_score(self, view: AddingView, seat: int, voice: Voice) -> str:
        ours, theirs = view.scores[seat], view.scores[(seat + 1) % 4]
        return f"You and {voice.seat((seat + 2) % 4)} have {self.score(ours)}; the other side has {theirs}."


def _total(view: AddingView) -> str:
    return f"## Total {view.total} of {view.limit}"


def _story(view: AddingView, since: int, voice: Voice) -> tuple[str, ...]:
    """The plays from index `since` on, with what came of them and of the play just before."""
    lines = []
    for after in range(since, len(view.plays) + 1):
        if after > since:
            play = view.plays[after - 1]
            lines.append(f"{voice.seat(play.seat)} played {voice.card(card_of(play.move))}.")
        if after > since or view.seat is not None:
            lines += [_describe(event, view, voice) for event in view.events if event.after == after]
    return tuple(lines)


def _describe(event: Event, view: AddingView, voice: Voice) -> str:
    who, cards = voice.seat(event.seat), counted(event.cards, "card")
    stuck = "Nobody could" if view.options.get("passing") else f"{who} couldn't"
    return {
        "stop": f"**Stop!** {who} couldn't play on {event.total}, so {voice.seat(event.taker or 0)} took {cards}.",
        "last pile": f"{who} took the last pile, {cards}.",
        "trick": f"**29!** {who} took the trick, {cards}.",
        "skip": f"{who} couldn't play on {event.total}, and was skipped.",
        "stuck": f"{stuck} play on {event.total}, so the cards left scored for nobody.",
    }[event.kind]
