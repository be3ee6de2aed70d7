"""An organiser and players press any button of an event and its games, in a pseudo-language, as days pass."""

import os
import re
from random import Random

import pytest

from bot.chat.taps import Tap, Verb
from bot.chat.wording.reasons import troubles
from bot.tables.model import DAY, HOUR
from bot.tournaments.model import Stage
from tests.support import simulator
from tests.support.blots import BLOTTED
from tests.support.club import Message
from tests.support.events import Event, seat_at_once
from tests.support.waiting import skip_housekeeping

SEEDS = range(int(os.environ.get("TTR_MAYHEM_SEEDS", "2")))
STEPS = 90
KINDS = [
    {"format": "swiss", "table_size": 2, "rounds": 3, "final": True, "automatic": False, "days": 2},
    {"format": "league", "at_once": 1, "days": 6},
    {"format": "swiss", "table_size": 3, "days": 2},
]
NAMES = {"Cup", "Player", "Organiser", "Club", "games", "UTC"}


def everything_shown(club, person):
    for channel in list(club.env.backend.messages):
        guild_id = club.env.backend.get_channel(channel).guild_id
        if guild_id or channel == person.user.dm_channel.id:
            yield from simulator.messages(club.env, channel, person.id)


async def press(club, person, chance):
    controls = [
        (message, control)
        for message in everything_shown(club, person)
        for row in message.components
        for control in row["components"]
    ]
    of_event = [each for each in controls if ":event_" in each[1]["custom_id"]]
    message, control = chance.choice(chance.choice([controls, of_event]))
    if Tap.parse(control["custom_id"]).verb not in (Verb.EVENT_CANCEL, Verb.REPLAY):
        values = [chance.choice(control["options"])["value"]] if "options" in control else None
        await person.send(Message(club.env, message), control["custom_id"], values)


async def organise(event, chance):
    who = {"player": chance.choice(event.club.people).member}
    commands = {"add": who, "drop": who, "correct": who | {"place": chance.randrange(4)}}
    name = chance.choice([*commands, "start", "export", "move", "cancel"])
    await event.command(name, **commands.get(name, {}))


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_error_no_unmarked_word_and_the_event_ends(open_club, monkeypatch, seed):
    skip_housekeeping(monkeypatch)
    seat_at_once(monkeypatch)
    monkeypatch.setattr("bot.chat.languages.language_for", lambda _: BLOTTED)
    async with open_club(seed) as club:
        club.unthrottle()
        chance, event = Random(seed), await Event.opened(club, 0, **KINDS[seed % len(KINDS)])
        for number in range(5):
            await event.command("add", player=club.person(f"Player {number}").member)
        await event.command("start")
        for _ in range(STEPS):
            roll = chance.random()
            if roll < 0.68:
                await press(club, chance.choice(club.people), chance)
            elif roll < 0.88:
                await organise(event, chance)
            elif roll < 0.94 and (games := await event.games()):
                await event.end(
                    chance.choice(list(games)), {each.id: chance.randrange(9) for each in club.people}
                )
            elif roll < 0.98:
                await club.wait(chance.choice([HOUR, 9 * HOUR]))
            else:
                await club.restart(down_for=HOUR)
                club.unthrottle()
        for _ in range(4):
            await event.command("start")
            await club.wait(2 * DAY + 1)
        tournament = await event.now()
        assert (tournament.stage, tournament.unfinished) == (Stage.FINISHED, [])
        shown = [Message(club.env, m) for person in club.people for m in everything_shown(club, person)]
    assert not any(BLOTTED.say(troubles.UNKNOWN) in each.text for each in shown)
    of_event = " ".join(f"{each.text} {each.labels}" for each in shown if "**Cup**" in each.text)
    assert set(re.findall(r"[A-Za-z]{2,}", re.sub(r"<[@#:t/][^>]*>", " ", of_event))) <= NAMES
