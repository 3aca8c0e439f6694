"""A deal is played twice, with cards that the watcher has not seen exchanged the second time.

While the rules give the watcher the same knowledge in both, the view, scene and ask must be the same. That knowledge is
worked out from the whole state, by each game's `face_up` and `turned_up`, and never from the view.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from rules.game import IllegalMoveError
from rules.registry import GAMES
from tests.games import FACTS
from tests.rules.helpers import CARD, everything_shown
from tests.rules.referee import rank
from tests.rules.sampling import deals_of, every_table, sample_games

PAIRS = 200  # of states, at each table
PAIRS_A_DEAL = 12  # so that they come from many deals, watchers and exchanges


def seen_in(game, state, watcher):
    own = () if watcher is None else state.hands[watcher]
    return state.number, state.acting, state.scores, own, FACTS[game.key].face_up(state, watcher)


def learnt_from(game, state, step, watcher):
    turned_up = FACTS[game.key].turned_up(state, step, watcher)
    return CARD.sub("", step.played.move), turned_up, seen_in(game, step.state, watcher)


class Exchanging:
    """Repeats a game's shuffles, with some cards in one another's places throughout one deal."""

    def __init__(self, orders, number, places):
        self.orders, self.number, self.places = orders, number, places

    def shuffled(self, items, label):
        order = self.orders.get(label, tuple(items))
        if label.split("/")[:2] == ["deal", str(self.number)]:
            return tuple(self.places.get(card, card) for card in order)
        return order


def exchange_unseen(game, deal, watcher, random):
    """A new place for all the cards unseen up to some moment of the deal, or for just two of them."""
    so_far = deal[: random.randint(1, len(deal))]
    known = [learnt_from(game, state, step, watcher) for state, *_, step in so_far]
    known.append(seen_in(game, deal[0].state, watcher))
    unseen = sorted(set(FACTS[game.key].cards_in(deal[0].state)) - set(CARD.findall(repr(known))))
    held = [card for hand in so_far[-1].state.hands for card in hand if card in unseen]
    if held and random.random() < 0.5:
        first, second = random.choice(held), random.choice(unseen)
        return {first: second, second: first}
    return dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))


def twin_states(game, shuffler, moments, watcher, random):
    """Pairs of states that the rules give the watcher no way to tell apart."""
    deal = random.choice(deals_of(moments))
    first, places = deal[0].state, exchange_unseen(game, deal, watcher, random)
    exchanging = Exchanging(shuffler.orders, first.number, places)
    if leading_in := next((moment for moment in moments if moment.step.state is first), None):
        twin = game.apply(leading_in.state, leading_in.move, exchanging, leading_in.seat).state
    else:
        twin = game.play.start(len(first.scores), first.options, exchanging)
    if seen_in(game, twin, watcher) != seen_in(game, first, watcher):
        return
    yield first, twin
    with suppress(IllegalMoveError):
        for state, seat, move, step in deal:
            twin_step = game.apply(twin, CARD.sub(lambda card: places.get(card[0], card[0]), move), exchanging, seat)
            if learnt_from(game, twin, twin_step, watcher) != learnt_from(game, state, step, watcher):
                return
            yield step.state, (twin := twin_step.state)


def leaks(game, shown_by, size):
    """For each pair of different states that a watcher should not tell apart, whether `shown_by` lets them."""
    random = Random(size)
    for _ in range(PAIRS):
        watcher = random.choice([None, random.randrange(size), random.randrange(size)])
        twins = twin_states(game, *random.choice(sample_games(game, size)), watcher, random)
        pairs = [(state, twin) for state, twin in twins if state != twin]
        for state, twin in random.sample(pairs, min(len(pairs), PAIRS_A_DEAL)):
            yield everything_shown(shown_by, state, watcher) != everything_shown(shown_by, twin, watcher)


@every_table
def test_exchanging_unseen_cards_changes_nothing_that_is_shown(game, size):
    found = list(islice(leaks(game, game, size), PAIRS))
    assert len(found) >= PAIRS // 4
    assert not any(found)


PLANTED = {
    "a card of the player on turn": lambda state: state.hands[state.turn or 0][:1],
    "one bit about another hand": lambda state: sum(map(rank, state.hands[state.turn or 0])) % 2,
    "the cards as first dealt": lambda state: state.dealt,
}


@pytest.mark.parametrize(
    ("game", "secret"),
    [
        pytest.param(game, secret, id=f"{key}-{name}")
        for key, game in GAMES.items()
        for name, secret in getattr(FACTS[key], "SECRETS", PLANTED).items()
    ],
)
def test_a_planted_leak_is_caught(game, secret):
    class Leaky(type(game.play)):
        def view(self, state, seat):
            return replace(super().view(state, seat), options={**state.options, "leak": secret(state)})

    assert any(islice(leaks(game, replace(game, play=Leaky()), game.seats[0]), PAIRS))
