"""The play of Twenty-One."""

from dataclasses import replace

from rules.adding.play import AddingPlay, AddingState, take_centre
from rules.state import leaders


class TwentyOnePlay(AddingPlay):
    limit = 21

    def after_play(self, state: AddingState, seat: int) -> AddingState:
        if not any(state.hands):
            return replace(take_centre(state, "last pile", seat, seat), turn=None)
        following = (seat + 1) % len(state.hands)
        if not self.can_play(state, following):
            state = take_centre(state, "stop", following, seat)
        return replace(state, turn=following)

    def is_over(self, state: AddingState) -> bool:
        target = int(state.options["target"])
        return not target or (max(state.scores) >= target and len(leaders(state.scores)) == 1)
