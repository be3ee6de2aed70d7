"""Writes screens straight from a position, with no Discord and no database."""

from bot.chat.blocks import Buttons, Image, Menu
from bot.chat.context import ScreenContext
from bot.chat.outgoing.layout import lay_out
from bot.chat.symbols import Symbols
from bot.tables.draft import Draft, table_view_of
from bot.tables.model import Occupant, Options, Pace, Status, Table
from engine.cards import PLAYER_COLORS
from engine.words.language import ENGLISH

NAMES = ("Alice", "Bob", "Carol", "Dave", "Erin")


def context_of(game, seat=0, *, seats=None, language=ENGLISH, pace=Pace.LIVE, planner=True, **table_fields):
    """`game` is from `positions`. A `seat` of None is an onlooker's."""
    public = game.state.public
    setup = public.setup
    options = Options(
        setup.board.key,
        setup.deck_name,
        tuple(setup.house_rules),
        pace,
        planner=planner,
        variants=tuple(setup.variants),
    )
    seats = seats or [Occupant(NAMES[n], PLAYER_COLORS[n], user_id=n + 1) for n in range(len(public.players))]
    status = Status.FINISHED if public.finished else Status.PLAYING
    table = Table(1, 10, 20, "#games", 0, options, seats, **{"status": status, **table_fields})
    user = None if seat is None else seats[seat].user_id
    return ScreenContext(table_view_of(Draft(table, 0, state=game.state), user), Symbols(), language)


def text_of(screen):
    layout = lay_out(screen)
    return f"{layout.content}\n{layout.embed}".strip()


def buttons_of(screen):
    return [button for block in screen.blocks if isinstance(block, Buttons) for button in block.buttons]


def labels_of(screen):
    """Of the buttons that can be tapped."""
    return [button.label for button in buttons_of(screen) if not button.disabled]


def menus_of(screen):
    return [block for block in screen.blocks if isinstance(block, Menu)]


def options_of(screen):
    return [option for menu in menus_of(screen) for option in menu.options]


def pictures_of(screen):
    return [block for block in screen.blocks if isinstance(block, Image)]
