"""Euchre and Oh Hell played in step with OpenSpiel's."""

from random import Random

import pyspiel

from rules.options import complete
from rules.shuffle import FairShuffler

SPOKEN = {"trump:C": "Clubs", "trump:D": "Diamonds", "trump:H": "Hearts", "trump:S": "Spades"}
FIRST_BID = 52  # OpenSpiel's action


def actions_of(theirs, moves):
    """OpenSpiel's action for each of our moves, or None for one that it does not allow."""
    legal = {theirs.action_to_string(action): action for action in theirs.legal_actions()}

    def action(move):
        verb, _, subject = move.partition(":")
        if verb == "bid":
            return FIRST_BID + int(subject)
        if verb == "trump" or not subject:
            return legal.get(SPOKEN.get(move, move.capitalize()))
        return legal.get(subject[-1] + subject[:-1].replace("10", "T"))

    return {move: action(move) for move in moves}


def mirror(game, state):
    """OpenSpiel's state at the start of the same deal."""
    size, each = len(state.dealt), len(state.dealt[0])
    if game.key == "euchre":
        name, opening, first = f"euchre(stick_the_dealer={state.options['stick']})", [state.dealer], state.dealer
    else:
        name, opening, first = f"oh_hell(players={size},num_tricks_fixed={each})", [each, state.dealer], 0
    theirs = pyspiel.load_game(name).new_initial_state()
    for action in opening:
        theirs.apply_action(action)
    rounds = zip(*state.dealt[first:], *state.dealt[:first], strict=True)
    for card in (*(card for cards in rounds for card in cards), state.starter):
        theirs.apply_action(*actions_of(theirs, [f"deal:{card}"]).values())
    return theirs


def check_game(game, size, index, **chosen):
    """Plays a game in both engines, and fails at the first difference in a turn, the legal moves or a score."""
    shuffler, random, deals = FairShuffler(game.key, str(index)), Random(index), []
    state = game.play.start(size, complete(game.options, chosen), shuffler)
    while state.turn is not None:
        theirs, before = mirror(game, state), state.scores
        while not theirs.is_terminal():
            assert state.turn == theirs.current_player()
            view = game.view(state, state.turn)
            actions = actions_of(theirs, game.moves(view))
            assert set(actions.values()) == set(theirs.legal_actions())
            move = game.choose(view, random.choice(["random", "easy", "normal"]), random)
            move = "pass" if "pass" in actions and random.random() < 0.6 else move
            theirs.apply_action(actions[move])
            state = (step := game.apply(state, move, shuffler)).state
        assert step.ended
        # In OpenSpiel's Euchre, one side loses what the other scores.
        gains = [new - old for new, old in zip(state.scores, before, strict=True)]
        assert gains == [max(gain, 0) for gain in theirs.returns()]
        deals.append(step.ended)
    return deals
