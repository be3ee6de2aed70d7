"""A server with the real bot in it, and people to play there, so that tests read as play."""

import copy
import re
from itertools import count
from random import Random

import discord
from msgspec.structs import replace

from bot.app import create_bot
from bot.chat.permissions import INVITE
from bot.chat.throttle import Throttle
from bot.tables.timing.waits import end_wait
from tests.support import positions, simulator

NAMES = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace")


def as_code_spans(text):
    """Commands as the screens write them, before they are made tappable."""
    return re.sub(
        r"<(/[\w -]+):[0-9]+>(?: `(\w+:[^`]*)`)?", lambda m: f"`{' '.join(filter(None, m.groups()))}`", text
    )


class Message:
    """A message as it was when looked at. Its buttons can be tapped long after they have gone."""

    def __init__(self, env, stored):
        self._env = env
        self.stored = copy.copy(stored)
        vars(self.stored).update(simulator.quick_copy(vars(stored)))
        self.id = stored.id
        self.private = bool(stored.flags & simulator.EPHEMERAL)
        text = "\n".join([stored.content, *(e.get("description", "") for e in stored.embeds)]).strip()
        self.text = as_code_spans(text)
        controls = [control for row in self.stored.components for control in row["components"]]
        self.buttons = [c for c in controls if "label" in c and not c.get("disabled")]
        self.pickers = [c for c in controls if "label" not in c and "options" not in c]
        self.menus = [control for control in controls if "options" in control]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def files(self):
        return [self._env.backend.cdn.get(attachment["url"]) for attachment in self.stored.attachments]

    def now(self):
        """The same message as it is now, or None if it was deleted."""
        stored = self._env.backend.messages.get(self.stored.channel_id, {}).get(self.id)
        return stored and Message(self._env, stored)

    def button(self, label):
        """The enabled button with this label, or else the first whose label contains it."""
        found = [b for b in self.buttons if b["label"] == label] or [
            b for b in self.buttons if label in b["label"]
        ]
        assert found, f"no button {label!r} among {self.labels} on:\n{self.text}"
        return found[0]

    def option(self, wanted):
        """The menu and value of the option with this value or label, or None."""
        offered = ((menu, option) for menu in self.menus for option in menu["options"])
        return next(((m, o["value"]) for m, o in offered if wanted in (o["value"], o["label"])), None)

    def __repr__(self):
        return f"<Message {self.text!r} {self.labels}>"


class Player:
    def __init__(self, club, name, *, moderator=False, manager=False):
        self.club = club
        self.name = name
        self.user = club.env.create_user(f"user{len(club.people)}")
        powers = discord.Permissions(manage_messages=True)
        roles = [club.guild.create_role("Moderator", permissions=powers)] if moderator else []
        if manager:
            roles.append(
                club.guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
            )
        self.roles = roles
        self.member = club.guild.add_member(self.user, nick=name, roles=roles)
        self.id = self.user.id
        self.taps = 0

    def speaks(self, locale):
        """Set their Discord to this language."""
        self.club.requests.locales[self.id] = locale
        return self

    async def command(self, name, *, dm=False, channel=None, **options):
        """Run `/ttr name`, and give the answer."""
        if dm:
            result = await self.user.slash(f"ttr {name}", **options)
        else:
            result = await self.member.slash(channel or self.club.channel, f"ttr {name}", **options)
        return self.club.answer(result)

    async def admin(self, name, *, channel=None, **options):
        """Run `/ttr-admin name`, and give the answer."""
        result = await self.member.slash(channel or self.club.channel, f"ttr-admin {name}", **options)
        return self.club.answer(result)

    async def pick(self, message, placeholder, *chosen):
        """Choose people, roles or channels in the menu that Discord fills."""
        (picker,) = [each for each in message.pickers if placeholder in each["placeholder"]]
        return await self.send(message, picker["custom_id"], [str(each.id) for each in chosen])

    async def suggestions(self, name, option, typed="", *, dm=False, **filled):
        if dm:
            return await self.user.autocomplete(f"ttr {name}", option, typed, **filled)
        return await self.member.autocomplete(self.club.channel, f"ttr {name}", option, typed, **filled)

    async def tap(self, message, label):
        """Tap a button, and give the private answer, or None if there was only a public change."""
        return await self.send(message, message.button(label)["custom_id"])

    async def choose(self, message, *wanted):
        found = [message.option(each) for each in wanted]
        assert all(found), f"no option {wanted} on:\n{message.text}"
        return await self.send(message, found[0][0]["custom_id"], [value for _, value in found])

    async def send(self, message, custom_id, values=None):
        result = self._emit(message, custom_id, values)
        await self.club.env.settle()
        return self.club.answer(result)

    def press(self, message, label):
        """Tap without waiting, for `Club.at_once`."""
        return self._emit(message, message.button(label)["custom_id"])

    def _emit(self, message, custom_id, values=None):
        self.taps += 1
        return simulator.emit_tap(self.club.env, self.id, message.stored, custom_id, values)

    async def panel(self):
        return await self.tap(self.club.board, "Play")

    async def table_view(self):
        return await self.club.bot.tables.look(self.club.table_id, self.id)

    @property
    def dms(self):
        return self.club.messages(self.user.dm_channel.id)

    @property
    def sounds(self):
        """Every message so far that made this person's phone sound."""
        dm = self.user.dm_channel.id
        return [
            s for s in self.club.requests.sent if not s.silent and (s.channel_id == dm or self.id in s.pinged)
        ]

    def close_dms(self):
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.club.env.inject_error("POST", path, status=403, code=50007, times=None)


