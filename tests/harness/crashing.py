"""A night of play under a bot that keeps crashing: tables and each kind of event at once, then an audit."""

import asyncio
import logging
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from unittest.mock import patch

from bot.events.club.event import LOOK_SECONDS
from bot.events.daily import days
from bot.store import servers
from bot.tables.deadlines import DAY
from tests.events.tournaments.evening import Evening
from tests.harness import audit
from tests.harness.messages import buttons, table_id_on, text, with_id
from tests.harness.mortal import run_mortal
from tests.harness.parties import ChallengeParty, DailyParty, GroupParty, TableParty, TournamentParty
from tests.harness.waiting import FallsShortError

SEATED, THREADS, STALLED, ERRORS = (
    "rounds seated or called other than once",
    "threads doubled",
    "stalls",
    "errors logged",
)
TRESPASSES = "requests made without the right"
FAULTS = (*audit.FAULTS, SEATED, THREADS, STALLED, ERRORS, TRESPASSES)
LONGEST_FUSE = 400  # points that a life may pass in safety, so that play goes on
SPARED_EVERY = 10  # lives
STALL_SECONDS = 300
LONG_OUTAGE_SECONDS, LONG_OUTAGES = 16 * 60, 0.02  # which outlast every token and nonce
DUSK_SECONDS = 18 * 3600
AFTERWARDS = ("rematch:", "record:", "ranking:", "secret:", "today", "dailyrecord:", "seasonof:")  # stay live


def crash_night(seed, games, points, most_crashes):
    """Returns its `Audit`. Each of `games` has a table, and the first a tournament and a group DM too."""
    return run_mortal(lambda world: Night(world, points, most_crashes).play(games), seed)


