"""Hearts played in step with OpenSpiel's, and against a simple shooter of the moon."""

from random import Random

import pyspiel

from rules.cards import card_of
from rules.hearts import HEARTS, moon
from rules.hearts.play import ACROSS, LEFT, RIGHT, HeartsState
from rules.hearts.position import Position, bits, named
from rules.hearts.tricks import MOON, SEATS, shooter
from rules.kit.trumps import HEIGHT
from rules.options import complete
from rules.shuffle import FairShuffler
from rules.state import Deal

ACTIONS = {card: 4 * height + "CDHS".index(card[-1]) for card, height in HEIGHT.items()}


def mirror(state: HeartsState) -> pyspiel.State:
    """OpenSpiel's state at the start of the same deal."""
    house = {"jd_bonus": state.options["jack"], "qs_breaks_hearts": state.options["queen_breaks"]}
    theirs = pyspiel.load_game("hearts", house).new_initial_state()
    theirs.apply_action((0, LEFT, ACROSS, RIGHT).index(HEARTS.view(state).direction))
    for cards in zip(*state.dealt, strict=True):
        for card in cards:
            theirs.apply_action(ACTIONS[card])
    return theirs


def check_game(seed: int, index: int) -> list[Deal]:
    """Plays a game in both engines, and fails at the first difference in a turn, the legal moves or a score."""
    shuffler, random, deals = FairShuffler(str(seed), str(index)), Random(f"{seed}/{index}"), []
    chosen = {"target": 70, "passing": index % 5 > 0, "jack": index % 2 > 0, "queen_breaks": index % 3 > 0}
    state = HEARTS.play.start(SEATS, complete(HEARTS.options, chosen), shuffler)
    while state.turn is not None:
        theirs, before, greedy = mirror(state), state.scores, random.randrange(2 * SEATS)
        while not theirs.is_terminal():
            view = HEARTS.view(state, seat := theirs.current_player())
            moves = HEARTS.moves(view)
            assert sorted(ACTIONS[card_of(move)] for move in moves) == theirs.legal_actions()
            # A seat that plays its highest cards makes moons common.
            is_greedy = view.trick and seat == greedy
            move = max(moves, key=lambda move: HEIGHT[card_of(move)]) if is_greedy else random.choice(moves)
            theirs.apply_action(ACTIONS[card_of(move)])
            state = (step := HEARTS.apply(state, move, shuffler, seat)).state
        assert step.ended
        assert [new - old for new, old in zip(state.scores, before, strict=True)] == [
            MOON - r for r in theirs.returns()
        ]
        deals.append(step.ended)
    return deals


def shoots_the_moon(level: str, shuffler: FairShuffler, random: Random) -> bool:
    """Whether seat 0 does, trying for it from the pass on, against three of this level."""
    state = HEARTS.play.start(SEATS, complete(HEARTS.options, {"target": 0}), shuffler)
    while (seat := state.turn) is not None:
        view = HEARTS.view(state, seat)
        if any(view.taken[1:]):
            return False
        if seat:
            move = HEARTS.choose(view, level, random)
        else:
            choose = moon.card_to_play if view.trick else moon.card_to_pass
            move = view.move(named(choose(Position.of(view), bits(view.hand))))
        state = HEARTS.apply(state, move, shuffler, seat).state
    return shooter(state.tricks) == 0
