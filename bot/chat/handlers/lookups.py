"""Looking at a game without changing it: board, history, rules, replay and export."""

import asyncio
from functools import partial

from bot.chat import typed
from bot.chat.delivery.boards import results_screen
from bot.chat.handlers.registry import Needs, handles
from bot.chat.screen import Screen
from bot.chat.screens import lookups
from bot.chat.screens import rules as rule_screens
from bot.chat.screens.lobby import closed_lobby
from bot.chat.taps import BadTap, Verb, number
from bot.chat.visit import Visit
from bot.tables import lobby, upkeep
from engine.catalog import board_names
from engine.gamefile import write_game_file
from engine.replay import frames
from render import replay_picture

_ANY_PAGE = 10**6


@handles(Verb.BOARD)
async def board(visit: Visit, city: str = "") -> Screen:
    scene = visit.scene
    table, sight = scene.table, scene.sight
    if table.is_over and sight.public is None:
        return closed_lobby(scene)
    if city:
        return lookups.zoomed(scene, typed.find_city(scene.public.board, city))
    if sight.result is not None:
        return await results_screen(visit.tables, scene, {})
    if sight.seat is not None and table.is_open and visit.interaction.channel_id == table.channel_id:
        await visit.change(upkeep.bring_board_down)
        return Screen("The board is back at the bottom of the channel.")
    return lookups.whole_board(scene, await visit.tables.turns(sight, scene.public.turns_played - 1))


@handles(Verb.BOARD_TEXT)
async def board_text(visit: Visit, page: str = "0") -> Screen:
    return lookups.as_text(visit.scene, number(page, _ANY_PAGE))


@handles(Verb.HISTORY)
async def history(visit: Visit, last: str = "") -> Screen:
    scene = visit.scene
    played = scene.public.turns_played
    until = min(played, max(lookups.HISTORY_PAGE, number(last, _ANY_PAGE))) if last else played
    turns = await visit.tables.turns(scene.sight, until - lookups.HISTORY_PAGE, until)
    return lookups.history(scene, turns, until)


@handles(Verb.RULES, Needs.TABLE_IF_ANY)
async def rules(visit: Visit, board: str = "", topic: str = "basics") -> Screen:
    if topic not in rule_screens.TOPICS or (board and board not in board_names()):
        raise BadTap
    sight = visit.sight
    if sight is None or board not in ("", sight.table.options.board):
        return rule_screens.rules(lobby.revised(lobby.default_options(), board=board).setup, topic)
    back = lookups.way_back(visit.scene)
    return rule_screens.rules(sight.table.options.setup, topic, sight.table.id, back[0] if back else None)


@handles(Verb.REPLAY)
async def replay(visit: Visit) -> None:
    scene, services = visit.scene, visit.services
    game = await visit.tables.game_file(scene.table.id)
    subject = (scene.table.id, scene.plates)

    async with services.replaying:
        if services.last_replay is None or services.last_replay[0] != subject:
            shown = await asyncio.to_thread(frames, game.public.setup, len(game.names), game.events)
            painting = partial(replay_picture, shown, scene.plates, game.result())
            services.last_replay = (subject, await services.composer.painters.paint(painting, urgent=False))
        picture = services.last_replay[1]
    await visit.reply.follow_up(Screen(f"The whole of {scene.title}, turn by turn.", picture=lambda: picture))


@handles(Verb.EXPORT)
async def export(visit: Visit) -> None:
    table = visit.scene.table
    data = await asyncio.to_thread(write_game_file, await visit.tables.game_file(table.id))
    text = "The game file, with every card and ticket. `ttr score` and `ttr render --replay` read it."
    await visit.reply.follow_up(Screen(text, file=(f"ttr-{table.options.board}-{table.id:x}.json", data)))
