"""What an organiser does to a tournament. Each handler begins by checking that they are one."""

import asyncio

import discord
from msgspec.structs import replace

from bot.chat import permissions
from bot.chat.blocks import Download, Screen
from bot.chat.handlers.access import check_can_post
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Answer, Request
from bot.chat.handlers.table.opening import with_depots
from bot.chat.handlers.tournaments.finding import (
    check_organiser,
    context_of,
    match_here,
    meant_by_organiser,
    tapped_by_organiser,
    write,
)
from bot.chat.screens.personal import doctor
from bot.chat.screens.tournaments import personal
from bot.chat.taps import Verb, language_code, number, snowflake
from bot.chat.typed import places
from bot.chat.user_text import plain
from bot.chat.wording.markup import channel
from bot.tables.changes import lobby
from bot.tournaments import changes, export
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import LONGEST_NAME, Stage, Tournament
from bot.tournaments.terms import MOST_ROUNDS, Choices, terms_of
from engine.boards.catalog import board_names

Person = discord.Member | discord.User


async def new(
    request: Request,
    name: str,
    board: str | None,
    deck: str | None,
    choices: Choices,
    language: str,
    depots: bool,
) -> Screen | None:
    """Its answer is the card itself, which the herald writes."""
    guild_id, channel_id = check_organiser(request), await _check_venue(request)
    if board and board not in board_names():
        return Screen(request.say("That board isn't installed. Choose one from the list."))
    if (name := plain(name, LONGEST_NAME)) == plain(""):
        return Screen(request.say("Give the event a name that can be seen."))
    options = replace(lobby.revised(lobby.default_options(), board=board), language=language_code(language))
    if deck:
        options = lobby.revised(options, deck=places.find_deck(options.setup.board, deck, request.language))
    options = with_depots(request, options, depots)
    terms, waiting = terms_of(options, choices), request.services.awaiting_card
    await request.reply.acknowledge_publicly()
    if waiting.setdefault((channel_id, name), request.reply) is not request.reply:
        raise Declined(Decline.NAME_TAKEN)
    try:
        await request.services.tournaments.create(guild_id, channel_id, name, terms)
    except BaseException:
        waiting.pop((channel_id, name), None)
        raise
    return None


@handles(Verb.EVENT_START, Needs.NOTHING)
async def tap_start(request: Request, event: str) -> Screen:
    return await _start(request, await tapped_by_organiser(request, event), None)


@handles(Verb.EVENT_ROUND, Needs.NOTHING)
async def tap_round(request: Request, event: str, round_number: str) -> Screen:
    tournament = await tapped_by_organiser(request, event)
    return await _start_round(request, tournament, number(round_number, MOST_ROUNDS + 1))


async def start(request: Request, event: str | None, rounds: int | None) -> Screen:
    """The event, or its next round."""
    tournament = await meant_by_organiser(request, event)
    if tournament.stage is Stage.SIGN_UP or rounds:
        return await _start(request, tournament, rounds)
    return await _start_round(request, tournament, tournament.round + 1)


async def add(request: Request, event: str | None, player: Person) -> Screen:
    tournament, say = await meant_by_organiser(request, event), request.say
    if player.bot or not isinstance(player, discord.Member):
        return Screen(say("Only a person in this server can play. Choose someone else."))
    tournament = await request.services.tournaments.add(
        tournament.id, player.id, plain(player.display_name), request.user
    )
    if tournament.stage is Stage.RUNNING and not tournament.is_league:
        return Screen(say("They're in, and play from the next round. Rounds they missed earn nothing."))
    return Screen(say("They're in, and will be called when their table opens."))


async def ask_drop(request: Request, event: str | None, player: Person) -> Screen:
    tournament = await meant_by_organiser(request, event)
    entrant = changes.droppable_entrant(tournament, player.id)
    return await write(request, tournament, personal.confirm_drop, entrant, player.id)


@handles(Verb.EVENT_DROP, Needs.NOTHING)
async def drop(request: Request, event: str, user: str) -> Screen:
    tournament = await tapped_by_organiser(request, event)
    await request.services.tournaments.change(tournament.id, changes.drop, snowflake(user), request.user)
    return Screen(request.say("They're out. `/ttr-event add` would bring them back."))


