"""The demo's clock shows today, and the bot's timers do not hold up a tap."""

import time

from bot.cli.demo.world import open_world
from bot.tables.timing.clock import Timer


async def test_an_action_does_not_wait_for_a_timer_which_fires_in_its_own_time():
    began = time.time()
    async with open_world() as world:
        clock, fired = world.bot.tables.clock, []
        assert clock.now() >= began - 1

        async def job(subject):
            await world.bot.tables.database.commit([clock.clear("test", subject)])
            fired.append(subject)

        async def on_interaction(interaction):
            await clock.schedule("test", 7, Timer(clock.now() + 60, elastic=False))

        clock.jobs["test"], world.bot.on_interaction = job, on_interaction
        await world.visit().slash("ttr rules", {})
        await world.rest()
        assert not fired
        await world.env.advance_time(61)
        clock.wake()
        await world.rest()
        assert fired == [7]
