"""A `/ttr-event` in a club, with its organiser and its players."""

from bot.chat.delivery.tournaments import usher
from tests.support import simulator
from tests.support.tournaments import end_with


def seat_at_once(monkeypatch):
    """The simulator would sit out, in real time, the seconds between one table and the next."""
    monkeypatch.setattr(usher, "BURST", 1000)
    monkeypatch.setattr(usher, "SECONDS_IN_A_BURST", 0)


class Event:
    def __init__(self, club):
        self.club = club
        self.organiser = club.person("Organiser", manager=True)
        self.card = None
        """As it was first posted."""
        self.players = []

    @classmethod
    async def opened(cls, club, people, name="Cup", **options):
        event = cls(club)
        event.card = await event.command("new", name=name, **options)
        event.players = [club.person(f"Player {number}") for number in range(people)]
        await club.at_once(*(each.press(event.card, "Sign up") for each in event.players))
        return event

    @property
    def tournaments(self):
        return self.club.bot.services.tournaments

    @property
    def threads(self):
        return [each for each in self.club.env.backend.channels.values() if each.thread_metadata]

    async def command(self, command, *, by=None, channel=None, **options):
        member = (by or self.organiser).member
        return self.club.answer(
            await member.slash(channel or self.club.channel, f"ttr-event {command}", **options)
        )

    def show_command_to(self, player):
        """As a server's settings can, without giving them the right."""
        command_id = self.club.bot.services.composer.commands.ids["ttr-event new"]
        self.club.guild.set_command_permissions(command_id, {player.member: True})

    async def tap(self, player, label):
        return await player.tap(self.card.now(), label)

    async def start(self):
        return await self.organiser.tap(self.card, "Start")

    async def now(self):
        return await self.tournaments.store.load(
            (await self.tournaments.store.latest(self.club.guild.id))[0].id
        )

    async def games(self):
        """The users at each table under way, in turn order."""
        tournament = await self.now()
        return {
            match.table_id: [tournament.entrants[each].user_id for each in match.seated]
            for match in tournament.matches
            if match.is_under_way
        }

    async def users_at(self, number):
        tournament = await self.now()
        return [
            tournament.entrants[each].user_id for each in tournament.match(tournament.round, number).entrants
        ]

    async def end(self, table_id, scores):
        await self.as_the_bot(end_with(self.club.bot.tables, table_id, scores))

    async def as_the_bot(self, work):
        with self.club.env.time_context(), simulator.as_the_bot(self.club.env):
            outcome = await work
        await self.club.env.settle()
        return outcome
