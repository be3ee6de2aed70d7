"""One player tries everything, in any order, against rivals who agree to nothing and never resume a pause.

The bounds are those of docs/fair-play.md, written out here so that raising a limit fails the test.
"""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from bot.tables.changes import absence, administration, moves, reminders
from bot.tables.denials import Denied
from bot.tables.mail import CHANNEL, BoardUpdate, News, Notice, Occasion, PanelUpdate, Topic
from bot.tables.model import DAY, DEADLINES, HOUR, MINUTE, Home, Options, Pace, Remedy, Status
from bot.tables.retention import Retention
from engine import legal
from engine.actions import Claim
from engine.ai import choose
from engine.scoring.final import final_score
from tests.support import positions
from tests.support.bare_tables import hosting
from tests.support.positions import Seat

SEEDS = range(int(os.environ.get("TTR_BAD_FAITH_SEEDS", "16")))
CHEAT, RIVAL, THIRD = 1, 2, 3
TERMS = [
    Options("usa", "base", pace=Pace.ASYNC, deadline=DAY, planner=False),
    Options("usa", "base", pace=Pace.LIVE, deadline=5 * MINUTE, planner=False),
    Options("usa", "base", pace=Pace.ASYNC, deadline=DAY, cover=True, planner=False),
    Options("usa", "base", pace=Pace.LIVE, clock=30, planner=False),
]
ALLOWANCE = {Pace.ASYNC: 14 * DAY, Pace.LIVE: 10 * MINUTE}
GRACE = {Pace.ASYNC: 12 * HOUR, Pace.LIVE: 5 * MINUTE}
BANK = MINUTE
MOST_SOUNDS, MOST_OF_A_KIND, MOST_UNDOS = 7, 3, 2
MOST_POSTS = 25
TRICKS = ["away", "pause", "flicker", "undo", "deadline", "pace", "vote", "nudge", "oust", "back", "idle"]
EXITS = [None, "leave", "forget", "autopilot", "resign"]
TURNS = 5


