"""Making a move under a bot that may crash, and noting for the audit what was pressed and what was answered."""

from tests.harness.audit import PICKS, Press
from tests.harness.messages import confirm, moves, onward, picked
from tests.harness.waiting import FallsShortError

PUTS_BACK = 0.1  # the share of presses that may put a picked card back


def _picks_on(hand):
    return [button["custom_id"].split(":", 4)[4] for button in picked(hand)]


class Presser:
    """For a world that has a `random`, and an event `is_up`."""

    def __init__(self, world, audit):
        self.world, self.audit = world, audit
        self._picks = {}  # by table, person and decision

    async def move(self, player, hand):
        """Whether it was taken."""
        offered = moves(hand) if self.world.random.random() < PUTS_BACK else onward(hand)
        button, shown = self.world.random.choice(offered), self.world.photograph(hand)
        _, table_id, number, move = (custom_id := button["custom_id"]).split(":", 3)
        if button == confirm(hand):
            move = " ".join(_picks_on(hand))
        press, is_pick = Press(int(table_id), player.id, int(number), move), move.startswith(("+:", "-:"))
        if not is_pick:
            self.audit.pressed.add(press)
        for attempt in range(100):
            await self.world.is_up.wait()
            record = player.send_press(hand, custom_id, shown)
            try:
                await self.world.answered(record)
            except FallsShortError:
                self.audit.seen["presses left unanswered, and repeated"] += 1
                continue
            if (is_taken := record.response_kind == "update") and is_pick:
                self._note_pick(press, hand)
            elif is_taken:
                self.audit.answered.append(press)
                self.audit.seen[f"moves answered {'in the channel' if hand.is_ephemeral else 'by DM'}"] += 1
            else:
                self.audit.seen["repeats refused as already made" if attempt else "stale presses refused"] += 1
            return is_taken
        raise FallsShortError(f"{press} is never answered")

    def _note_pick(self, press, hand):
        """Every pick that was answered must still show when the next is, whatever crashes came between."""
        meant, (sign, move) = self._picks.setdefault(press[:3], set()), press.move.split(":", 1)
        (meant.add if sign == "+" else meant.discard)(move)
        if picked(hand) and set(_picks_on(hand)) != meant:
            self.audit.faults[PICKS].append(press)
        self.audit.seen["picks answered"] += 1