class Club:
    def __init__(self, env, requests, data_dir):
        self.env = env
        self.requests = requests
        self.data_dir = data_dir
        self.people = []
        self.table_id = None
        self.guild = env.create_guild("Club")
        self.channel = self.add_channel("games")
        self._restarts = 0

    @property
    def bot(self):
        return self.env.bot

    def add_channel(self, name, *, without=()):
        """A channel where the bot has the invite's permissions, less `without`, and no others."""
        granted = discord.Permissions(INVITE.value)
        granted.update(**dict.fromkeys(without, False))
        exactly = discord.PermissionOverwrite.from_pair(granted, ~granted)
        return self.guild.create_text_channel(name, overwrites={self.bot.user: exactly})

    def person(self, name=None, **traits):
        self.people.append(Player(self, name or NAMES[len(self.people)], **traits))
        return self.people[-1]

    def messages(self, channel_id=None):
        """What everyone can see in a channel, the table's by default."""
        return [Message(self.env, m) for m in simulator.messages(self.env, channel_id or self.channel.id)]

    @property
    def board(self):
        """The lobby, board or result: the last public message with a picture."""
        return Message(
            self.env, [m for m in simulator.messages(self.env, self.channel.id) if m.attachments][-1]
        )

    def answer(self, result):
        assert result.acknowledged, "the interaction went unanswered"
        shown = (result.followups or [result.response])[-1]
        if shown is None:
            return None
        stored = self.env.backend.get_message(shown.channel_id, shown.id)
        assert stored.content, "the interaction was left thinking"
        answer = Message(self.env, stored)
        silent = result._interaction.source_message_id == stored.id and not answer.private
        return None if silent and self.env.backend.get_channel(stored.channel_id).guild_id else answer

    async def at_once(self, *presses):
        """The answers to taps that all arrived before the bot had seen any."""
        await self.env.settle()
        return [self.answer(press) for press in presses]

    def unthrottle(self):
        """For tests that tap faster than anyone could."""
        self.bot.services.throttle = Throttle(count().__next__)

    async def lobby(self, players=2, **options):
        """Open a table with `players` seated: that many new people, or a list of them."""
        seated = [self.person() for _ in range(players)] if isinstance(players, int) else players
        await seated[0].command("new", **options)
        await self.follow()
        for player in seated[1:]:
            await player.tap(self.board, "Join")
        return seated

    async def follow(self, channel=None):
        """Turn to a channel, and its latest table if it has had one."""
        self.channel = channel or self.channel
        self.table_id, _ = await self.bot.tables.store.at_channel(self.channel.id) or (None, False)

    async def game(self, players=2, **options):
        """Start a game. Gives its people in turn order."""
        seated = await self.lobby(players, **options)
        await seated[0].tap(self.board, "Start")
        order = (await self.table_view()).table.people
        return sorted(seated, key=lambda player: order.index(player.id))

    async def game_at(self, *seats, players=None, board="usa", pace="live", depots=False, **layout):
        """Start a game and `rig` it. Gives its people in turn order."""
        seated = await self.game(players or max(2, len(seats)), board=board, pace=pace, depots=depots)
        await self.rig(*seats, **layout)
        return seated

    async def rig(self, *seats, turns_left=None, **layout):
        """Put the game at the start of seat 0's turn in `positions.position(*seats, **layout)`."""
        table = (await self.table_view()).table
        chosen = {name: getattr(table.options, name) for name in ("board", "deck", "house_rules", "variants")}
        state = positions.position(*seats, players=len(table.seats), **chosen, **layout).state
        await self.put(replace(state, public=replace(state.public, turns_left=turns_left)))

    async def put(self, state):
        """Replace the game, and let the table tell everyone as it would after a move."""
        with self.env.time_context(), simulator.as_the_bot(self.env):
            async with self.bot.tables.editing(self.table_id) as draft:
                draft.state, draft.table.untold = state, True
                draft.table.version += 1
                for place in range(len(draft.table.seats)):
                    end_wait(draft, place)
        await self.env.settle()

    async def state(self):
        """The game with all its secrets."""
        draft, _ = await self.bot.tables.store.load(self.table_id)
        return draft.state

    async def table_view(self):
        return await self.bot.tables.look(self.table_id)

    async def to_move(self):
        """A person the game is waiting for, or None."""
        table_view = await self.table_view()
        waiting = [table_view.table.seats[seat].user_id for seat in table_view.public.waiting_on]
        return next((p for p in self.people if p.id in waiting and table_view.table.running), None)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, *, down_for=0):
        """Replace the bot with a new one on the same data, after an outage if asked."""
        await self.env.settle()
        old = self.bot
        if down_for:
            with self.env.time_context():
                await old.tables.clock.stop()
            await self.wait(down_for)
        self._restarts += 1
        await self.env.restart_bot(create_bot(self.data_dir, chance=Random(f"restart {self._restarts}")))
        await release(old)


async def release(bot):
    """The simulator never closes a bot, so its database and threads are closed here."""
    await bot.services.close()