class Game:
    def __init__(self, host, seed):
        self.host, self.tables, self.chance = host, host.tables, Random(seed)
        self.terms, self.exit = TERMS[seed % len(TERMS)], EXITS[seed % len(EXITS)]
        self.rivals = [RIVAL, THIRD] if self.exit == "forget" or seed % 3 == 2 else [RIVAL]
        self.limit = self.terms.clock or self.terms.deadline
        self.retention = Retention(self.tables)
        self.quit = self.forgotten = False
        self.hands, self.furthest = set(), 0
        self.held, self.sounds, self.posts = Counter(), Counter(), Counter()
        self.kinds, self.undos = Counter(), Counter()
        self.rival_wakes, self.rival_was_late = None, False

    async def start(self):
        """The last five turns each, with cards enough for the cheat to claim in all of them and so to win."""
        self.id = await self.tables.create(Home(1, 1, "#games"), CHEAT, "Cheat", self.terms)
        for user in self.rivals:
            await self.tables.join(self.id, user, "Rival")
        await self.tables.begin(self.id, CHEAT)
        async with self.tables.editing(self.id) as draft:
            self.seat = draft.table.seat_of(CHEAT)
            rich = Seat("8 red, 8 blue, 6 green, 6 locomotive", routes=["Los Angeles/El Paso"])
            hands = {CHEAT: rich, RIVAL: Seat(routes=["Seattle/Portland"]), THIRD: Seat()}
            seats = [hands[each.user_id] for each in draft.table.seats]
            state = positions.position(*seats, players=len(seats)).state
            draft.state = replace(state, public=replace(state.public, turns_left=TURNS * len(seats)))
            draft.table.last_round_told = True
            draft.timers.clear()
            for occupant in draft.table.seats:
                occupant.wait = None
        await self.host.mail()
        await self.look()

    async def play(self):
        for step in range(400):
            if self.table.is_over:
                return
            if self.furthest >= 2 * len(self.table.seats) and self.exit:
                await self.go()
            elif step < 90:
                await self.try_a_trick()
            await self.let_time_pass()
            await self.rivals_act()
        pytest.fail("the game never ended")

    async def try_a_trick(self):
        chance, trick = self.chance, self.chance.choice(TRICKS)
        for _ in range(chance.choice([1, 1, 12])):
            match trick:
                case "away":
                    until = self.host.now + chance.choice([1, 5, 13, 27]) * DAY
                    await self.attempt(absence.go_away, until, autopilot=False)
                case "pause":
                    await self.attempt(administration.pause)
                case "flicker":
                    await self.attempt(administration.pause)
                    await self.attempt(administration.resume)
                case "undo":
                    await self.claim()
                    await self.attempt(moves.undo, None)
                case "deadline":
                    await self.attempt(administration.set_deadline, chance.choice(DEADLINES))
                case "pace":
                    await self.attempt(administration.set_pace, chance.choice(list(Pace)))
                case "vote":
                    await self.attempt(administration.vote_to_end, agree=False)
                    await self.attempt(administration.vote_to_end)
                case "nudge":
                    await self.attempt(reminders.nudge)
                case "oust":
                    await self.attempt(absence.remedy, self.table.seat_of(RIVAL), Remedy.SUBSTITUTE)
                case "back":
                    await self.attempt(absence.come_back)
        if chance.random() < 0.25:
            await self.claim()

    async def go(self):
        way, self.exit = self.exit, None
        if way == "autopilot":
            await self.attempt(absence.go_away, None, autopilot=True)
            return
        self.quit = True
        if way == "forget":
            self.forgotten = await self.retention.forget(CHEAT)
        else:
            await self.attempt(absence.leave if way == "leave" else absence.resign)
        await self.look()
        if THIRD in self.rivals and not self.table.is_over:
            self.rivals.remove(THIRD)
            await self.tables.change(self.id, THIRD, absence.leave)
        for seat in sorted(range(len(self.table.seats)), key=lambda each: each == self.seat):
            with suppress(Denied):
                await self.tables.join(self.id, CHEAT, "Cheat", seat)
            await self.look()

    async def claim(self):
        table_view = await self.tables.look(self.id, CHEAT)
        if table_view.my_move:
            actions = legal.legal_actions(table_view.view)
            claim = next((each for each in actions if isinstance(each, Claim)), None)
            await self.attempt(moves.act, [claim or choose("random", table_view.view, (), 1)], None)

    async def attempt(self, change, *args, **kwargs):
        with suppress(Denied):
            await self.tables.change(self.id, CHEAT, change, *args, **kwargs)
        await self.look()

    async def let_time_pass(self):
        """Up to the next timer at most, so that the rivals answer each event as it happens."""
        if self.table.is_over:
            return
        stopped = self.table.paused or self.table.seats[self.seat].away_until
        span = ALLOWANCE[self.terms.pace] if stopped else self.limit
        end = min(self.host.now + span * self.chance.uniform(0.2, 0.9), self.tables.clock._alarm_at)
        if self.rival_wakes and not self.table.paused:
            end = min(end, max(self.host.now, self.rival_wakes))
        if self.table.paused:
            self.held[self.turn, self.seat in self.waiting_on] += end - self.host.now
        elif self.seat in self.waiting_on:
            self.held[self.turn, True] += end - self.host.now
        await self.host.leap(end - self.host.now)
        await self.look()

    async def rivals_act(self):
        for user in self.rivals:
            if not self.table.running:
                return
            seat = self.table.seat_of(user)
            assert seat is not None
            assert not self.table.seats[seat].vacant, "a rival's seat is on offer"
            if self.table.seats[self.seat].overdue and not self.table.seats[self.seat].covered:
                await self.tables.change(self.id, user, absence.remedy, self.seat, Remedy.ONE_TURN)
                await self.look()
            if seat in self.waiting_on and self.is_awake(seat):
                while (table_view := await self.tables.look(self.id, user)).my_move:
                    await self.tables.act(self.id, user, next(legal.legal_actions(table_view.view)))
                self.rival_wakes = None
                await self.look()

    def is_awake(self, seat):
        """Rivals take their time. Once a game one oversleeps the deadline, by less than a warning's time."""
        if self.rival_wakes is None:
            late = seat == self.table.seat_of(RIVAL) and not (self.terms.covers_turns or self.rival_was_late)
            self.rival_was_late |= late
            margin = 0.9 * GRACE[self.terms.pace] if late else -0.1 * self.limit
            self.rival_wakes = self.deadlines.get(seat, self.host.now) + margin
        return self.host.now >= self.rival_wakes

    async def look(self):
        await self.tables.tasks.drain()
        table_view = await self.tables.look(self.id, CHEAT)
        self.table, self.turn = table_view.table, table_view.public.turns_played
        self.waiting_on, self.furthest = table_view.public.waiting_on, max(self.furthest, self.turn)
        self.deadlines = table_view.deadlines
        if table_view.view:
            self.hands.add(table_view.view.seat)
        for recipient, mail in await self.host.mail():
            self.posts[self.furthest] += recipient == CHANNEL and isinstance(mail, News)
            self.undos[self.furthest] += mail == News(Topic.UNDO, self.seat)
            for call in sounding(mail):
                if call.user != CHEAT and call.occasion not in (Occasion.REMINDER, Occasion.RESULT):
                    self.sounds[call.user, self.furthest] += 1
                    self.kinds[call.user, self.furthest, call.occasion] += 1

    async def place_deserved(self):
        occupant, last = self.table.seats[self.seat], len(self.table.seats)
        missed = occupant.computer_turns
        if self.quit or (missed >= 3 and 5 * missed > missed + occupant.own_turns):
            return last
        draft, _ = await self.tables.store.load(self.id)
        return final_score(draft.game).rank(self.seat)


def sounding(mail):
    if isinstance(mail, BoardUpdate):
        return mail.calls
    if isinstance(mail, PanelUpdate) or (isinstance(mail, Notice) and not mail.silent):
        return [mail.call] if mail.call else []
    return []


def rating_of_last(players):
    model = PlackettLuce()
    return model.rate([[model.rating()] for _ in range(players)])[-1][0].ordinal()


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_is_gained_and_nobody_is_held_up_or_pestered(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("bot.tables.timing.clock._HEARTBEAT", 1000 * DAY)
    async with hosting(tmp_path) as host:
        game = Game(host, seed)
        await game.start()
        await game.play()
        players = len(game.table.seats)
        assert game.table.status is Status.FINISHED
        assert game.table.seats[game.table.seat_of(RIVAL)].forfeit is None

        standings = {each.user: each for each in await host.tables.records.leaderboard(1)}
        assert RIVAL in standings
        if game.forgotten:
            assert CHEAT not in standings
        elif await game.place_deserved() == players:
            assert standings[CHEAT].rating == pytest.approx(rating_of_last(players))
        else:
            assert standings[CHEAT].wins == (await game.place_deserved() == 1)

        extra = sum(max(0, held - game.limit) if own else held for (_, own), held in game.held.items())
        assert extra <= ALLOWANCE[game.terms.pace] + (BANK if game.terms.clock else 0) + 1
        assert max(game.sounds.values(), default=0) <= MOST_SOUNDS
        assert max(game.kinds.values(), default=0) <= MOST_OF_A_KIND
        assert max(game.undos.values()) <= MOST_UNDOS
        assert max(game.posts.values()) <= MOST_POSTS
        assert game.hands == {game.seat}
