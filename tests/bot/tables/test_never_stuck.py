"""Whatever its people do, in whatever order, a table is waiting for something that can happen."""

from contextlib import suppress
from random import Random

import pytest

from bot.tables.changes import absence, administration, moves, reminders
from bot.tables.denials import Denied
from bot.tables.draft import Alarm
from bot.tables.manager import Tables
from bot.tables.model import DAY, DEADLINES, HOUR, Home, Options, Pace, Remedy, Status
from bot.tables.orders import CollectForPlan, FollowPlan, TakeColors
from bot.tables.retention import Retention
from engine.ai import choose

USERS = range(1, 6)


def whim(chance, now):
    """One of the changes that a person can ask for, and its arguments."""
    until = chance.choice([None, now + DAY])
    return chance.choice(
        [
            (reminders.nudge,),
            (reminders.snooze, DAY),
            (lambda draft, user: absence.go_away(draft, user, until, autopilot=chance.random() < 0.5),),
            *[(absence.come_back,)] * 3,
            *[(absence.remedy, chance.randrange(4), remedy) for remedy in Remedy],
            (lambda draft, user: len(draft.table.people) > 1 and absence.leave(draft, user),),
            *[(absence.substitute, "Someone")] * 3,
            (administration.set_pace, chance.choice(list(Pace))),
            (administration.set_deadline, chance.choice(DEADLINES)),
            (administration.pause,),
            *[(administration.resume,)] * 4,
            (administration.move, Home(1, chance.randrange(1, 3), "#games")),
            (lambda draft, _: administration.lose_home(draft, 1),),
            (moves.undo, None),
        ]
    )


def check(draft):
    table, timers = draft.table, draft.timers
    if table.status is not Status.PLAYING:
        assert timers == {}
        return
    assert not table.untold
    assert Alarm.WARN.of() in timers or Alarm.SHELVE.of() in timers
    for place, seat in enumerate(table.seats):
        assert sum(seat.user_id in other.holders for other in table.seats) == (seat.user_id is not None)
        awaited = table.running and place in draft.game.public.waiting_on
        assert seat.attended or not awaited
        assert bool(seat.wait) == (awaited and seat.away_until is None) == (Alarm.REMIND.of(place) in timers)
        assert seat.away_until is None or Alarm.RETURN.of(place) in timers
        if seat.wait and table.options.deadline and len(table.people) > 1:
            assert seat.wait.overdue or Alarm.DEADLINE.of(place) in timers


@pytest.mark.parametrize("seed", range(3))
async def test_no_order_of_events_leaves_a_table_stuck(tmp_path, caplog, seed):
    chance, now = Random(seed), 1e9
    tables = Tables(tmp_path, lambda: now, Random(seed))
    await tables.open()
    try:
        await tables.start()
        options = Options("europe", "base", pace=Pace.ASYNC, deadline=HOUR)
        table = await tables.create(Home(1, 1, "#games"), 1, "Host", options, ["easy"])
        for user in (2, 3):
            await tables.join(table, user, "Guest")
        await tables.begin(table, 1)
        for _ in range(300):
            await tables.tasks.drain()
            check((await tables.store.load(table))[0])
            user, roll = chance.choice(USERS), chance.random()
            table_view = await tables.look(table, user)
            with suppress(Denied):
                if table_view.my_move and roll < 0.6:
                    await tables.act(table, user, choose("random", table_view.view, (), seed))
                elif roll < 0.06:
                    order = chance.choice([FollowPlan(2), CollectForPlan(1), TakeColors((), 1)])
                    await tables.queue(table, user, order)
                elif roll > 0.995:
                    await Retention(tables).forget(user)
                elif roll > 0.85:
                    now += chance.choice([100, 2 * HOUR, 2 * HOUR, DAY, 17 * DAY])
                    tables.clock.wake()
                else:
                    await tables.change(table, user, *whim(chance, now))
    finally:
        await tables.close()
    assert caplog.records == []
