"""A second reading of the rules, sharing no code with the engine: replays a record and objects to any breach."""

from collections.abc import Iterator
from typing import Any

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = {rank + suit for rank in RANKS for suit in "SHDC"}
SIXTEEN_PACK = {card for card in PACK if card[0] not in "68"} | {"8D"}
Json = dict[str, Any]


class ObjectionError(AssertionError):
    pass


def expect(holds: object, objection: str) -> None:
    if not holds:
        raise ObjectionError(objection)


def rank(card: str) -> int:
    return RANKS.index(card[:-1]) + 1


def count(card: str) -> int:
    return rank(card) if rank(card) <= 10 else 1


def points(card: str) -> int:
    return min(rank(card), 10)


class Deal:
    def __init__(self, record: Json, deal: Json, pack: set[str]) -> None:
        self.options = record["options"]
        self.kinds = [seat["player"] for seat in record["seats"]]
        self.size = len(self.kinds)
        self.hands = [list(hand) for hand in deal["hands"]]
        self.order = [(deal["dealer"] + 1 + step) % self.size for step in range(self.size)]
        self.moves: Iterator[Json] = iter(deal["moves"])
        dealt = [card for hand in self.hands for card in hand]
        expect(len(set(dealt)) == len(dealt) and set(dealt) <= pack, f"impossible deal {self.hands}")
        self.undealt = pack - set(dealt)

    def take(self, seat: int, legal: list[str], easy: list[str]) -> Json:
        move = next(self.moves, None)
        expect(move and move["seat"] == seat, f"seat {seat} should move, the record has {move}")
        expect(move["move"] in legal, f"{move} is not among {legal}")
        expect(self.kinds[seat] != "easy" or move["move"] in easy, f"easy plays {easy}, not {move}")
        return move

    def add_card(self, seat: int, room: int) -> int:
        """Returns the count of the card played, or 0 where the seat cannot play."""
        legal = [card for card in self.hands[seat] if count(card) <= room]
        if not legal:
            return 0
        highest = [card for card in legal if count(card) == max(map(count, legal))]
        card = self.take(seat, [f"play:{c}" for c in legal], [f"play:{c}" for c in highest])["move"][5:]
        self.hands[seat].remove(card)
        return count(card)


def ranter(deal: Deal, lives: list[int]) -> None:
    expect([len(hand) for hand in deal.hands] == [min(life, 1) for life in lives], "one card a living player")
    living = [seat for seat in deal.order if lives[seat]]
    held = {seat: deal.hands[seat][0] for seat in living}
    for seat, neighbour in zip(living, [*living[1:], None], strict=True):
        change = "draw" if neighbour is None else "swap"
        move = deal.take(seat, ["stand", change], [change if rank(held[seat]) <= 6 else "stand"])
        if move["move"] == "stand":
            continue
        offered = move["card"] if neighbour is None else held[neighbour]
        expect(neighbour is not None or offered in deal.undealt, f"{offered} was not in the pack")
        if not (deal.options["kings"] and rank(offered) == 13):
            if neighbour is not None:
                held[neighbour] = held[seat]
            held[seat] = offered
    lowest = [seat for seat in living if rank(held[seat]) == min(map(rank, held.values()))]
    losers = lowest if deal.options["ties"] == "all" else lowest[-1:]
    if any(lives[seat] > (seat in losers) for seat in living):
        for seat in losers:
            lives[seat] -= 1


