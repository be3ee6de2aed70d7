"""The `/ttr` commands. Each hands its options to the router; the handlers do the work."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, autocomplete, choices, describe

from bot.chat.handlers import access, personal
from bot.chat.handlers.table import absence, opening
from bot.chat.input import autocomplete as suggest
from bot.chat.input import depot_suggestions
from bot.chat.input.commands.localising import worded_choice
from bot.chat.input.commands.shared import PACES, SERVERS_LANGUAGE, Typed, board_option, language_choices
from bot.chat.input.router import Router
from bot.chat.screens.learning.guide import help_screen
from bot.chat.screens.personal import privacy as privacy_screens
from bot.chat.services import Services
from bot.chat.taps import AUTOPILOT, WAIT, Verb
from bot.chat.wording.rules import TOPICS
from bot.chat.wording.times import deadline_length
from bot.tables.model import DEADLINES, Pace
from bot.tables.orders import MAX_TURNS
from engine.ai import LEVELS, PLAYERS
from engine.words.language import capital, mark, mark_as

_PAY = mark("The cards, like 3 blue + 1 locomotive. Leave it out to choose with buttons")


def build(services: Services, router: Router) -> app_commands.Group:
    ttr = app_commands.Group(
        name="ttr",
        description=mark("Play Ticket to Ride"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    _add_starting(ttr, services, router)
    _add_moves(ttr, services, router)
    _add_lookups(ttr, services, router)
    _add_table(ttr, services, router)
    _add_personal(ttr, services, router)
    return ttr


def _add_starting(ttr: app_commands.Group, services: Services, router: Router) -> None:
    @ttr.command(description=mark("Open a table in this channel, or play the computer in my DM"))
    @describe(
        board=mark("The map; this channel's last by default"),
        deck=mark("Which tickets to play with"),
        pace=mark("One sitting, or over days"),
        computers=mark("Seat this many computer players"),
        thread=mark("Open a thread for the game"),
        depots=mark("Play with Warehouses & Depots"),
    )
    @board_option()
    @choices(pace=PACES)
    @autocomplete(deck=suggest.decks(services))
    async def new(
        interaction: Interaction,
        board: str | None = None,
        deck: Typed | None = None,
        pace: str | None = None,
        computers: Range[int, 0, 4] = 0,
        thread: bool = False,
        depots: bool | None = None,
    ) -> None:
        await router.run(
            interaction,
            lambda request: opening.new(
                request, board, deck, Pace(pace) if pace else None, computers, thread, depots
            ),
            acknowledge=False,
        )

    @ttr.command(name="help", description=mark("What the game is, how to start, and a guided first game"))
    async def show_help(interaction: Interaction) -> None:
        await router.show(interaction, help_screen)

    @ttr.command(description=mark("Take a seat: in the lobby, as a substitute, or back from being away"))
    async def join(interaction: Interaction) -> None:
        await router.on_command(interaction, Verb.TYPED_JOIN)

    @ttr.command(description=mark("Deal the cards and start the game"))
    async def start(interaction: Interaction) -> None:
        await router.on_command(interaction, Verb.START)


def _add_moves(ttr: app_commands.Group, services: Services, router: Router) -> None:
    @ttr.command(description=mark("Open your panel: your map, hand, tickets and moves"))
    @describe(show=mark("Go straight to your plan or a hint"))
    @choices(
        show=[
            Choice(name=mark_as("what to show", "plan"), value=Verb.PLAN.value),
            Choice(name=mark_as("what to show", "hint"), value=Verb.HINT.value),
        ]
    )
    async def hand(interaction: Interaction, show: str | None = None) -> None:
        await router.on_command(interaction, Verb(show) if show else Verb.PLAY)

    @ttr.command(description=mark("Take a card"))
    @describe(
        card=mark("A colour from the row, blind, or 2 blind"),
        warehouse=mark("With depots: whose warehouse your draws fill from now on"),
    )
    @autocomplete(
        card=suggest.from_table(services, suggest.draws),
        warehouse=suggest.from_table(services, depot_suggestions.owners),
    )
    async def draw(
        interaction: Interaction, card: Typed | None = None, warehouse: Typed | None = None
    ) -> None:
        await router.on_command(interaction, Verb.TYPED_DRAW, card, warehouse)

    @ttr.command(description=mark("Claim a route"))
    @describe(
        route=mark("The two cities, in either order"),
        pay=_PAY,
        collect=mark("With depots: whose warehouse to take, or all, or none"),
    )
    @autocomplete(
        route=suggest.from_table(services, suggest.claims),
        pay=suggest.from_table(services, suggest.route_payments),
        collect=suggest.from_table(services, depot_suggestions.collections),
    )
    async def claim(
        interaction: Interaction,
        route: Typed | None = None,
        pay: Typed | None = None,
        collect: Typed | None = None,
    ) -> None:
        await router.on_command(interaction, Verb.TYPED_CLAIM, route, pay, collect)

    @ttr.command(description=mark("Pay a tunnel's surcharge, or take your cards back"))
    @describe(pay=mark("The extra cards, or withdraw"))
    @autocomplete(pay=suggest.from_table(services, suggest.surcharges))
    async def tunnel(interaction: Interaction, pay: Typed | None = None) -> None:
        await router.on_command(interaction, Verb.TYPED_TUNNEL, pay)

    @ttr.command(description=mark("Build a station"))
    @describe(city=mark("Where"), pay=_PAY)
    @autocomplete(
        city=suggest.from_table(services, suggest.station_sites),
        pay=suggest.from_table(services, suggest.station_payments),
    )
    async def station(interaction: Interaction, city: Typed | None = None, pay: Typed | None = None) -> None:
        await router.on_command(interaction, Verb.TYPED_STATION, city, pay)

    @ttr.command(description=mark("Draw tickets, or choose among those on offer"))
    @describe(
        keep=mark("The letters of the tickets to keep, like A C"),
        draw=mark("Draw now, without being asked again unless it is your last turn"),
    )
    @autocomplete(keep=suggest.from_table(services, suggest.keeps))
    async def tickets(interaction: Interaction, keep: Typed | None = None, draw: bool = False) -> None:
        await router.on_command(interaction, Verb.TYPED_TICKETS, keep, draw)

    @ttr.command(description=mark("Line up a move to play when your turn comes"))
    @describe(
        route=mark("Claim this when you can afford it"),
        take=mark("Colours to take from the row, or follow, plan, blind, or nothing"),
        turns=mark("Take cards for up to this many turns (3)"),
        limit=mark("For a tunnel: the most extra cards to pay"),
    )
    @autocomplete(
        route=suggest.from_table(services, suggest.open_routes),
        take=suggest.from_table(services, suggest.takes),
    )
    async def queue(
        interaction: Interaction,
        route: Typed | None = None,
        take: Typed | None = None,
        turns: Range[int, 1, MAX_TURNS] | None = None,
        limit: Range[int, 0, 3] | None = None,
    ) -> None:
        await router.on_command(interaction, Verb.TYPED_QUEUE, route, take, turns, limit)


def _add_lookups(ttr: app_commands.Group, services: Services, router: Router) -> None:
    @ttr.command(description=mark("Bring the board back down, zoom to a city, or read it as text"))
    @describe(city=mark("Zoom to this city"), text=mark("The whole board in words, for a screen reader"))
    @autocomplete(city=suggest.from_table(services, suggest.cities))
    async def board(interaction: Interaction, city: Typed | None = None, text: bool = False) -> None:
        if text:
            await router.on_command(interaction, Verb.BOARD_TEXT, 0, city)
        else:
            await router.on_command(interaction, Verb.BOARD, city)

    @ttr.command(description=mark("Every turn so far"))
    async def history(interaction: Interaction) -> None:
        await router.on_command(interaction, Verb.HISTORY)

    @ttr.command(description=mark("How to play, for this table's board"))
    @describe(topic=mark("What to explain"), board=mark("Another board than this table's"))
    @board_option()
    @choices(topic=[Choice(name=topic.title, value=key) for key, topic in TOPICS.items()])
    async def rules(interaction: Interaction, topic: str = "basics", board: str | None = None) -> None:
        await router.on_command(interaction, Verb.RULES, board, topic)

    @ttr.command(description=mark("Check my permissions in this channel"))
    async def doctor(interaction: Interaction) -> None:
        await router.run(interaction, access.diagnose)


def _add_table(ttr: app_commands.Group, services: Services, router: Router) -> None:
    @ttr.command(description=mark("Be away for a while: the game waits, or the computer plays for you"))
    @describe(
        until=mark("When you're back: a date, or 3 days"),
        mode=mark("What happens at your turn. Autopilot for over a fifth of your turns places you last"),
        all_games=mark("In every game of yours"),
    )
    @choices(
        mode=[
            Choice(name=mark("The game waits"), value=WAIT),
            Choice(name=mark("Autopilot plays"), value=AUTOPILOT),
        ]
    )
    @autocomplete(until=suggest.dates(services))
    async def away(
        interaction: Interaction, until: Typed | None = None, mode: str = "", all_games: bool = False
    ) -> None:
        if all_games:
            await router.run(interaction, lambda request: absence.away_everywhere(request, mode, until or ""))
        else:
            await router.on_command(interaction, Verb.TYPED_AWAY, mode, until)

    @ttr.command(description=mark("Give up your seat; the computer takes it"))
    async def leave(interaction: Interaction) -> None:
        await router.on_command(interaction, Verb.ASK_LEAVE)

    @ttr.command(description=mark("Vote to end the game, or end it as a moderator"))
    async def end(interaction: Interaction) -> None:
        await router.on_command(interaction, Verb.ASK_END)

    group = app_commands.Group(name="table", description=mark("Run the table"), parent=ttr)

    def add_plain(name: str, verb: Verb, description: str) -> None:
        @group.command(name=name, description=description)
        async def command(interaction: Interaction) -> None:
            await router.on_command(interaction, verb)

    add_plain("menu", Verb.MENU, mark("Everything you can do at this table"))
    add_plain("undo", Verb.UNDO, mark("Take back your claim or station, if nobody has moved since"))
    add_plain("pass", Verb.PASS, mark("Pass, when you have no move at all"))
    add_plain("nudge", Verb.NUDGE, mark("Remind whoever the table is waiting for"))
    add_plain("pause", Verb.PAUSE, mark("Stop the game and its deadlines"))
    add_plain("resume", Verb.RESUME, mark("Carry on with a paused or shelved game"))
    add_plain("resign", Verb.ASK_RESIGN, mark("Concede the game, and place last"))
    add_plain("move", Verb.MOVE_HERE, mark("Bring one of your games to this channel"))
    add_plain("rematch", Verb.REMATCH, mark("Play again with the same choices"))
    add_plain(
        "review", Verb.REVIEW, mark("See, in private, how you might have played the finished game better")
    )
    add_plain("replay", Verb.REPLAY, mark("Watch the finished game as an animation"))
    add_plain("export", Verb.EXPORT, mark("Get the finished game's file"))

    @group.command(description=mark("Place a depot"))
    @describe(city=mark("Where"))
    @autocomplete(city=suggest.from_table(services, depot_suggestions.sites))
    async def depot(interaction: Interaction, city: Typed | None = None) -> None:
        await router.on_command(interaction, Verb.TYPED_DEPOT, city)

    @group.command(description=mark("Seat a computer player in the lobby"))
    @describe(level=mark("How well it plays"))
    @choices(level=[Choice(name=PLAYERS[level].title, value=level) for level in LEVELS])
    async def computer(interaction: Interaction, level: str = "normal") -> None:
        await router.on_command(interaction, Verb.ADD_COMPUTER, level)

    @group.command(description=mark("Switch between one sitting and a long game"))
    @describe(pace=mark("The new pace"))
    @choices(pace=PACES)
    async def pace(interaction: Interaction, pace: str) -> None:
        await router.on_command(interaction, Verb.SET_PACE, pace)

    @group.command(description=mark("Set how long a turn may take"))
    @describe(length=mark("After this, the others can act for a missing player"))
    @choices(length=[_deadline_choice(each) for each in DEADLINES])
    async def deadline(interaction: Interaction, length: str) -> None:
        await router.on_command(interaction, Verb.SET_DEADLINE, length)

    @group.command(description=mark("Set the table's language"))
    @describe(language=mark("For public messages and pictures"))
    @choices(language=language_choices(SERVERS_LANGUAGE))
    async def language(interaction: Interaction, language: str) -> None:
        await router.on_command(interaction, Verb.SET_LANGUAGE, language)


def _deadline_choice(seconds: int | None) -> Choice[str]:
    return worded_choice(lambda language: capital(deadline_length(language, seconds)), str(seconds or 0))


def _add_personal(ttr: app_commands.Group, services: Services, router: Router) -> None:
    @ttr.command(description=mark("Your games, and this server's open seats and games to watch"))
    async def games(interaction: Interaction) -> None:
        await router.run(interaction, personal.games)

    @ttr.command(description=mark("Your language, time zone, quiet hours and notices"))
    @describe(
        zone=mark("A city, or an offset like UTC+2"),
        quiet=mark("When nothing should sound, like 23-8, or off"),
        notify=mark("What sounds on your turn"),
        dms=mark("Whether your panel comes by DM"),
        language=mark("For your own screens and DMs"),
    )
    @choices(
        notify=[
            Choice(name=mark_as("how to be told", "dm"), value="dm"),
            Choice(name=mark_as("how to be told", "mention"), value="mention"),
        ],
        dms=[Choice(name=mark_as("DMs", "on"), value="on"), Choice(name=mark_as("DMs", "off"), value="off")],
        language=language_choices(mark("As in Discord")),
    )
    @autocomplete(zone=suggest.zones(services))
    async def settings(
        interaction: Interaction,
        zone: Typed | None = None,
        quiet: Typed | None = None,
        notify: str | None = None,
        dms: str | None = None,
        language: str = "",
    ) -> None:
        await router.run(
            interaction,
            lambda request: personal.change_settings(
                request, zone or "", quiet or "", notify or "", dms or "", language
            ),
        )

    @ttr.command(description=mark("Games, wins, scores and head to head"))
    @describe(player=mark("Whose record; yours by default"))
    async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
        await router.run(interaction, lambda request: personal.stats(request, player))

    @ttr.command(description=mark("This server's ratings"))
    @describe(board=mark("Only games on this board"), month=mark("Only games that finished in this month"))
    @board_option()
    @autocomplete(month=suggest.months(services))
    async def leaderboard(
        interaction: Interaction, board: str | None = None, month: Typed | None = None
    ) -> None:
        await router.run(interaction, lambda request: personal.leaderboard(request, board, month))

    @ttr.command(description=mark("What the bot keeps about you"))
    async def privacy(interaction: Interaction) -> None:
        await router.show(interaction, privacy_screens.privacy)

    @ttr.command(description=mark("Delete everything stored about you"))
    async def forget(interaction: Interaction) -> None:
        await router.show(interaction, privacy_screens.confirm_forget)
