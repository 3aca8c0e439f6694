"""Crazy Eights against OpenSpiel's, which has our plain rules when a turn allows one draw. Its scores are not ours."""

from random import Random

import pyspiel
import pytest

from rules.eights import EIGHTS
from rules.state import playing_order
from tests.rules.helpers import Table, seeded

DEALS = 50  # at each size


def their_card(card):
    return card[-1] + card[:-1].replace("10", "T")


def their_move(move):
    verb, _, subject = move.partition(":")
    if verb == "play":
        return f"Play {their_card(subject)}"
    return f"Nominate suit {subject}" if subject else verb.capitalize()


def offered(theirs):
    return {theirs.action_to_string(action): action for action in theirs.legal_actions()}


def make(theirs, action):
    theirs.apply_action(offered(theirs)[action])


def dealt_like(state):
    size = len(state.hands)
    settings = {"players": size, "max_draw_cards": 1, "use_special_cards": False, "max_turns": 9999}
    theirs = pyspiel.load_game("crazy_eights", settings).new_initial_state()
    make(theirs, f"Decide Player {state.dealer} to be the dealer")
    for cards in zip(*(state.hands[seat] for seat in playing_order(state.dealer, size)), strict=True):
        for card in cards:
            make(theirs, f"Deal {their_card(card)}")
    make(theirs, f"Deal {their_card(state.starter)}")
    return theirs


@pytest.mark.parametrize("size", EIGHTS.seats)
def test_legal_moves_equal_openspiels(size):
    random, gone_out = Random(size), 0
    for number in range(DEALS):
        table = Table(EIGHTS, size, seeded(number), specials=False)
        theirs = dealt_like(table.state)
        # The two part when the pack runs out: OpenSpiel reshuffles at another moment, or lets anyone draw or pass.
        while table.state.turn is not None and table.state.pack:
            assert theirs.current_player() == table.state.turn
            assert set(offered(theirs)) == set(map(their_move, table.legal))
            move = table.choice(random.choice(["easy", "random"]), random)
            make(theirs, their_move(move))
            if card := table.play(move).step.played.card:
                make(theirs, f"Deal {their_card(card)}")
        if not all(table.state.hands):
            assert theirs.is_terminal()
            gone_out += 1
    assert gone_out > 0
