import warnings

from pokerkit import Automation, NoLimitTexasHoldem

from tests.rules.fairness import PACK, deals_in_order, shuffle
from tests.rules.referee import expect, follow

SHORT = {"deals": 1}
LONG = {"chips": 10000, "deals": 100}
OPTIONS = {"chips": (200, range(20, 10001)), "deals": (10, range(101))}
VARIANTS = [{"deals": 3}, {"chips": 20, "deals": 0}]
GOLDEN = 4, {"chips": 60, "deals": 4}

_BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
_AUTOMATIONS = tuple(each for each in Automation if each not in _BY_HAND)


def referee(record):
    """The betting and the pots are pokerkit's."""

    def is_over(deal, chips):
        return deal.number == deal.options["deals"] or chips.count(0) == deal.size - 1

    with warnings.catch_warnings(action="ignore"):
        follow(record, _play, is_over, record["options"]["chips"], is_in=bool)


def spelt(cards):
    return "".join(card[:-1].replace("10", "T") + card[-1].lower() for card in cards)


def pokerkit_deal(stacks, hands, number):
    """Both are from the dealer's left."""
    small = 2 * 2 ** ((number - 1) // 5)
    table = NoLimitTexasHoldem.create_state(_AUTOMATIONS, True, 0, (small, 2 * small), 2 * small, stacks, len(stacks))
    for hand in hands:
        table.deal_hole(spelt(hand))
    return table


def run_to_a_choice(table, board):
    """Whether there is one. pokerkit also asks a player who owes nothing when every rival is all in."""
    while table.status:
        with_chips = [left for left, is_in in zip(table.stacks, table.statuses, strict=True) if is_in and left]
        if table.actor_index is None:
            laid = len(table.board_cards)
            table.burn_card("??")
            table.deal_board(spelt(board[laid : max(laid + 1, 3)]))
        elif table.checking_or_calling_amount or len(with_chips) > 1:
            return True
        else:
            table.check_or_call()
    return False


def make(table, move):
    if move.startswith("raise:"):
        table.complete_bet_or_raise_to(int(move[6:]))
    elif move == "fold":
        table.fold()
    else:
        table.check_or_call()


def _play(deal, chips):
    seats, board = [seat for seat in deal.order if chips[seat]], deal.written["board"]
    expect([len(hand) for hand in deal.hands] == [2 if held else 0 for held in chips], "two cards for each player in")
    expect(len(set(board)) == len(board) and set(board) <= deal.undealt(), f"impossible board {board}")
    table = pokerkit_deal([chips[seat] for seat in seats], [deal.hands[seat] for seat in seats], deal.number)
    while run_to_a_choice(table, board):
        legal = ["call", "fold"] if table.checking_or_calling_amount else ["check"]
        if table.can_complete_bet_or_raise_to():
            least, most = (
                table.min_completion_betting_or_raising_to_amount,
                table.max_completion_betting_or_raising_to_amount,
            )
            legal += [f"raise:{amount}" for amount in range(least, most + 1)]
        make(table, deal.take(seats[table.actor_index], legal, legal[:1])["move"])
    expect(len(table.board_cards) == len(board), "the board goes as far as it was dealt")
    theirs, ours = dict(zip(seats, table.stacks, strict=True)), deal.written["scores"]
    # pokerkit joins side pots before it splits them, so the odd chips of a split may fall otherwise.
    is_split = any(sum(map(bool, getattr(done, "amounts", ()))) > 1 for done in table.operations)
    is_near = sum(ours) == sum(chips) and all(abs(ours[seat] - theirs[seat]) < len(seats) for seat in seats)
    for seat in seats:
        chips[seat] = ours[seat] if is_split and is_near else theirs[seat]


def check_shuffles(record):
    for number, deal, order in deals_in_order(record, is_in=bool):
        pack = shuffle(record, PACK, f"deal/{number}")
        for place, seat in enumerate(order):
            assert deal["hands"][seat] == [pack[place], pack[place + len(order)]]
        assert deal["board"] == pack[2 * len(order) :][: len(deal["board"])]


def cards_in(state):
    return sum(state.hands, state.pack + state.board)


def face_up(state, watcher):
    return state.board


def turned_up(state, step, watcher):
    """The board, and the hands that were not folded, if there are several."""
    if not step.ended:
        return None
    folded = {seat for seat, move, _ in step.ended.moves if move == "fold"}
    left = [hand for seat, hand in enumerate(state.hands) if hand and seat not in folded]
    return step.ended.laid, left if len(left) > 1 else None
