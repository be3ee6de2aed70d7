"""Games against computers in the bot's DM."""

from collections.abc import Sequence

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Request
from bot.chat.screens.personal import solo as screens
from bot.chat.screens.personal.solo import Choices
from bot.chat.taps import BadTap, Verb, number, one_of
from bot.chat.wording.variants import needs_full_size
from bot.tables.changes import lobby
from bot.tables.model import Options
from engine.ai import LEVELS
from engine.boards.catalog import BoardError
from engine.setup import Variant

_MOST_COMPUTERS = 4


async def set_up(
    request: Request, options: Options, computers: int, level: str = "normal", note: str = ""
) -> Screen:
    rules = options.setup.board.rules
    computers = min(max(computers, rules.min_players - 1), rules.max_players - 1)
    choices = Choices(options.board, options.deck, str(computers), level, *options.variants)
    return await request.write_general(screens.setting_up, choices, note)


@handles(Verb.SOLO_SET, Needs.NOTHING)
async def change_choice(
    request: Request, board: str, deck: str, computers: str, level: str, *rest: str
) -> Screen:
    """`rest` is the variant, which older menus lack, then the field to change and its value."""
    if len(rest) not in (2, 3) or rest[-2] not in Choices._fields:
        raise BadTap
    *variant, field, value = rest
    choices = Choices(board, deck, computers, level, *variant)._replace(**{field: value})
    if choices.board != board:
        choices = choices._replace(deck="")
    options, seats, level = _read(choices)
    note = ""
    if choices.variant and not options.variants:
        note = needs_full_size(request.language, Variant(choices.variant), options.setup.board)
    return await set_up(request, options, seats, level, note)


@handles(Verb.SOLO_START, Needs.NOTHING)
async def start(
    request: Request, board: str, deck: str, computers: str, level: str, variant: str = ""
) -> Screen | None:
    options, seats, level = _read(Choices(board, deck, computers, level, variant))
    return await deal(request, options, [level] * seats)


async def deal(request: Request, options: Options, computers: Sequence[str]) -> Screen | None:
    await request.remember_language()
    table_id = await request.services.channelless.deal(request.user, request.name, options, computers)
    table_view = await request.look(table_id)
    screen = await (request.write(screens.dealt) if table_view.person.reachable_by_dm else request.panel())
    if not request.reply.in_dm:
        return screen
    # The tapped message is the last game's result, which stays.
    await request.reply.follow_up(screen)
    return None


def _read(choices: Choices) -> tuple[Options, int, str]:
    if choices.level not in LEVELS:
        raise BadTap
    try:
        options = lobby.revised(lobby.default_options(), board=choices.board, deck=choices.deck)
    except BoardError:
        raise BadTap from None
    if choices.variant and one_of(Variant, choices.variant).fits(options.setup.board):
        options = lobby.revised(options, variants=[choices.variant])
    return options, number(choices.computers, _MOST_COMPUTERS), choices.level
