"""The play of Twenty-Nine."""

from dataclasses import replace

from rules.adding.play import AddingEvent, AddingPlay, AddingState, take_centre
from rules.options import Options
from rules.state import playing_order


class TwentyNinePlay(AddingPlay):
    limit = 29

    def after_play(self, state: AddingState, seat: int) -> AddingState:
        if state.total == self.limit:
            state = take_centre(state, "trick", seat, seat, (seat + 2) % 4)
        if not any(state.hands):
            return replace(state, turn=None)
        asked = playing_order(seat, 4)[: 4 if state.options["passing"] else 1]
        played, total = len(state.played), state.total
        for index, following in enumerate(asked):
            if self.can_play(state, following):
                skips = (AddingEvent(played, "skip", skipped, total) for skipped in asked[:index])
                return replace(state, turn=following, events=(*state.events, *skips))
        stuck = AddingEvent(played, "stuck", asked[0], total, cards=len(state.centre))
        return replace(state, turn=None, events=(*state.events, stuck))

    def usual_moves(self, size: int, options: Options) -> int:
        return int(options["deals"]) * (43 if options["passing"] else 36)

    def is_over(self, state: AddingState) -> bool:
        return state.number == state.options["deals"]
