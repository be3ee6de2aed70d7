"""Plays a whole game, taps everything on the way, and keeps every text that anyone was shown."""

import re
from collections import defaultdict
from itertools import count
from random import Random

from bot.chat.taps import Tap, Verb
from bot.tables.changes.lobby import COMPUTER_NAMES
from bot.tables.model import DAY
from engine.boards.catalog import load_board
from engine.lesson import load_lesson
from tests.support import simulator
from tests.support.club import NAMES
from tests.support.habits import move

PUBLIC = "public"
_NOT_TAPPED = {
    *(Verb.LEAVE, Verb.VOTE, Verb.END, Verb.FORGET, Verb.LOBBY_LEAVE),
    *(Verb.SET_BOARD, Verb.START, Verb.SET_LANGUAGE),
}


def words_in(text):
    """Less Discord's tags, addresses, what was typed, and the menu of languages."""
    plain = re.sub(r"<[@#:t/][^>]*>|<https:[^>]*>|[“„«][^”“»]*[”“»]|`[^`]*`|^🌐 \w+$", " ", text)
    return set(re.findall(r"[^\W\d_]{2,}", plain.casefold()))


def read_on(message):
    yield message.content
    yield from (embed.get("description", "") for embed in message.embeds)
    for control in (each for row in message.components for each in row["components"]):
        for part in (control, *control.get("options", ())):
            yield from (part.get(field) or "" for field in ("label", "placeholder", "description"))


class Crawl:
    def __init__(self, club):
        self.club = club
        self.texts = defaultdict(set)
        """By the person who alone saw them, or `PUBLIC`."""
        club.unthrottle()

    def words(self, reader):
        """Less the names of people and places."""
        places = [*load_board("europe").places, *load_lesson().setup.board.places]
        names = words_in(" ".join([*places, *NAMES, *COMPUTER_NAMES, "user Club games UTC Cup"]))
        return {word for text in self.texts[reader] for word in words_in(text)} - names

    def look_around(self):
        env = self.club.env
        for channel in (self.club.channel, *self.club.channel.threads):
            for message in simulator.messages(env, channel.id):
                self.texts[PUBLIC].update(read_on(message))
        for person in self.club.people:
            for message in simulator.messages(env, person.user.dm_channel.id, person.id):
                self.texts[person].update(read_on(message))

    def read(self, player, answer):
        if answer and answer.private:
            self.texts[player].update(read_on(answer.stored))
        return answer

    async def explore(self, player, screen, tapped):
        """Tap each kind of control that has not been tapped yet, on `screen` and on what it leads to."""
        self.read(player, screen)
        for control in screen.buttons + screen.menus:
            tap = Tap.parse(control["custom_id"])
            if tap.verb in _NOT_TAPPED or (kind := (tap.verb, len(tap.args))) in tapped:
                continue
            tapped.add(kind)
            values = [Random(1).choice(control["options"])["value"]] if "options" in control else None
            if answer := await player.send(screen, control["custom_id"], values):
                await self.explore(player, answer, tapped)
        self.look_around()

    async def play(self, alice, bob, *, to_the_end=True):
        club, from_lobby = self.club, set()
        await club.lobby([alice], board="europe", pace="async", computers=1)
        self.read(bob, await bob.command("join"))
        await self.explore(alice, club.board, from_lobby)
        await alice.command("start")
        for turn in count():
            if not (player := await club.to_move()) or (turn > 5 and not to_the_end):
                break
            await self._take_part(turn, player, alice if player is bob else bob)
        await self.explore(bob, club.board, {(Verb.REPLAY, 0), (Verb.REVIEW, 0), (Verb.REMATCH, 0)})
        for name in (
            "board",
            "games",
            "stats",
            "leaderboard",
            "privacy",
            "forget",
            "doctor",
            "settings",
            "end",
        ):
            await self.explore(alice, await alice.command(name), {(Verb.REPLAY, 0)})
        for name in ("help", "new"):
            await self.explore(alice, await alice.command(name, dm=True), from_lobby)

    async def _take_part(self, turn, player, other):
        if turn in (0, 20):
            await self.club.wait(2 * DAY)
            for person in (player, other):
                await self.explore(person, await person.command("hand"), set())
                await person.command("table resume")
                await person.command("join")
        elif turn % 12 == 3:
            for show in ("hint", "plan"):
                self.read(player, await player.command("hand", show=show))
            self.read(player, await player.command("claim", route="paris nowhere"))
            for command, option in (("draw", "card"), ("claim", "route"), ("queue", "take")):
                self.texts[player].update(each["name"] for each in await player.suggestions(command, option))
            self.look_around()
        else:
            self.read(player, await move(player))
