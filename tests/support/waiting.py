"""Games that take days: starting one, letting time pass, and listening for what sounds."""

from datetime import datetime

from bot.tables.model import HOUR, MINUTE
from bot.tables.storage.outbox import Outbox
from bot.tables.timing.clock import Clock
from tests.support import simulator
from tests.support.club import Club


class Phones:
    """Everyone's phones. Each question is about what has happened since the one before."""

    def __init__(self, club):
        self._club = club
        self._read = len(club.requests.sent)

    def sent(self):
        fresh, self._read = self._club.requests.sent[self._read :], len(self._club.requests.sent)
        return fresh

    def sounded(self):
        """Who was notified, and by what, in order."""
        sounds = {player: player.sounds for player in self._club.people}
        return [
            (player, "dm" if each.channel_id == player.user.dm_channel.id else "mention")
            for each in self.sent()
            for player in sounds
            if each in sounds[player]
        ]


async def long_game(club, *seats, pace="async", **layout):
    """A rigged game at its first turn, which has been announced. Gives its people, then their phones."""
    people = await club.game_at(*seats, pace=pace, **layout)
    return *people, Phones(club)


def now(club):
    """The simulator starts at midnight UTC on Thursday 1 January 2026."""
    return club.env.backend.clock.now().timestamp()


def at(text):
    return datetime.fromisoformat(text).timestamp()


def hours_in(sounds):
    """When each sounded, in hours since the simulator started."""
    return [round((each.at - at("2026-01-01T00:00Z")) / HOUR, 2) for each in sounds]


async def draw(*players):
    """Each takes a turn of two blind cards."""
    for player in players:
        played = (await player.table_view()).public.turns_played
        answer = await player.command("draw", card="2 blind")
        assert (await player.table_view()).public.turns_played > played, answer


async def agree(*players):
    """Each agrees to what the table has been asked."""
    for player in players:
        await player.tap(await player.command("table menu"), "Agree")


def last_with(messages, text):
    found = [message for message in messages if text in message.text]
    assert found, f"no message says {text!r} among {messages}"
    return found[-1]


def skip_housekeeping(monkeypatch):
    """For tests that pass weeks, where the hourly beat and the daily backup would be most of the cost."""
    monkeypatch.setattr(
        "bot.tables.storage.backups.rotation.rotate", lambda _data_dir, now: now + 1000 * HOUR
    )
    monkeypatch.setattr("bot.tables.timing.clock._HEARTBEAT", 1000 * HOUR)


def slow_retries(monkeypatch):
    """The simulator sits out any wait under a minute, and lets simulated time pass over a longer one."""
    retry_later = Outbox.retry_later
    monkeypatch.setattr(Outbox, "retry_later", lambda self, owed, _wait: retry_later(self, owed, 2 * MINUTE))


def wind_clock_by_hand(monkeypatch):
    """For the live clock, whose timers the simulator would sit out in real time. `Club.wait` rings them."""

    def arm(clock, due):
        clock._alarm_at = due

    async def wait(club, seconds):
        end, clock = now(club) + seconds, club.bot.tables.clock
        while now(club) < end - 0.001:
            await club.env.advance_time(max(0.001, min(end, clock._alarm_at) - now(club)))
            with club.env.time_context(), simulator.as_the_bot(club.env):
                clock.wake()
            await club.env.settle()

    monkeypatch.setattr(Clock, "_arm", arm)
    monkeypatch.setattr(Club, "wait", wait)
