"""The demo's clock shows today, and the bot's timers do not hold up a tap."""

import time

from bot.cli.demo.actions import Actions, Speak
from bot.cli.demo.feed import Feed
from bot.cli.demo.world import open_world
from bot.tables.timing.clock import Timer
from engine.words import catalogs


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


async def test_each_person_and_the_server_have_a_language(monkeypatch):
    monkeypatch.setattr(catalogs, "codes", lambda: ("es", "fr"))
    monkeypatch.setattr(catalogs, "source", str.encode)
    monkeypatch.setattr(catalogs, "load", lambda _: catalogs.Catalog())
    async with open_world(people=2) as world:
        actions, visit, seen = Actions(Feed(world)), world.visit(), []

        async def on_interaction(interaction):
            seen.append((interaction.locale.value, interaction.guild.preferred_locale.value[:2]))

        world.bot.on_interaction = on_interaction
        await actions.do(visit, Speak("person", "fr"))
        await actions.do(visit, Speak("server", "es"))
        for person in world.people:
            await world.visit(person.id).slash("ttr privacy", {})
    assert seen == [("fr", "es"), ("en-US", "es")]
