"""Looking at a game without changing it: board, history, rules, replay and export."""

import asyncio
from functools import partial

from bot.chat.blocks import Download, Image, Screen
from bot.chat.gather import results_screen
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Request
from bot.chat.screens.learning.guide import learn_button
from bot.chat.screens.table import lookups
from bot.chat.screens.table import rules as rule_screens
from bot.chat.screens.table.lobby import closed_lobby
from bot.chat.screens.table.results import which_finished
from bot.chat.taps import BadTap, Verb, number
from bot.chat.typed import places
from bot.chat.wording.rules import TOPICS
from bot.tables.changes import administration, lobby
from bot.tables.denials import Denial, Denied
from engine.boards.board import name_in
from engine.boards.catalog import board_names
from engine.gamefile.writer import GameFile, write_game_file
from engine.replay import frames
from render import replay_picture

_ANY_PAGE = 10**6


@handles(Verb.BOARD)
async def board(request: Request, city: str = "") -> Screen:
    context = request.context
    table, table_view = context.table, context.table_view
    if table.is_over and table_view.public is None:
        return await request.write(closed_lobby)
    if city:
        return await request.write(
            lookups.zoomed, places.find_city(context.public.board, city, request.language)
        )
    if table_view.result is not None:
        return await results_screen(request.tables, context, {})
    if table_view.seat is not None and table.is_open and request.interaction.channel_id == table.channel_id:
        await request.change(administration.bring_board_down)
        return Screen(request.say("The board is back at the bottom of the channel."))
    return await request.write(
        lookups.whole_board, await request.tables.turns(table_view, context.public.turns_played - 1)
    )


@handles(Verb.BOARD_TEXT)
async def board_text(request: Request, page: str = "0", city: str = "") -> Screen:
    only = places.find_city(request.context.board, city, request.language) if city else None
    return await request.write(lookups.as_text, number(page, _ANY_PAGE), only)


@handles(Verb.HISTORY)
async def history(request: Request, last: str = "") -> Screen:
    context = request.context
    played = context.public.turns_played
    until = min(played, max(lookups.HISTORY_PAGE, number(last, _ANY_PAGE))) if last else played
    turns = await request.tables.turns(context.table_view, until - lookups.HISTORY_PAGE, until)
    return await request.write(lookups.history, turns, until)


@handles(Verb.RULES, Needs.TABLE_IF_ANY)
async def rules(request: Request, board: str = "", topic: str = "basics") -> Screen:
    table_view = request.table_view
    played = name_in(table_view.table.options.board) if table_view else ""
    if topic not in TOPICS or board not in ("", played, *board_names()):
        raise BadTap
    if table_view is None or board not in ("", played):
        setup = lobby.revised(lobby.default_options(), board=board).setup
        learn = None if table_view else learn_button(request.language)
        return await request.write_general(rule_screens.rules, setup, topic, back=learn)
    back = request.context.my_panel
    return await request.write_general(
        rule_screens.rules, table_view.table.options.setup, topic, table_view.table.id, back
    )


@handles(Verb.REPLAY)
async def replay(request: Request) -> None:
    context, services = request.context, request.services
    game = await _game_file(request)
    subject = (context.table.id, context.plates, context.language)

    async with services.replaying:
        if services.last_replay is None or services.last_replay[0] != subject:
            shown = await asyncio.to_thread(frames, game.public.setup, len(game.names), game.events)
            painting = partial(
                replay_picture, shown, context.plates, game.result(), language=context.language
            )
            services.last_replay = (subject, await services.composer.painters.paint(painting, urgent=False))
        picture = services.last_replay[1]
    await request.reply.follow_up(
        Screen(
            request.say("The whole of {game}, turn by turn.", game=context.title),
            which_finished(context),
            Image(lambda: picture),
        )
    )


@handles(Verb.EXPORT)
async def export(request: Request) -> None:
    table = request.context.table
    data = await asyncio.to_thread(write_game_file, await _game_file(request))
    text = request.say(
        "The game file, with every card and ticket. `ttr score` and `ttr render --replay` read it."
    )
    download = Download(f"ttr-{name_in(table.options.board)}-{table.id:x}.json", data)
    await request.reply.follow_up(Screen(text, which_finished(request.context), download))


async def _game_file(request: Request) -> GameFile:
    # A game file has no way to say that a player began with fewer trains.
    if request.context.table.guided:
        raise Denied(Denial.GUIDED)
    return await request.tables.game_file(request.context.table.id)
