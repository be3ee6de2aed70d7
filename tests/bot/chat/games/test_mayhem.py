"""Several people press any button ever posted and type any command, while time passes and the bot restarts.

The controls and commands are found by looking, so a new screen is covered as soon as it can be reached. The
`open_club` fixture fails a test on any error logged, and `Club.answer` on any interaction left unanswered.
"""

import os
from random import Random

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.chat.screens.learning import review
from bot.chat.taps import Tap, Verb
from bot.chat.wording.reasons import troubles
from bot.tables.denials import Denied
from bot.tables.model import DAY, HOUR, MINUTE, Status
from engine.actions import DrawTickets
from engine.boards.catalog import board_names, load_board
from engine.phases import TurnStart
from engine.setup import Variant
from tests.support import simulator
from tests.support.club import Message
from tests.support.habits import pick_move
from tests.support.positions import Seat
from tests.support.waiting import skip_housekeeping, wind_clock_by_hand

SEEDS = range(int(os.environ.get("TTR_MAYHEM_SEEDS", "3")))
STEPS = 350
WORDS = ["", "blind", "2 blind", "red", "all", "A", "3 days", "23-8", "paris", "@everyone", "follow", "💥"]
# These cut a game short, so they are let through only now and then.
DRASTIC = {Verb.LEAVE, Verb.VOTE, Verb.END, Verb.FORGET, Verb.LOBBY_LEAVE, Verb.SET_AWAY, Verb.PAUSE}
DRASTIC |= {Verb.ADMIN_END, Verb.ADMIN_PAUSE, Verb.ADMIN_REPLACE, Verb.SHOW_OUT, Verb.INVITE, Verb.RESIGN}
DRASTIC_COMMANDS = {"ttr away", "ttr table pause"}


class Mayhem:
    def __init__(self, club, seed):
        self.club, self.chance = club, Random(seed)
        self.people = [club.person(moderator=not number, manager=number == 3) for number in range(4)]
        self.controls = {person: {} for person in self.people}
        """Every control that each person has ever been shown, with its message, oldest first."""
        self.depots = seed % 3 == 2
        full_size = [each for each in board_names() if Variant.DEPOTS.fits(load_board(each))]
        small = [each for each in board_names() if each not in full_size]
        self.boards = (board_names(), small, full_size)[seed % 3]
        self.checked = {}
        self.verbs = set()
        self.moves = 0

    async def step(self):
        club, chance = self.club, self.chance
        person, roll = chance.choice(self.people), chance.random()
        await club.follow()
        if roll < 0.25:
            await self.get_on_with_it()
        elif roll < 0.72:
            await self.press(person)
        elif roll < 0.75:
            await self.manage()
        elif roll < 0.95:
            await self.type(person)
        elif roll < 0.99:
            # One minute would leave a live turn's call 30 seconds off, which the simulator sits out.
            await club.wait(chance.choice([2 * MINUTE, HOUR, 9 * HOUR, DAY + 1]))
        else:
            await club.restart(down_for=chance.choice([0, HOUR]))
            club.unthrottle()
        await club.follow()
        await self.check()

    async def get_on_with_it(self):
        """Opens, starts or plays the game, so that the other steps find every stage of one."""
        club, chance = self.club, self.chance
        table_view = club.table_id and await club.table_view()
        if not table_view or not table_view.table.is_open:
            pace = chance.choice(["live", "async"])
            await self.people[0].command(
                "new", board=chance.choice(self.boards), pace=pace, depots=self.depots
            )
        elif table_view.public is None:
            for person in self.people[:3]:
                await person.command("join")
            await self.people[0].command("start")
        elif player := await club.to_move():
            own = await player.table_view()
            with club.env.time_context(), simulator.as_the_bot(club.env):
                await club.bot.tables.act(club.table_id, player.id, pick_move(own))
            await club.env.settle()
            self.moves += 1
        else:
            person = chance.choice(self.people)
            await person.command("table resume")
            await person.command("join")
            await self.people[3].admin("resume")

    async def press(self, person, only=None):
        chance, shown = self.chance, list(self.controls[person].values())
        shown = [each for each in shown if only in (None, Tap.parse(each[1]["custom_id"]).verb)]
        if not shown:
            return None
        untried = [each for each in shown[-60:] if Tap.parse(each[1]["custom_id"]).verb not in self.verbs]
        message, control = chance.choice(chance.choice([shown, shown[-25:], untried or shown[-25:]]))
        verb = Tap.parse(control["custom_id"]).verb
        if message.now() is None or (verb in DRASTIC and chance.random() < 0.8):
            return None
        self.verbs.add(verb)
        values = [chance.choice(control["options"])["value"]] if "options" in control else None
        if control in message.pickers:
            values = [str(each.id) for each in chance.sample(self.people, chance.randrange(2))]
        await person.send(message, control["custom_id"], values)
        return Tap.parse(control["custom_id"])

    async def manage(self):
        """Those of `/ttr-admin` that only open a screen. Its buttons are then pressed like any other."""
        name = self.chance.choice(["tables", "tables", "move", "end", "void", "unbar", "resume"])
        await self.people[3].admin(name)

    async def type(self, person):
        chance = self.chance
        commands = [
            each for each in self.club.bot.tree.walk_commands() if isinstance(each, app_commands.Command)
        ]
        command = chance.choice([each for each in commands if each.qualified_name.startswith("ttr ")])
        if command.qualified_name in DRASTIC_COMMANDS and chance.random() < 0.6:
            return
        name, in_dm = command.qualified_name.removeprefix("ttr "), chance.random() < 0.2
        options = {}
        for option in command.parameters:
            if option.required or chance.random() < 0.5:
                options[option.display_name] = await self.value(person, name, option, in_dm)
        await person.command(name, dm=in_dm, **{key: value for key, value in options.items() if value != ""})

    async def value(self, person, name, option, in_dm):
        chance = self.chance
        if option.choices:
            return chance.choice(option.choices).value
        if option.type is Kind.boolean:
            return chance.random() < 0.3
        if option.type is Kind.integer:
            return chance.randint(option.min_value, option.max_value)
        if option.type is Kind.user:
            return chance.choice(self.people).user
        offered = await person.suggestions(name, option.display_name, dm=in_dm) if option.autocomplete else []
        return chance.choice(offered)["value"] if offered and chance.random() < 0.7 else chance.choice(WORDS)

    async def check(self):
        club = self.club
        try:
            draft, _ = await club.bot.tables.store.load(club.table_id or 0)
        except Denied:
            draft = None
        for person in self.people:
            for message in self.new_messages(person):
                assert not {troubles.BROKEN, troubles.DISCORD_FAILED} & set(message.text.splitlines())
                assert troubles.UNKNOWN not in message.text
                if draft and draft.state and not draft.table.is_over:
                    self.check_secrecy(person, message, draft)
                for control in message.buttons + message.menus + message.pickers:
                    self.controls[person][message.id, control["custom_id"]] = (message, control)
        if draft and draft.table.running:
            for seat in draft.game.public.waiting_on:
                occupant = draft.table.seats[seat]
                assert occupant.attended, "a computer has not moved"
                assert occupant.wait or occupant.away_until, "nobody is being waited for"
            assert draft.timers

    def new_messages(self, person):
        for channel in (self.club.channel.id, person.user.dm_channel.id):
            for stored in simulator.messages(self.club.env, channel, person.id):
                now = [stored.content, stored.embeds, stored.components]
                if self.checked.get((person, stored.id)) != now:
                    self.checked[person, stored.id] = simulator.quick_copy(now)
                    yield Message(self.club.env, stored)

    def check_secrecy(self, person, message, draft):
        """No rival's ticket is named. One that shares its name with a route or another ticket is no proof."""
        ids = {Tap.parse(each["custom_id"]).table for each in message.buttons + message.menus}
        if ids != {draft.table.id}:
            return
        board, shown = draft.game.public.board, f"{message.text} {message.stored.components}"
        public = not message.private and message.stored.channel_id == self.club.channel.id
        allowed, hidden = {route.name for route in board.routes}, set()
        for occupant, secrets in zip(draft.table.seats, draft.game.secrets, strict=True):
            names = {each.name for each in (*secrets.tickets, *secrets.offer) if len(each.targets) == 1}
            (allowed if person.id in occupant.holders and not public else hidden).update(names)
        assert [
            name for name in hidden - allowed if name in shown and not any(name in ok for ok in allowed)
        ] == []
        assert not (public and "**Hand**" in shown)

    async def finish(self):
        """However it was left, the game can be played on."""
        club = self.club
        await self.people[3].admin("resume")
        for person in self.people:
            await person.command("table resume")
            await person.command("join")
        if (await club.table_view()).table.status is not Status.PLAYING:
            return
        state = await club.state()
        while (await club.state()).public.turns_played < state.public.turns_played + 6:
            if (await club.table_view()).table.is_over:
                return
            assert await club.to_move(), "the game is stuck"
            await self.get_on_with_it()


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_error_no_silence_no_stuck_game_and_no_leak(open_club, monkeypatch, seed):
    skip_housekeeping(monkeypatch)
    wind_clock_by_hand(monkeypatch)
    async with open_club(seed) as club:
        club.unthrottle()
        mayhem = Mayhem(club, seed)
        for _ in range(STEPS):
            await mayhem.step()
        await mayhem.finish()
    assert len(mayhem.verbs) > 20
    assert mayhem.moves > 20
    assert Verb.SET_WAREHOUSE in mayhem.verbs or not mayhem.depots