def twenty_one(deal: Deal, scores: list[int]) -> None:
    expect({len(hand) for hand in deal.hands} == {52 // deal.size}, "the pack is dealt out evenly")
    total = pile = 0
    for seat in deal.order * (52 // deal.size):
        added = deal.add_card(seat, 21 - total)
        if not added:
            scores[seat - 1] += pile
            total = pile = 0
            added = deal.add_card(seat, 21)
        total, pile = total + added, pile + 1
    scores[deal.order[-1]] += pile


def twenty_nine(deal: Deal, scores: list[int]) -> None:
    expect([len(hand) for hand in deal.hands] == [13] * 4, "13 cards each")
    total = pile = stuck = 0
    seat = deal.order[0]
    while stuck < (4 if deal.options["passing"] else 1):
        added = deal.add_card(seat, 29 - total)
        stuck = 0 if added else stuck + 1
        total, pile = total + added, pile + bool(added)
        if total == 29:
            scores[seat] += pile
            scores[(seat + 2) % 4] += pile
            total = pile = 0
        seat = (seat + 1) % 4


def sixteen(deal: Deal, chips: list[int]) -> None:
    pack = set(SIXTEEN_PACK)
    for seat in deal.order:
        hand = deal.hands[seat]
        expect(len(hand) == 2 and set(hand) <= pack, f"{hand} was not in the pack")
        pack -= set(hand)
        pack |= _sixteen_turn(deal, seat, pack)
    totals = [sum(map(points, hand)) for hand in deal.hands]
    best = [seat for seat, total in enumerate(totals) if total == max((t for t in totals if t <= 16), default=0)]
    for seat, total in enumerate(totals):
        prize = deal.size * (2 if "8D" in deal.hands[seat] else 1)
        chips[seat] += prize if total == 16 else -1 if total < 16 else 16 - total
        chips[seat] += 10 // len(best) if seat in best else 0


def _sixteen_turn(deal: Deal, seat: int, pack: set[str]) -> set[str]:
    hand, waste, cap = deal.hands[seat], set(), deal.options["exchanges"] or 99
    while True:
        total = sum(map(points, hand))
        may_exchange = pack and len(hand) == 2 and len(waste) < cap and (total < 16 or (total > 16 and not waste))
        may_draw = pack and total < 16 and deal.options["draws"]
        legal = ["stand"] + ["draw"] * bool(may_draw) + [f"exchange:{card}" for card in hand if may_exchange]
        easy = ["draw"] if may_draw and total <= 11 else ["stand"]
        if total > 16 and may_exchange:
            easy = [f"exchange:{card}" for card in hand if points(card) == max(map(points, hand))]
        move = deal.take(seat, legal, easy)
        if move["move"] == "stand":
            return waste
        expect(move["card"] in pack, f"{move['card']} was not in the pack")
        pack.remove(move["card"])
        if move["move"] != "draw":
            waste.add(given := move["move"].removeprefix("exchange:"))
            hand.remove(given)
        hand.append(move["card"])


def _is_over(game: str, options: Json, scores: list[int], deals: int) -> bool:
    if game == "ranter":
        return sum(map(bool, scores)) == 1
    if game == "twenty-one":
        return not options["target"] or (max(scores) >= options["target"] and scores.count(max(scores)) == 1)
    return deals == (options["deals"] if game == "twenty-nine" else len(scores))


def referee(record: Json) -> None:
    game, options, size = record["game"], record["options"], len(record["seats"])
    play = {"ranter": ranter, "twenty-one": twenty_one, "twenty-nine": twenty_nine, "sixteen": sixteen}[game]
    scores = [options.get("lives", options.get("chips", 0))] * size
    dealer = record["deals"][0]["dealer"]
    for number, written in enumerate(record["deals"], 1):
        expect(written["dealer"] == dealer, f"deal {number}: seat {dealer} should deal")
        deal = _open(record, written)
        play(deal, scores)
        expect(next(deal.moves, None) is None, f"deal {number} has moves after its end")
        expect(written["scores"] == scores, f"deal {number} scores {scores}, not {written['scores']}")
        last = number == len(record["deals"])
        expect(_is_over(game, options, scores, number) == last, f"the game ends at the wrong deal ({number})")
        dealer = next(seat for seat in deal.order if game != "ranter" or scores[seat])
    winners = [seat for seat in range(size) if scores[seat] == max(scores)]
    expect(sorted(record["winners"]) == winners, f"the winners are {winners}, not {record['winners']}")


def _open(record: Json, written: Json) -> Deal:
    if record["game"] != "sixteen":
        return Deal(record, written, PACK)
    # A card thrown on the waste can be dealt again in the same round, so hands are checked turn by turn.
    deal = Deal(record, written | {"hands": []}, SIXTEEN_PACK)
    deal.hands = [list(hand) for hand in written["hands"]]
    return deal
