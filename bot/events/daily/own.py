"""Pages for someone whose try is over: their result, and par's line. Both show the day's cards."""

from typing import Literal, TypeAlias

from bot.chat.screens.grid import all_voiced, grid_lines
from bot.chat.screens.layout import Colour, Panel, Screen
from bot.chat.screens.parts import Style, button, countdown
from bot.chat.screens.table import showdown_panel
from bot.chat.screens.telling import in_full, news_passages
from bot.chat.screens.voice import ChatVoice
from bot.events.daily import days
from bot.events.daily.lines import SEAT, PlayLine
from bot.events.daily.public import against_par, heading, par_score, play_button, streak_line
from bot.events.daily.service import FinishedTry, seating
from bot.tables.model import Person, Seat
from bot.tables.thinker import Mistake
from rules.cards import name
from rules.phrases import small
from rules.state import View
from rules.text import joined, layout, tr

Review: TypeAlias = Mistake | Literal["flawless", "not ready"]
_PAR = Person(0, ("Par",))  # like the computers' names, it is not translated


def result_screen(result: FinishedTry, player: Person, review: Review, *, has_board: bool) -> Screen:
    day, own, wording = result.day, result.own, result.own.game.wording
    lines = [
        small(heading(day, own.game)),
        layout("## {}", against_par(result.margin)),
        joined(" · ", (tr("You: **{result}**", result=wording.final_score(own.view, SEAT)), par_score(result.par))),
        small(tr("Par is what the hard computer scores in your seat, seeing only what you saw.")),
        "",
        *_review_lines(own, review),
        "",
        joined(" · ", (streak_line(result.streak.days), tr("Longest: {number}", number=result.streak.best))),
        small(tr("Next deal: {time}", time=countdown(days.midnight_after(day)))),
    ]
    first = [button(tr("Share"), "share", day, style=Style.GREEN), button(tr("Par's line"), "par", day, 0)]
    if has_board:
        first.append(button(tr("Standings"), "dailyboard", day))
    second = [button(tr("Fair deal"), "dailyseed", day), button(tr("Refresh"), "daily", day)]
    if review == "not ready":
        second.insert(0, button(tr("Review"), "dailyreview", day))
    panel = Panel("", lines, Colour.GOLD if result.margin >= 0 else Colour.FELT)
    return Screen(panels=[*_ending(own, player), panel], rows=[first, second])


def unfinished_screen() -> Screen:
    panel = Panel(tr("Daily deal"), [tr("This try ended unfinished, so it has no score.")], Colour.QUIET)
    return Screen(panels=[panel], rows=[[play_button()]])


def par_screen(result: FinishedTry, step: int) -> Screen:
    """A page for each of par's choices, as the hand then read, and one for the end."""
    par, game, last = result.par, result.par.game, len(result.par.choices)
    step = min(max(step, 0), last)
    if step == last:
        panels = [*_ending(par, _PAR), Panel(tr("Par's line"), [par_score(par)])]
    else:
        state, move = par.choices[step]
        scene, voice = game.scene(game.view(state, SEAT)), _voice(par, _PAR)
        lines = [
            *grid_lines(scene, voice),
            "",
            *in_full(news_passages(scene, voice)),
            *all_voiced([scene.prompt], voice),
            tr("Par: **{result}**", result=game.wording.move_name(move)),
            _own_choice(result, step),
        ]
        panels = [Panel(layout("{} · {}/{}", tr("Par's line"), step + 1, last), lines)]
    controls = [
        button(tr("Previous"), "par", result.day, step - 1, enabled=step > 0),
        button(tr("Next"), "par", result.day, step + 1, style=Style.BLUE, enabled=step < last),
        button(tr("Back"), "daily", result.day),
    ]
    return Screen(panels=panels, rows=[controls])


def _own_choice(result: FinishedTry, step: int) -> str:
    """For as long as the two lines are the same."""
    own, par = ([choice.move for choice in line.choices[: step + 1]] for line in (result.own, result.par))
    if own == par:
        return small(tr("You made the same move."))
    if own[:step] == par[:step]:
        return tr("Your line parts from it here: {move}", move=result.own.game.wording.move_name(own[step]))
    return ""


def _review_lines(own: PlayLine, review: Review) -> list[str]:
    if not isinstance(review, Mistake):
        return [tr("The hard computer finds nothing clearly better.")] if review == "flawless" else []
    wording, advice = own.game.wording, review.advice
    made, best = wording.move_name(review.made), wording.move_name(advice.best)
    return [
        layout("**{}** {}", tr("What cost you most:"), wording.situation(review.view)),
        _held(review.view),
        joined(" ", (tr("You chose: {made}. Better was: **{best}**.", made=made, best=best), advice.reason)),
    ]


def _held(view: View) -> str:
    return small(tr("You held {cards}", cards=" ".join(map(name, view.hand))))


def _ending(line: PlayLine, player: Person) -> list[Panel]:
    scene = line.game.scene(line.game.view(line.state))
    return [showdown_panel(scene, _voice(line, player))] if scene.showdown else []


def _voice(line: PlayLine, player: Person) -> ChatVoice:
    return ChatVoice.of([Seat(person) for person in seating(line.game, player)])