async def test_a_leak_would_be_noticed(open_club):
    async with open_club() as club:
        mayhem = Mayhem(club, 0)
        first, _ = await club.game_at(Seat(tickets=["Miami/Boston/12"]), players=mayhem.people[:2])
        panel, (draft, _) = await first.panel(), await club.bot.tables.store.load(club.table_id)
        mayhem.check_secrecy(first, panel, draft)
        with pytest.raises(AssertionError, match="Miami"):
            mayhem.check_secrecy(mayhem.people[3], panel, draft)


async def test_every_page_of_a_review_can_be_pressed_by_anyone_in_any_order(open_club, monkeypatch):
    monkeypatch.setattr("bot.tables.reviews.manager.EFFORT", 0.2)
    skip_housekeeping(monkeypatch)
    wind_clock_by_hand(monkeypatch)
    async with open_club() as club:
        club.unthrottle()
        mayhem = Mayhem(club, 0)
        player, _ = await club.game(mayhem.people[:2], board="new_york")
        while mover := await club.to_move():
            # Taking tickets until there are none gives the review decisions to show.
            public = (await club.table_view()).public
            if mover is player and public.phase == TurnStart() and public.ticket_deck_size:
                with club.env.time_context(), simulator.as_the_bot(club.env):
                    await club.bot.tables.act(club.table_id, player.id, DrawTickets())
            await mayhem.get_on_with_it()
        await player.command("table review")
        await mayhem.check()
        pages = set()
        for step in range(40):
            if step == 20:
                await club.restart()
                club.unthrottle()
            person = mayhem.chance.choice([player, player, player, mayhem.people[2]])
            if tap := await mayhem.press(person, only=Verb.REVIEW):
                pages.add(tap.args[:1])
            await mayhem.check()
    assert pages == {(), (review.MOMENT,), (review.FACTS,), (review.TURN,)}