class Night(logging.Handler):
    def __init__(self, world, points, most_crashes):
        super().__init__(logging.ERROR)
        self.world, self.random, self.points, self.audit = world, world.random, points, audit.Audit()
        self._most_crashes, self._fuse, world.is_fatal = most_crashes, 0, self._is_fatal
        self._parties, self._awaited = [], {}
        self._posts = defaultdict(set)  # of those that there must be one of

    def emit(self, record):
        if not self.world.life.ended.is_set():
            self.audit.faults[ERRORS].append(self.format(record))

    async def play(self, games):
        world = self.world
        await world.wait(self.random.randrange(28) * DAY + DUSK_SECONDS)  # the daily deal's game goes by the day
        guild, note = world.guild(), world._note
        world._note = lambda message: (note(message), self._note(message))
        daily = DailyParty(await world.room(2, guild), self.audit)
        tournament = TournamentParty(await world.room(self.random.randint(4, 9), guild), self.audit, games[0])
        await Evening(tournament.room).appoint_host()  # so that the season has a champion
        self._parties = [daily, tournament, *[await TableParty.gathered(world, guild, self.audit, g) for g in games]]
        self._parties.append(ChallengeParty(await world.room(2, guild), self.audit, "ranter"))
        self._parties.append(GroupParty(await world.group(2), self.audit, games[0], timer=0))
        with patch.object(logging.root, "handlers", [self]):
            lives = asyncio.create_task(self._live_and_die())
            playing = asyncio.create_task(self._play_out(daily))
            done, _ = await asyncio.wait((lives, playing), return_when=asyncio.FIRST_COMPLETED)
            try:
                done.pop().result()
            except FallsShortError as error:
                self.audit.faults[STALLED].append(str(error))
            finally:
                for task in (lives, playing):
                    task.cancel()
                await asyncio.wait((lives, playing))
                await world.stop()
        self._compare(tournament)
        return self.audit

    async def _play_out(self, daily):
        world, day = self.world, days.day_at(self.world.now)
        while not (world.is_up.is_set() and world.backend.find_command("play", None, type=1)):
            await world.wait(1)
        with closing(sqlite3.connect(world.database)) as db, db:
            servers.set_event_channel(db, daily.room.guild.id, "daily", daily.room.channel.id)
            servers.set_event_channel(db, daily.room.guild.id, "club", daily.room.channel.id)
        await asyncio.gather(*(party.play(STALL_SECONDS) for party in self._parties))
        season_ends = max(days.closing_time(day), int(world.now) + 2 * LOOK_SECONDS)
        world.query("UPDATE seasons SET ends = ?", season_ends)
        await world.wait(days.closing_time(day) - world.now)
        await self._patiently(lambda: daily.room.newest_with("dailyrecord:"), "the day's results were not posted")
        await world.wait(season_ends - world.now)
        await self._patiently(lambda: daily.room.newest_with("seasonof:"), "the season's champions were not posted")
        self.audit.seen["seasons ended"] += 1
        self._most_crashes = 0
        await world.is_up.wait()
        await world.wait(STALL_SECONDS)

    async def _patiently(self, probe, complaint):
        for _ in range(STALL_SECONDS):
            await self.world.is_up.wait()
            await self.world.wait(1)
            if probe():
                return
        raise FallsShortError(complaint)

    async def _live_and_die(self):
        while True:
            self._fuse = self.random.choice((0, self.random.randrange(LONGEST_FUSE)))
            if self.audit.seen["crashes"] % SPARED_EVERY == SPARED_EVERY - 1:
                # Or the next restart could mend a stall before it was noticed.
                self._awaited = {party: party.steps for party in self._parties}
            await asyncio.shield(self.world.start())
            is_long = self.random.random() < LONG_OUTAGES
            await self.world.wait(LONG_OUTAGE_SECONDS if is_long else self.random.uniform(0.1, 5))

    def _is_fatal(self, point):
        self.points.seen[point] += 1
        self._fuse -= 1
        if self.audit.seen["crashes"] >= self._most_crashes:
            return False
        is_spared = any(party.steps == steps and not party.is_done for party, steps in self._awaited.items())
        if self.points.hit[point] and (
            is_spared or self._fuse >= 0 or self.random.random() >= self.points.chance(point)
        ):
            return False
        self.points.hit[point] += 1
        self.audit.seen["crashes"] += 1
        return True

    def _note(self, message):
        """As each is written, since a double might be deleted again."""
        channel = self.world.backend.channels[message.channel_id]
        if message.is_ephemeral or not (channel.guild_id or channel.id in self.world.rooms):
            return
        if button := with_id(message, ("record:", "rematch:")):
            results = self.audit.results[int(table_id_on(button))]
            if not (results and channel.id in self.world.outside.installers):  # a follow-up cannot be looked for
                results.add(message.id)
        elif message.ping_user_ids and (button := with_id(message, "rank:")):
            self._posts[SEATED, message.channel_id, button["custom_id"]].add(message.id)
        elif button := with_id(message, "seasonof:"):
            self._posts[audit.RESULTS, button["custom_id"]].add(message.id)
        elif with_id(message, "dailyrecord:") or (with_id(message, "ranking:") and "🏆" in text(message)):
            self._posts[audit.RESULTS, message.channel_id].add(message.id)

    def _compare(self, tournament):
        world, faults = self.world, self.audit.faults
        with closing(sqlite3.connect(world.database)) as db:
            self.audit.compare(db)
        for (fault, *post), ids in self._posts.items():
            faults[fault] += [post] * (len(ids) - 1)
        faults[audit.UNFINISHED] += world.query("SELECT id FROM tournaments WHERE snapshot IS NOT NULL OR NOT placed")
        played = dict(world.query("SELECT user_id, count(*) FROM results GROUP BY 1"))
        faults[SEATED] += [
            player.name for player in tournament.room.players if played.get(player.id) != tournament.rounds
        ]
        names = Counter(thread.channel.name for thread in tournament.room.threads)
        faults[THREADS] += [name for name, times in names.items() if times > 1]
        faults[TRESPASSES] += world.outside.trespasses
        editable = (each for place, each in world.backend.messages.items() if place not in world.outside.installers)
        shown = [message for channel in editable for message in channel.values()]
        faults[audit.LIVE] += [
            text(message)
            for message in shown
            if buttons(message) and not message.is_ephemeral and not with_id(message, AFTERWARDS)
        ]
