"""The play of Twenty-One."""

from dataclasses import replace

from rules.adding.play import AddingPlay, AddingState, take_centre
from rules.options import Options
from rules.state import leaders

_LEADERS_PACE = 1.22  # how much faster the leader scores than the average player


class TwentyOnePlay(AddingPlay):
    limit = 21

    def after_play(self, state: AddingState, seat: int) -> AddingState:
        if not any(state.hands):
            return replace(take_centre(state, "last pile", seat, seat), turn=None)
        following = (seat + 1) % len(state.hands)
        if not self.can_play(state, following):
            state = take_centre(state, "stop", following, seat)
        return replace(state, turn=following)

    def usual_moves(self, size: int, options: Options) -> int:
        return max(52 // size * size, round(int(options["target"]) * size / _LEADERS_PACE))

    def is_over(self, state: AddingState) -> bool:
        target = int(state.options["target"])
        return not target or (max(state.scores) >= target and len(leaders(state.scores)) == 1)
