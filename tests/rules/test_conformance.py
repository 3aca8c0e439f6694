"""What every registered game must do, at every table size."""

import json
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

import pytest

from rules import record, snapshot
from rules.cards import PACK, name
from rules.game import IllegalMoveError
from rules.registry import GAMES
from rules.simulate import play_game
from rules.verify import verify
from tests.rules.helpers import CARD, VOICE, Table, everything_shown, seeded, varied_options
from tests.rules.referee import ObjectionError, rank, referee

MOST_MOVES = 3000
every_game = pytest.mark.parametrize("key", GAMES)
every_table = pytest.mark.parametrize(
    ("key", "size"), [(key, size) for key, game in GAMES.items() for size in game.seats]
)


class Moment(NamedTuple):
    state: Any
    move: str
    step: Any


class Remembering:
    def __init__(self, shuffler):
        self.fair, self.orders = shuffler, {}

    def shuffled(self, items, label):
        order = self.fair.shuffled(items, label)
        assert self.orders.setdefault(label, order) == order, "each shuffle needs a label of its own"
        return order


@cache
def sample_games(key, size):
    """Shuffler and moments of games with random moves and options. A game with few table sizes gets more."""
    game, random, games = GAMES[key], Random(f"{key}/{size}"), []
    for number in range(max(1, 8 // len(game.seats)) + (size < 6)):
        chosen = varied_options(game, random) if number or size % 2 else {}
        table, moments = Table(game, size, Remembering(seeded(random.getrandbits(64))), **chosen), []
        while table.state.turn is not None and len(moments) < MOST_MOVES:
            state, move = table.state, table.choice("random", random)
            moments.append(Moment(state, move, table.play(move).step))
        games.append((table.shuffler, moments))
    return games


def sample_moments(key, size, most=60):
    """Some moments of each game, always with its last."""
    for shuffler, moments in sample_games(key, size):
        for moment in [*Random(size).sample(moments, min(most, len(moments))), moments[-1]]:
            yield shuffler, moment


def deals_of(moments):
    return [list(deal) for _, deal in groupby(moments, lambda moment: moment.state.number)]


@every_table
def test_play_ends_and_leaves_no_moves(key, size):
    game = GAMES[key]
    for shuffler, moments in sample_games(key, size):
        final = moments[-1].step.state
        assert (final.turn, moments[-1].step.ended.scores) == (None, final.scores)
        assert not any(game.moves(game.view(final, seat)) for seat in (None, *range(size)))
        with pytest.raises(IllegalMoveError):
            game.apply(final, moments[-1].move, shuffler)


def cards_in(state):
    piles = (getattr(state, field.name) for field in fields(state))
    loose = [card for pile in piles if type(pile) is tuple for card in pile if isinstance(card, str)]
    return loose + [card for hand in state.hands for card in hand]


@every_table
def test_cards_are_conserved(key, size):
    """Each card is in one hand or pile, or has been played and turned into a point."""
    game = GAMES[key]
    for _, moments in sample_games(key, size):
        pack = set(cards_in(moments[0].state))
        assert pack <= set(PACK)
        for deal in deals_of(moments):
            first = deal[0].state
            for state in (first, *(step.state for *_, step in deal if step.state.number == first.number)):
                cards = cards_in(state)
                gone = pack - set(cards)
                assert len(cards) + len(gone) == len(pack)
                if gone:
                    gains = {game.side_of(seat): state.scores[seat] - first.scores[seat] for seat in range(size)}
                    assert len(gone) == sum(gains.values())
                    assert gone <= {played.move.partition(":")[2] for played in state.played}


@every_table
def test_offered_moves_work_and_all_others_are_refused(key, size):
    game = GAMES[key]
    seen = {move for _, moments in sample_games(key, size) for _, move, _ in moments}
    others = seen | {"", "pass", "STAND", "stand ", "play:", "play:1X", "exchange:", "draw:AS"}
    for shuffler, (state, *_) in sample_moments(key, size, 15):
        offered = game.moves(game.view(state, state.turn))
        assert len(set(offered)) == len(offered) > 0
        assert game.play.is_in(state, state.turn)
        assert game.play.automatic(game.view(state, state.turn)) in (None, *offered)
        assert not any(game.moves(game.view(state, seat)) for seat in (None, *range(size)) if seat != state.turn)
        for move in offered:
            step = game.apply(state, move, shuffler.fair)
            assert (step.ended.moves if step.ended else step.state.played)[-1][:2] == (state.turn, move)
        for move in others - set(offered):
            with pytest.raises(IllegalMoveError, match=r"^that move is not allowed now$"):
                game.apply(state, move, shuffler.fair)


@every_table
def test_state_survives_json_and_play_goes_on_from_it(key, size):
    game = GAMES[key]

    def revived(value):
        return snapshot.load(type(value), json.loads(snapshot.dumps(value)))

    for shuffler, (state, move, step) in sample_moments(key, size, 20):
        assert type(state) is game.play.state_type
        assert revived(step.state) == step.state
        assert step.ended is None or revived(step.ended) == step.ended
        assert game.apply(revived(state), move, shuffler.fair) == step
        assert everything_shown(game, revived(state), state.turn) == everything_shown(game, state, state.turn)


@every_table
def test_every_legal_move_has_one_key(key, size):
    game = GAMES[key]
    for _, (state, *_) in sample_moments(key, size):
        view = game.view(state, state.turn)
        keys = game.wording.hand(view, VOICE).keys
        assert len({button.move for button in keys}) == len(keys)
        assert set(game.moves(view)) <= {button.move for button in keys}
        for move, label, card in keys:
            assert (card in view.hand and label == name(card)) if card else label == move.capitalize()


@every_table
def test_a_waiting_hand_changes_only_with_its_cards_or_the_deal(key, size):
    game = GAMES[key]
    for _, (state, _, step) in sample_moments(key, size):
        for seat in set(range(size)) - {state.turn, step.state.turn}:
            if not step.ended and state.hands[seat] == step.state.hands[seat]:
                before, after = (game.wording.hand(game.view(each, seat), VOICE) for each in (state, step.state))
                assert before == after


@every_table
def test_a_finished_game_can_be_shown_ranked_and_tallied(key, size):
    game = GAMES[key]
    for _, moments in sample_games(key, size):
        final, deals = moments[-1].step.state, [step.ended for *_, step in moments if step.ended]
        merits = game.play.merits(deals)
        for seat in range(size):
            _, heading, table, recap, hand = everything_shown(game, final, seat)
            assert all([heading, recap.title, *recap.lines, *table.standing, *table.centre, *table.news, *hand.lines])
            assert len(table.standing) == size
            assert (merits[seat] == max(merits)) == (final.scores[seat] == max(final.scores))
            assert {type(tally) for tally in game.play.tallies(final.options, deals, seat).values()} == {int}


@every_game
def test_a_state_or_view_that_reaches_a_log_names_no_card(key):
    game = GAMES[key]
    shuffler, moments = sample_games(key, game.seats[0])[0]
    state = moments[0].state
    assert not CARD.search(f"{state!r} {game.view(state, state.turn)!r}")
    assert shuffler.fair.seed not in repr(shuffler.fair)


@every_game
def test_descriptions_fit_a_slash_command(key):
    game = GAMES[key]
    assert all(0 < len(text) <= 100 for text in (game.wording.lesson.pitch, *(o.meaning for o in game.options)))


@every_table
def test_records_verify_and_pass_a_second_referee(key, size):
    game, random = GAMES[key], Random(size)
    for shuffler, moments in sample_games(key, size):
        deals = [step.ended for *_, step in moments if step.ended]
        referee(record.write(game, ["random"] * size, moments[-1].step.state, deals, shuffler.fair))
    for index in range(max(2, 12 // len(game.seats))):
        levels = [random.choice(["easy", "random"]) for _ in range(size)]
        written = json.loads(json.dumps(play_game(game, levels, varied_options(game, random), size, index)))
        referee(written)
        assert verify(written) == written["shuffle"]["commitment"]


@every_game
def test_the_second_referee_objects_to_a_wrong_score(key):
    game = GAMES[key]
    written = play_game(game, ["easy"] * game.seats[0], varied_options(game, Random(0)), 0, 0)
    written["deals"][0]["scores"][0] += 1
    with pytest.raises(ObjectionError, match="deal 1 scores"):
        referee(written)


# Secrecy. A deal is played twice, with cards that the watcher has not seen exchanged the second time. While the rules
# give the watcher the same knowledge in both, the view and wording must be the same. That knowledge is worked out
# here from the whole state, never from the view.


def turned_up_in_ranter(state, move):
    own = state.hands[state.turn][0]
    others = [card for hand in state.hands[state.turn + 1 :] + state.hands[: state.turn] for card in hand]
    offered = state.pack[0] if move == "draw" else others[0]
    king = offered if move != "stand" and state.options["kings"] and rank(offered) == 13 else None
    if state.turn == state.dealer:
        return king, others, offered if move == "draw" and not king else own
    cries = move == "swap" and state.options["cry"] and rank(offered) < min(4, rank(own))
    return king, cries and rank(offered)


def turned_up_in_adding(state, move):
    return move


def turned_up_in_sixteen(state, move):
    return state.hands if move == "stand" and state.turn == state.dealer else None


# A game that is not listed is held to showing no card but the watcher's own.
TURNED_UP = {
    "ranter": turned_up_in_ranter,
    "twenty-one": turned_up_in_adding,
    "twenty-nine": turned_up_in_adding,
    "sixteen": turned_up_in_sixteen,
}
PACK_LIES_FACE_UP = {"twenty-one"}


def seen_in(key, state, watcher):
    own = () if watcher is None else state.hands[watcher]
    return state.number, state.turn, state.scores, own, state.pack if key in PACK_LIES_FACE_UP else ()


def learnt_from(key, moment, watcher):
    state, move, step = moment
    turned_up = TURNED_UP[key](state, move) if key in TURNED_UP else None
    return move.partition(":")[0], turned_up, seen_in(key, step.state, watcher)


class Exchanging:
    """Repeats a game's shuffles, with some cards in one another's places throughout one deal."""

    def __init__(self, orders, number, places):
        self.orders, self.number, self.places = orders, number, places

    def shuffled(self, items, label):
        order = self.orders.get(label, tuple(items))
        if label.split("/")[:2] == ["deal", str(self.number)]:
            return tuple(self.places.get(card, card) for card in order)
        return order


def exchange_unseen(key, deal, watcher, random):
    """A new place for all the cards unseen up to some moment of the deal, or for just two of them."""
    so_far = deal[: random.randint(1, len(deal))]
    known = [seen_in(key, deal[0].state, watcher), *(learnt_from(key, moment, watcher) for moment in so_far)]
    unseen = sorted(set(cards_in(deal[0].state)) - set(CARD.findall(repr(known))))
    held = [card for hand in so_far[-1].state.hands for card in hand if card in unseen]
    if held and random.random() < 0.5:
        first, second = random.choice(held), random.choice(unseen)
        return {first: second, second: first}
    return dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))


def twin_states(game, shuffler, moments, random):
    """A watcher, with pairs of states that the rules give them no way to tell apart."""
    deal = random.choice(deals_of(moments))
    first, size = deal[0].state, len(deal[0].state.scores)
    watcher = random.choice([None, random.randrange(size), random.randrange(size)])
    places = exchange_unseen(game.key, deal, watcher, random)
    exchanging = Exchanging(shuffler.orders, first.number, places)
    if leading_in := next((moment for moment in moments if moment.step.state is first), None):
        twin = game.apply(leading_in.state, leading_in.move, exchanging).state
    else:
        twin = game.play.start(size, first.options, exchanging)
    yield watcher, first, twin
    with suppress(IllegalMoveError):
        for moment in deal:
            move = CARD.sub(lambda card: places.get(card[0], card[0]), moment.move)
            step = game.apply(twin, move, exchanging)
            if learnt_from(game.key, Moment(twin, move, step), watcher) != learnt_from(game.key, moment, watcher):
                return
            yield watcher, moment.step.state, (twin := step.state)


def leaks(game, size):
    """For each pair of different states that a watcher should not tell apart, whether they can."""
    random = Random(size)
    return [
        everything_shown(game, state, watcher) != everything_shown(game, twin, watcher)
        for shuffler, moments in sample_games(game.key, size)
        for _ in range(12)
        for watcher, state, twin in twin_states(game, shuffler, moments, random)
        if state != twin
    ]


@every_table
def test_exchanging_unseen_cards_changes_nothing_that_is_shown(key, size):
    found = leaks(GAMES[key], size)
    assert len(found) >= 20
    assert not any(found)


PLANTED = {
    "a card of the player on turn": lambda state: state.hands[state.turn or 0][:1],
    "one bit about another hand": lambda state: sum(map(rank, state.hands[state.turn or 0])) % 2,
    "the cards as first dealt": lambda state: state.dealt,
}


@every_game
@pytest.mark.parametrize("secret", PLANTED.values(), ids=PLANTED)
def test_a_planted_leak_is_caught(key, secret):
    game = GAMES[key]

    class Leaky(type(game.play)):
        def view(self, state, seat):
            return replace(super().view(state, seat), options={**state.options, "leak": secret(state)})

    assert any(leaks(replace(game, play=Leaky()), game.seats[0]))