async def correct(
    request: Request,
    event: str | None,
    player: Person,
    rank: int | None,
    round_number: int | None,
    against: Person | None,
) -> Screen:
    """The game that is named, else this thread's, else the player's latest."""
    tournament = await meant_by_organiser(request, event)
    games = changes.results_of(tournament, player.id)
    if round_number:
        games = [match for match in games if match.round == round_number]
    if against:
        games = [match for match in games if tournament.entrant_of(against.id) in match.entrants]
    if not (round_number or against) and (here := await match_here(request, tournament)):
        # A table may have moved to the event's own channel, where any player can be meant.
        in_own_channel = request.interaction.channel_id == tournament.channel_id
        if not in_own_channel or tournament.entrant_of(player.id) in here.entrants:
            games = [match for match in games if match is here]
    if not games:
        raise Declined(Decline.NO_RESULT)
    which = (games[-1].round, games[-1].number)
    tournament = await request.services.tournaments.change(
        tournament.id, changes.correct, *which, player.id, rank, request.user
    )
    context, match = context_of(request, tournament), tournament.match(*which) or games[-1]
    return Screen(
        request.say("{game}: {result}", game=context.match_title(match), result=context.result(match)),
        request.say("The standings follow this. Games already paired, and ratings, stay as they are."),
    )


async def ask_cancel(request: Request, event: str | None) -> Screen:
    tournament = await meant_by_organiser(request, event)
    changes.check_open(tournament)
    return await write(request, tournament, personal.confirm_cancel)


@handles(Verb.EVENT_CANCEL, Needs.NOTHING)
async def cancel(request: Request, event: str) -> Screen:
    tournament = await tapped_by_organiser(request, event)
    await request.services.tournaments.change(tournament.id, changes.cancel, request.user)
    return Screen(request.say("{event} is cancelled.", event=context_of(request, tournament).title))


async def move(request: Request, event: str | None) -> Screen:
    tournament = await meant_by_organiser(request, event)
    await request.services.tournaments.change(tournament.id, changes.move, await _check_venue(request))
    return Screen(
        request.say(
            "The card of {event} is coming here, and so will its next tables. Games under way stay put.",
            event=context_of(request, tournament).title,
        )
    )


async def export_results(request: Request, event: str | None) -> Screen:
    tournament = await meant_by_organiser(request, event)
    return Screen(
        request.say("The standings and results of {event}.", event=context_of(request, tournament).title),
        Download("standings.csv", await asyncio.to_thread(export.standings_csv, tournament)),
        Download("games.csv", await asyncio.to_thread(export.games_csv, tournament)),
    )


async def _start(request: Request, tournament: Tournament, rounds: int | None) -> Screen:
    say = request.say
    if tournament.stage is Stage.SIGN_UP:
        if request.interaction.channel_id != tournament.channel_id:
            return Screen(
                say(
                    "Start it in {channel}, so that I can check my permissions there, or bring it here with "
                    "`/ttr-event move`.",
                    channel=channel(tournament.channel_id),
                )
            )
        await _check_venue(request)
    tournament = await request.services.tournaments.start(tournament.id, rounds)
    context = context_of(request, tournament)
    return Screen(
        say("{event} has started with {n} players.", event=context.title, n=len(tournament.entrants)),
        say("It runs itself from here.")
        if tournament.terms.automatic
        else say("When a round is over, the card has a button to start the next."),
    )


async def _start_round(request: Request, tournament: Tournament, round_number: int) -> Screen:
    await request.services.tournaments.start_round(tournament.id, round_number)
    return Screen(request.say("The round is paired, and its tables are opening."))


async def _check_venue(request: Request) -> int:
    """Gives this channel, if it can take both the card and the threads."""
    interaction = request.interaction
    if not isinstance(interaction.channel, discord.TextChannel):
        raise Answer(
            Screen(request.say("An event opens a thread for each table, so use this in a text channel."))
        )
    await check_can_post(request, new_thread=True)
    if needs := permissions.blocking(interaction):
        raise Answer(await request.write_general(doctor.doctor, needs, blocking=True))
    return interaction.channel.id
