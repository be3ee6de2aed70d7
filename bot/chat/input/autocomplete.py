"""Suggestions for typed options. They come from the same lists of legal moves as the buttons."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.chat.blocks import MAX_OPTIONS
from bot.chat.context import ScreenContext
from bot.chat.input.locate import games_in_threads
from bot.chat.purchase import SURCHARGE, Unaffordable, check_turn, purchase_of, station_key
from bot.chat.screens.turn.payment import ways_to_pay
from bot.chat.services import Services
from bot.chat.taps import BadTap
from bot.chat.typed import places
from bot.chat.typed.cards import WITHDRAW, find_cards, find_draw, find_letters, means_withdraw
from bot.chat.typed.dates import find_return
from bot.chat.typed.months import find_month, month_name, recent_months
from bot.chat.typed.orders import find_order
from bot.chat.typed.place_names import local_name
from bot.chat.typed.spelling import ASIDE, without_aside
from bot.chat.typed.unclear import Guess, Unclear
from bot.chat.typed.zones import zone_choices
from bot.chat.user_text import shorten
from bot.chat.wording.holdings import selection
from bot.chat.wording.markup import dotted
from bot.chat.wording.routes import distinct, route_kind, route_typed
from bot.tables.changes import lobby
from bot.tables.denials import Denied
from bot.tables.storage.database import StoreError
from engine import legal
from engine.ai import advice
from engine.boards.board import Route
from engine.boards.catalog import BoardError, load_board
from engine.boards.names import fold
from engine.cards import lacking
from engine.phases import SecondCard, Tunnel
from engine.refusals import Refused
from engine.words import terms

Suggestions = Iterable[tuple[str, str]]
"""What to show, and what it types. Up to any `ASIDE`, what is shown must type the same."""
Suggest = Callable[[ScreenContext, str, app_commands.Namespace], Suggestions]
Choices = list[app_commands.Choice[str]]
Callback = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]

_NOTHING_TO_SUGGEST = (Denied, Refused, Unaffordable, Unclear, BadTap, StoreError)
_MOST_GAMES_TRIED = 5
_T = TypeVar("_T")


def from_table(services: Services, suggest: Suggest) -> Callback:
    async def complete(interaction: discord.Interaction, current: str) -> Choices:
        tables, user = services.tables, interaction.user.id
        table_views = []
        with suppress(*_NOTHING_TO_SUGGEST):
            if interaction.guild_id is None:
                table_views = await tables.games_of(user)
            else:
                here = await tables.store.at_channel(interaction.channel_id or 0)
                table_views = [await tables.look(here[0], user)] if here else []
                if not any(each.seat is not None and each.table.is_open for each in table_views):
                    open_here = [each for each in table_views if each.table.is_open]
                    table_views = [*open_here, *await games_in_threads(tables, interaction)] or table_views
        language = services.languages.of_sender(interaction)
        contexts = [services.context(each, language) for each in table_views[:_MOST_GAMES_TRIED]]
        return await asyncio.to_thread(first_found, contexts, without_aside(current), interaction.namespace)

    def first_found(contexts: list[ScreenContext], current: str, options: app_commands.Namespace) -> Choices:
        """Among several the game is not known yet, and those waiting on the player come first."""
        for context in contexts:
            with suppress(*_NOTHING_TO_SUGGEST):
                if found := _choices(suggest(context, current, options)):
                    return found
        return []

    return complete


def draws(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    say, public = context.say, context.public
    slots, found = legal.drawable_slots(public), []
    if None in slots and not isinstance(public.phase, SecondCard):
        found.append((say("2 blind"), "2 blind"))
    if None in slots:
        # Translators: Draws one card from the deck.
        found.append((say("1 blind"), "blind"))
    for card in dict.fromkeys(
        card for slot, card in enumerate(public.row) if slot in slots and card is not None
    ):
        found.append((say("{card} · face up", card=terms.card_name(context.language, card)), card.word))
    return _matching(found, current, partial(find_draw, language=context.language))


def claims(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    affordable = advice.ranked_routes(context.view, context.plan)
    return _routes(context, distinct([*affordable, *(_open_routes(context) if current else ())]), current)


def open_routes(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    return _routes(context, distinct([*context.wanted_routes, *_open_routes(context)]), current)


def route_payments(context: ScreenContext, current: str, options: app_commands.Namespace) -> Suggestions:
    halves = places.find_routes(context.board, without_aside(str(options.route or "")), context.language)
    return _payments(context, [half.key for half in halves], current)


def station_payments(context: ScreenContext, current: str, options: app_commands.Namespace) -> Suggestions:
    city = places.find_city(context.board, without_aside(str(options.city or "")), context.language)
    return _payments(context, [station_key(city)], current)


def surcharges(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    check_turn(context.view, Tunnel)
    return [
        *_payments(context, [SURCHARGE], current),
        *_matching(
            [(context.say("Take my cards back"), WITHDRAW)],
            current,
            partial(means_withdraw, language=context.language),
        ),
    ]


def station_sites(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    tips = [tip.city for tip in context.plan.stations] if context.plan else []
    sites = sorted(legal.station_sites(context.view), key=lambda city: (city not in tips, fold(city)))
    return among_cities(context, sites, current)


def cities(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    return among_cities(context, sorted(context.board.cities, key=fold), current)


def among_cities(context: ScreenContext, offered: list[str], current: str) -> Suggestions:
    """Each by the name on the map, and then by the person's own for it."""
    for city in places.search_cities(context.board, offered, current, context.language):
        name = local_name(context.language, city)
        yield f"{city}{ASIDE}{name}" if name else city, city


