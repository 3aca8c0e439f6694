"""The record of a finished game: one JSON object, described in docs/fairness.md."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from rules.game import AnyGame
from rules.shuffle import FairShuffler, commitment
from rules.state import FORMALITY, Deal, State

FORMAT = 1
Record: TypeAlias = dict[str, Any]


def write(game: AnyGame, players: Sequence[str], final: State, deals: Sequence[Deal], shuffler: FairShuffler) -> Record:
    """`players` says who sat in each seat: `human`, or a computer's level."""
    return {
        "format": FORMAT,
        "game": game.key,
        "rules": game.version,
        "options": dict(final.options),
        "seats": [{"player": player} for player in players],
        "shuffle": {
            "commitment": commitment(shuffler.seed),
            "seed": shuffler.seed,
            "public_input": shuffler.public_input,
        },
        **game.play.opening(final),
        "deals": [write_deal(deal) for deal in deals],
        "winners": list(game.winners(deals)),
    }


def write_deal(deal: Deal) -> dict[str, Any]:
    moves = (played for played in deal.moves if played.move != FORMALITY)
    return {
        "dealer": deal.dealer,
        "hands": [list(hand) for hand in deal.hands],
        **dict(deal.turned),
        **{key: list(cards) for key, cards in deal.laid},
        "moves": [{"seat": seat, "move": move} | ({"card": card} if card else {}) for seat, move, card in moves],
        "scores": list(deal.scores),
    }
