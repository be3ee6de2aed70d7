"""Opens a thread for each match that is waiting, one at a time, and has its table seated there."""

import asyncio

import discord

from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, code_of, is_passing, log_fault
from bot.chat.outgoing.threads import open_thread
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.services import Services
from bot.chat.user_text import shorten
from bot.chat.wording.markup import dotted
from bot.tables.model import Home
from bot.tables.timing.clock import Timer
from bot.tournaments.declines import Declined
from bot.tournaments.model import WAIT_FOR_THREADS, Match, Subject, Tournament
from bot.tournaments.store import SEATING_JOB

SECONDS_A_PERSON = 1.0
BURST = 16
"""Each person seated is sent a DM, and Discord limits or blocks a bot that opens many of those quickly."""
SECONDS_IN_A_BURST = 0.3
"""A person. Any faster, and their pictures and requests would get in the way of other games."""
_RETRY = 75
_TITLE_BLOCKED = 200001


class Usher:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._tournaments = services.tournaments
        self._clock = services.tables.clock
        self._clock.jobs[SEATING_JOB] = self._run
        self._busy_until = 0.0
        """In uptime: when everyone seated so far, in any server, would have been at the steady rate."""
        self._not_before = 0.0

    async def _run(self, tournament_id: int) -> None:
        try:
            tournament = await self._tournaments.store.load(tournament_id)
            match = next((each for each in tournament.matches if each.is_waiting), None)
            if match is None:
                async with self._tournaments.noting(tournament_id):
                    return
            if wait := self._wait_for_turn(len(match.entrants)) or await self._open(tournament, match):
                await self._clock.schedule(SEATING_JOB, tournament_id, Timer(self._clock.now() + wait))
        except Declined:
            await self._tournaments.store.set_aside(tournament_id)

    def _wait_for_turn(self, people: int) -> float:
        now = self._clock.uptime
        busy_until = max(now, self._busy_until) + people * SECONDS_A_PERSON
        if (wait := max(busy_until - BURST * SECONDS_A_PERSON, self._not_before) - now) > 0.01:
            return wait
        self._busy_until, self._not_before = busy_until, now + people * SECONDS_IN_A_BURST
        return 0

    async def _open(self, tournament: Tournament, match: Match) -> float:
        """Gives the seconds to wait if it must be tried again."""
        home = None
        try:
            home = await self._thread(tournament, match)
        except DISCORD_FAULTS as fault:
            log_fault(f"A thread of event {tournament.id:x} was not opened", fault)
            if await self._worth_waiting(tournament.id, fault):
                return _RETRY
        await self._tournaments.seat(tournament.id, match.round, match.number, home)
        return 0

    async def _thread(self, tournament: Tournament, match: Match) -> Home | None:
        """A thread is asked for only once that is on record, so one whose answer was lost is found again."""
        language = await self._services.languages.of_table(tournament.guild_id, tournament.terms.options)
        client, context = self._services.client, EventContext(tournament, language)
        channel = client.get_channel(tournament.channel_id) or await asyncio.wait_for(
            client.fetch_channel(tournament.channel_id), PATIENCE
        )
        if not isinstance(channel, discord.TextChannel):
            return None
        bare = context.match_title(match)
        name = shorten(dotted(bare, tournament.name), 100)
        thread = await self._unused_thread(channel, (name, bare)) if match.thread_asked else None
        if thread is None:
            async with self._tournaments.noting(tournament.id) as latest:
                (latest.match(match.round, match.number) or match).thread_asked = True
            try:
                thread = await open_thread(client, channel, name)
            except discord.HTTPException as fault:
                if code_of(fault) != _TITLE_BLOCKED:
                    raise
                thread = await open_thread(client, channel, bare)
        return Home(tournament.guild_id, thread.id, name, channel.id)

    async def _unused_thread(
        self, channel: discord.TextChannel, names: tuple[str, ...]
    ) -> discord.Thread | None:
        me = self._services.client.user
        for thread in await asyncio.wait_for(channel.guild.active_threads(), PATIENCE):
            ours = me and (thread.parent_id, thread.owner_id) == (channel.id, me.id) and thread.name in names
            if ours and await self._services.tables.store.at_channel(thread.id) is None:
                return thread
        return None

    async def _worth_waiting(self, tournament_id: int, fault: Exception) -> bool:
        """A rate limit passes, and an organiser can mend a permission. But a round cannot wait for ever."""
        async with self._tournaments.noting(tournament_id) as tournament:
            if tournament.stuck_since is None:
                tournament.stuck_since = self._clock.uptime
                if not is_passing(fault):
                    tournament.owe(Subject.NO_THREADS)
            return self._clock.uptime < tournament.stuck_since + WAIT_FOR_THREADS