def keeps(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    view = context.view
    meant = _readings(current, lambda text: find_letters(text, len(view.offer), context.language))
    for chosen in legal.ticket_choices(view):
        if chosen in meant or fold(selection(chosen)).startswith(fold(current)):
            names = ", ".join(view.offer[index].name for index in chosen)
            yield f"{selection(chosen)}{ASIDE}{names}", selection(chosen)


def takes(context: ScreenContext, current: str, _: app_commands.Namespace) -> Suggestions:
    say, found = context.say, []
    if context.table.options.planner:
        # Translators: In these suggestions, the words before the dot must be understood when typed.
        found.append((say("follow · draw for my plan and claim its routes"), "follow"))
        found.append((say("plan · what my plan needs"), "plan"))
    found.append((say("blind · from the deck"), "blind"))
    kinds = context.board.card_kinds
    for card in kinds:
        found.append((say("{card} · when face up", card=terms.card_name(context.language, card)), card.word))
    found.append((say("nothing · cancel my queue"), "nothing"))
    if matching := _matching(found, current, partial(find_order, language=context.language)):
        return matching
    named = [
        [card for card in kinds if cards[card]]
        for cards, _ in _readings(current, partial(find_cards, language=context.language))
    ]
    return [
        (
            ", ".join(terms.card_name(context.language, card) for card in colors),
            ", ".join(c.word for c in colors),
        )
        for colors in named
        if colors
    ]


def decks(services: Services) -> Callback:
    async def complete(interaction: discord.Interaction, current: str) -> Choices:
        say = services.languages.of_sender(interaction).say
        with suppress(BoardError, StoreError):
            last = await services.tables.store.last_options(interaction.channel_id or 0)
            board = load_board(interaction.namespace.board or (last or lobby.default_options()).board)
            found = [
                (f"{say(deck.title)}{ASIDE}{say(deck.description)}", name)
                for name, deck in board.decks.items()
            ]
            return _choices(_matching(found, current))
        return []

    return complete


def zones(services: Services) -> Callback:
    async def complete(interaction: discord.Interaction, current: str) -> Choices:
        language, found = services.languages.of_sender(interaction), []
        for zone, name in await asyncio.to_thread(zone_choices, without_aside(current), language):
            shown = zone.replace("_", " ")
            found.append((shown if fold(shown).endswith(fold(name)) else f"{shown}{ASIDE}{name}", zone))
        return _choices(found)

    return complete


def months(services: Services) -> Callback:
    async def complete(interaction: discord.Interaction, current: str) -> Choices:
        language = services.languages.of_sender(interaction)
        now = services.tables.clock.now()
        shown = [(month_name(language, month), f"{month:%Y-%m}") for month in recent_months(now, 24)]
        return _choices(_matching(shown, current, lambda text: find_month(language, text, now)))

    return complete


def dates(services: Services) -> Callback:
    async def complete(interaction: discord.Interaction, current: str) -> Choices:
        person = await services.tables.people.get(interaction.user.id)
        now, language = services.tables.clock.now(), services.languages.of_sender(interaction)
        today = datetime.fromtimestamp(now, person.tz).date()
        days = (today + timedelta(ahead) for ahead in range(1, 29))
        shown = [
            (f"{language.date(day, 'MMMMd')}{ASIDE}{language.weekday(day)}", day.isoformat()) for day in days
        ]

        def read(text: str) -> float:
            return find_return(text, now, person.tz, language)

        found = _matching(shown, current, read)
        if not found and (moments := _readings(current, read)):
            # A length of time, which ends at no day's morning and so is suggested as it was typed.
            day = language.date(datetime.fromtimestamp(moments[0], person.tz).date(), "MMMMEEEEd")
            found = [(f"{without_aside(current)}{ASIDE}{day}", without_aside(current))]
        return _choices(found)

    return complete


def _open_routes(context: ScreenContext) -> list[Route]:
    return list(context.board.routes_in(legal.open_routes(context.public, context.view.seat)))


def _routes(context: ScreenContext, routes: list[Route], current: str) -> Suggestions:
    affordable = legal.claimable(context.view)
    for route in places.search(context.board, routes, current, context.language):
        short = None if route.bit & affordable else context.say("you can't afford it yet")
        named = route_typed(context.language, context.board, route)
        yield f"{named}{ASIDE}{dotted(route_kind(context.language, route), short)}", named


def _payments(context: ScreenContext, keys: list[str], current: str) -> Suggestions:
    ways = []
    for key in keys:
        with suppress(Refused, Unaffordable):
            ways += ways_to_pay(context, purchase_of(context.view, key), 4 * MAX_OPTIONS)
    told = {terms.payment(context.language, way): way for way in ways}
    if found := _matching([(words, words) for words in told], current):
        return found
    meant = _readings(current, partial(find_cards, language=context.language))
    return [
        (words, words)
        for words, way in told.items()
        if any(not any(lacking(way, cards)) for cards, _ in meant)
    ]


def _matching(
    suggestions: Suggestions, current: str, read: Callable[[str], object] | None = None
) -> list[tuple[str, str]]:
    """Those that the command's own `read` takes `current` for, then those that it is a part of."""
    wanted, offered = fold(without_aside(current)), list(suggestions)
    found = [pair for pair in offered if any(wanted in fold(without_aside(text)) for text in pair)]
    if read is None or not (meant := _readings(current, read)):
        return found
    same = [pair for pair in offered if any(each in meant for each in _readings(pair[1], read))]
    return list(dict.fromkeys([*same, *found]))


def _readings(text: str, read: Callable[[str], _T]) -> list[_T]:
    """What the command would make of `text`, or of each guess that it would offer."""
    try:
        return [reading] if (reading := read(without_aside(text))) else []
    except Guess as guess:
        return [each for offer in guess.offers for each in _readings(offer.text, read)]
    except Unclear:
        return []


def _choices(suggestions: Suggestions) -> Choices:
    fitting = ((shown, value) for shown, value in suggestions if len(value) <= 100)
    return [
        app_commands.Choice(name=shorten(shown, 100), value=value)
        for shown, value in islice(fitting, MAX_OPTIONS)
    ]
