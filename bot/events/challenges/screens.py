"""A challenge's message. It is plain content, since nothing else notifies anyone."""

from bot.chat.screens.layout import Screen
from bot.chat.screens.lobby import purse_notice
from bot.chat.screens.parts import Style, button, countdown, link, mention, timer_text
from bot.chat.screens.voice import people_names
from bot.events.challenges.model import CLOSED, Challenge
from bot.tables import stakes
from rules.phrases import small
from rules.registry import GAMES
from rules.text import joined, tr, trc


def challenge_screen(challenge: Challenge) -> Screen:
    if challenge.stage == "closed":
        return Screen(CLOSED, is_plain=True)
    names, is_open = people_names([challenge.challenger, challenge.rival]), challenge.stage == "open"
    pings = [challenge.rival.id] if is_open and challenge.is_pinged else []
    heading = tr(
        "⚔️ {challenger} challenges {rival} to {game}.",
        challenger=names[challenge.challenger.id],
        rival=mention(challenge.rival.id) if pings else names[challenge.rival.id],
        game=GAMES[challenge.game_key].title,
    )
    if not is_open:
        return Screen(joined("\n", (heading, _answer(challenge))), is_plain=True)
    purses = stakes.foreseen(GAMES[challenge.game_key], {}, people=2) if challenge.has_purses else None
    lines = [
        heading,
        joined(" · ", (timer_text(challenge.timer), tr("Closes {time}", time=countdown(challenge.lapses)))),
        small(purse_notice(purses)),
        small(tr("Joining means your hand comes by DM; `/preferences` turns that off.")),
    ]
    answers = [
        button(tr("Accept"), "accept", challenge.id, style=Style.GREEN),
        button(tr("Decline"), "decline", challenge.id),
        button(trc("a challenge", "Withdraw"), "unchallenge", challenge.id),
    ]
    return Screen(joined("\n", lines), rows=[answers], pings=pings, is_plain=True)


def _answer(challenge: Challenge) -> str:
    if challenge.stage == "dealt" and challenge.table_place:
        return tr("The challenge was accepted. The table is here: {link}", link=link(challenge.table_place))
    if challenge.stage == "accepted":
        return tr("The challenge was accepted.")
    if challenge.stage == "declined":
        return tr("The challenge was declined.")
    if challenge.stage == "withdrawn":
        return tr("The challenge was withdrawn.")
    return tr("The challenge was not answered in time.")
