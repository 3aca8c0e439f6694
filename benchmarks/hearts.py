"""Hearts against OpenSpiel, and between our own levels. Run as `python -m benchmarks.hearts`."""

import argparse
import math
import statistics
import time
from dataclasses import replace
from random import Random

import pyspiel

from rules.cards import Cards, card_of
from rules.hearts import HEARTS
from rules.hearts.play import HeartsState
from rules.hearts.tricks import SEATS, in_order, shooter
from rules.kit.tricks import tricks_of
from rules.shuffle import FairShuffler, Shuffler
from tests.rules.hearts_oracle import ACTIONS, check_game, mirror

CHECKED_GAMES = 350
REDEALS = 30
SIMULATIONS = 1000
EXPLORATION = 10.0  # ISMCTS's constant, on the scale of a deal's 26 points
CARDS = {action: card for card, action in ACTIONS.items()}


def ismcts(random: Random) -> pyspiel.Bot:
    rollouts = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(31))
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(random.getrandbits(31), rollouts, EXPLORATION, SIMULATIONS, -1, most_visited)


def one_deal(shuffler: Shuffler, passing: bool) -> HeartsState:
    return HEARTS.play.start(SEATS, {"target": 0, "passing": passing, "jack": False}, shuffler)


def edge(level: str, rival: str, seed: int, index: int, times: list[float]) -> float:
    """How many fewer points a player of `level` takes, two against two, over one deal played from both sides.

    The CPU time of each real choice by `hard` is added to `times`.
    """
    edges, shuffler = [], FairShuffler(str(seed), str(index))
    for side in range(2):
        state, random = one_deal(shuffler, passing=rival != "ismcts"), Random(f"{seed}/{index}/{side}")
        theirs, searcher = mirror(state), ismcts(random)
        while not theirs.is_terminal():
            view, began = HEARTS.view(state, seat := theirs.current_player()), time.process_time()
            player = level if seat % 2 == side else rival
            move = (
                view.move(CARDS[searcher.step(theirs)]) if player == "ismcts" else HEARTS.choose(view, player, random)
            )
            if player == "hard" and len(HEARTS.moves(view)) > 1:
                times.append(time.process_time() - began)
            theirs.apply_action(ACTIONS[card_of(move)])
            state = HEARTS.apply(state, move, shuffler, seat).state
        edges.append(statistics.mean(state.scores[1 - side :: 2]) - statistics.mean(state.scores[side::2]))
    return statistics.mean(edges)


def passing_edge(level: str, rival: str, seed: int, index: int, times: list[float]) -> float:
    """What seat 0 gains on the others by passing as `level` rather than as `rival`, when all else is `normal`.

    One hand's two passes meet the same `REDEALS` deals of the other cards.
    """
    shuffler, random = FairShuffler(str(seed), str(index)), Random(f"{seed}/{index}")
    start = one_deal(shuffler, passing=True)

    def passed(player: str) -> HeartsState:
        state = start
        while 0 in state.acting:
            began = time.process_time()
            state = HEARTS.apply(state, HEARTS.choose(HEARTS.view(state, 0), player, random), shuffler, 0).state
            if player == "hard":
                times.append(time.process_time() - began)
        return state

    def lead(state: HeartsState, cards: Cards) -> float:
        state = replace(state, hands=(state.hands[0], *(in_order(cards[seat::3]) for seat in range(3))))
        while state.turn is not None:
            state = HEARTS.apply(state, HEARTS.computers.normal(HEARTS.view(state, state.turn)), shuffler).state
        return statistics.mean(state.scores[1:]) - state.scores[0]

    ours, theirs, others = passed(level), passed(rival), sum(start.hands[1:], ())
    if ours.hands == theirs.hands:
        return 0.0
    redeals = (shuffler.shuffled(others, f"redeal/{number}") for number in range(REDEALS))
    return statistics.mean(lead(ours, cards) - lead(theirs, cards) for cards in redeals)


TRIALS = {  # with the number of shuffles
    "hard-ismcts": (edge, 70),
    "hard-normal": (edge, 25),
    "normal-easy": (edge, 500),
    "pass-hard-normal": (passing_edge, 60),
    "pass-normal-easy": (passing_edge, 40),
}


def row(name: str, seed: int, scale: float) -> str:
    (measure, shuffles), times = TRIALS[name], []
    level, rival = name.split("-")[-2:]
    edges = [measure(level, rival, seed, index, times) for index in range(max(round(shuffles * scale), 2))]
    margin = 1.96 * statistics.stdev(edges) / math.sqrt(len(edges))
    cost = f"{1000 * statistics.mean(times):.0f} ms, {1000 * max(times):.0f} ms" if times else ""
    return f"| {name} | {statistics.mean(edges):.2f} ± {margin:.2f} | {len(edges)} | {cost} |"


def agreement(seed: int, scale: float) -> str:
    deals = [deal for index in range(round(CHECKED_GAMES * scale)) for deal in check_game(seed, index)]
    moons = sum(shooter(tricks_of(deal.moves)) is not None for deal in deals)
    return f"Legal moves and scores equal OpenSpiel's in {len(deals)} deals, of which {moons} were moons."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4116)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of shuffles")
    parser.add_argument("--only", nargs="+", choices=["rules", *TRIALS], default=["rules", *TRIALS])
    arguments = parser.parse_args()
    if "rules" in arguments.only:
        print(agreement(arguments.seed, arguments.scale), end="\n\n")
    print("| Trial | Points a deal better | Shuffles | `hard` move: mean, worst |\n|---|---|---|---|")
    for name in TRIALS:
        if name in arguments.only:
            print(row(name, arguments.seed, arguments.scale), flush=True)


if __name__ == "__main__":
    main()
