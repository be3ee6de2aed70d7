"""The `/ttr-event` commands, for organisers."""

from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, autocomplete, choices, describe, rename

from bot.chat import permissions
from bot.chat.handlers.tournaments import organisers
from bot.chat.input import autocomplete as suggest
from bot.chat.input.commands.localising import worded_choice
from bot.chat.input.commands.shared import PACES, SERVERS_LANGUAGE, Typed, board_option, language_choices
from bot.chat.input.router import Router
from bot.chat.services import Services
from bot.chat.taps import AUTOMATIC
from bot.chat.wording.times import duration
from bot.tables.model import Pace
from bot.tables.storage.database import StoreError
from bot.tournaments.model import LONGEST_NAME, Format
from bot.tournaments.terms import MOST_AT_ONCE, MOST_DAYS, MOST_ROUNDS, TURNS, Choices
from engine.words.language import mark
from engine.words.score import rank_text

_EVENT = mark("Which event, if this server has several")
_FORFEIT = 0
_FORMATS = [
    Choice(name=mark("swiss: rounds, with near equals together"), value=Format.SWISS.value),
    Choice(name=mark("league: everyone meets everyone, at tables of 2"), value=Format.LEAGUE.value),
]

Named = Range[str, 1, 100]


def build(services: Services, router: Router) -> app_commands.Group:
    group = app_commands.Group(
        name="ttr-event",
        description=mark("Run a Ticket to Ride tournament or league"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )
    _add_new(group, services, router)
    _add_running(group, router, _events(services))
    return group


def _add_new(group: app_commands.Group, services: Services, router: Router) -> None:
    @group.command(description=mark("Open sign-up for an event in this channel"))
    @rename(kind="format")
    @describe(
        name=mark("What it is called"),
        kind=mark("Swiss by default"),
        table_size=mark("Players at a table; 4 by default, and 2 in a league"),
        board=mark("The map"),
        deck=mark("Which tickets to play with"),
        pace=mark("Async by default"),
        turn=mark("Time for a turn before the computer plays it; 1 day by default, or 90 seconds live"),
        rounds=mark("Swiss: how many; by default enough for the field"),
        final=mark("Swiss: end with one table of the leaders"),
        automatic=mark("Swiss: False makes each round wait for an organiser"),
        days=mark("How long a league lasts, or each async Swiss round"),
        at_once=mark("League: games that each player has at once; 3 by default, or 1 live"),
        language=mark("For public messages and pictures"),
        depots=mark("Play with Warehouses & Depots"),
    )
    @board_option()
    @choices(kind=_FORMATS, pace=PACES, language=language_choices(SERVERS_LANGUAGE))
    @choices(
        turn=[worded_choice(partial(duration, seconds=turn), turn) for pace in Pace for turn in TURNS[pace]]
    )
    @autocomplete(deck=suggest.decks(services))
    async def new(
        interaction: Interaction,
        name: Range[str, 1, LONGEST_NAME],
        kind: str = Format.SWISS.value,
        table_size: Range[int, 2, 5] | None = None,
        board: str | None = None,
        deck: Typed | None = None,
        pace: str | None = None,
        turn: int | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        final: bool = False,
        automatic: bool = True,
        days: Range[int, 1, MOST_DAYS] | None = None,
        at_once: Range[int, 1, MOST_AT_ONCE] | None = None,
        language: str = AUTOMATIC,
        depots: bool = False,
    ) -> None:
        timing = (Pace(pace) if pace else None, turn)
        chosen = Choices(Format(kind), table_size, *timing, rounds, final, automatic, days, at_once)
        await router.run(
            interaction,
            lambda request: organisers.new(request, name, board, deck, chosen, language, depots),
            acknowledge=False,
        )


def _add_running(group: app_commands.Group, router: Router, events: suggest.Callback) -> None:
    @group.command(description=mark("Start the event, or its next round"))
    @describe(rounds=mark("Play this many rounds instead"), event=_EVENT)
    @autocomplete(event=events)
    async def start(
        interaction: Interaction, rounds: Range[int, 1, MOST_ROUNDS] | None = None, event: Named | None = None
    ) -> None:
        await router.run(interaction, lambda request: organisers.start(request, event, rounds))

    @group.command(description=mark("Add a latecomer, or bring a player back"))
    @describe(player=mark("Who"), event=_EVENT)
    @autocomplete(event=events)
    async def add(interaction: Interaction, player: discord.User, event: Named | None = None) -> None:
        await router.run(interaction, lambda request: organisers.add(request, event, player))

    @group.command(description=mark("Take a player out, forfeiting any game they are in"))
    @describe(player=mark("Who"), event=_EVENT)
    @autocomplete(event=events)
    async def drop(interaction: Interaction, player: discord.User, event: Named | None = None) -> None:
        await router.run(interaction, lambda request: organisers.ask_drop(request, event, player))

    @group.command(description=mark("Change a player's place in this thread's game, or in their latest"))
    @rename(round_number="round")
    @describe(
        player=mark("Whose result"),
        place=mark("Where they should have placed; the others move to make room"),
        round_number=mark("Their game of this round instead"),
        against=mark("Their game against this player instead"),
        event=_EVENT,
    )
    @choices(
        place=[
            *(worded_choice(partial(rank_text, rank=rank), rank) for rank in range(1, 6)),
            # Translators: A result, beside 1st to 5th.
            Choice(name=mark("forfeit"), value=_FORFEIT),
        ]
    )
    @autocomplete(event=events)
    async def correct(
        interaction: Interaction,
        player: discord.User,
        place: int,
        round_number: Range[int, 1, MOST_ROUNDS + 1] | None = None,
        against: discord.User | None = None,
        event: Named | None = None,
    ) -> None:
        rank = None if place == _FORFEIT else place
        await router.run(
            interaction,
            lambda request: organisers.correct(request, event, player, rank, round_number, against),
        )

    @group.command(description=mark("Get the standings and results as CSV files"))
    @describe(event=_EVENT)
    @autocomplete(event=events)
    async def export(interaction: Interaction, event: Named | None = None) -> None:
        await router.run(interaction, lambda request: organisers.export_results(request, event))

    @group.command(description=mark("Post the event's card here, and open its next tables here"))
    @describe(event=_EVENT)
    @autocomplete(event=events)
    async def move(interaction: Interaction, event: Named | None = None) -> None:
        await router.run(interaction, lambda request: organisers.move(request, event))

    @group.command(description=mark("Call the event off, and end its games"))
    @describe(event=_EVENT)
    @autocomplete(event=events)
    async def cancel(interaction: Interaction, event: Named | None = None) -> None:
        await router.run(interaction, lambda request: organisers.ask_cancel(request, event))


def _events(services: Services) -> suggest.Callback:
    async def complete(interaction: Interaction, current: str) -> list[Choice[str]]:
        with suppress(StoreError):
            if interaction.guild_id and permissions.manages_server(interaction):
                return [
                    Choice(name=each.name, value=f"{each.id:x}")
                    for each in await services.tournaments.store.latest(interaction.guild_id)
                    if current.casefold() in each.name.casefold()
                ]
        return []

    return complete
