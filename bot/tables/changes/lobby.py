"""What people do to a table before its game starts. Unless it is locked, anyone seated may do any of it."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft
from bot.tables.mail import BoardUpdate
from bot.tables.model import Holder, Occupant, Options, Pace, Status, Table
from bot.tables.servers.seating import check_unlocked, check_welcome
from engine.boards.board import name_in
from engine.boards.catalog import BoardError, board_names, load_board
from engine.cards import PLAYER_COLORS
from engine.game import Outcome, new_game
from engine.setup import HouseRule, Variant, make_setup

SEED_BITS = 128
COMPUTER_NAMES = ("Rocket", "Mallard", "Jupiter", "Adler")
"""Famous locomotives."""


def default_options() -> Options:
    setup = make_setup(board_names()[0])
    return Options(setup.board.key, setup.deck_name)


def usable(remembered: Options | None) -> Options:
    """A channel's last choices, unless it has none or their board or deck is no longer installed."""
    return (remembered and on_offer(remembered)) or default_options()


def on_offer(options: Options) -> Options | None:
    """The same choices on the board's latest edition, if it still has them."""
    with suppress(BoardError):
        return revised(options, board=name_in(options.board), deck=options.deck)
    return None


def revised(
    options: Options,
    *,
    board: str | None = None,
    deck: str | None = None,
    house_rules: Sequence[str] | None = None,
    pace: Pace | None = None,
    planner: bool | None = None,
    variants: Sequence[str] | None = None,
) -> Options:
    """`options` with these choices, and with whatever they no longer suit put back to its default."""
    loaded = load_board(board or options.board)
    key = loaded.key
    if variants is None:
        variants = [each for each in Variant if each in options.variants and each.fits(loaded)]
    setup = make_setup(
        key,
        deck or (options.deck if key == options.board else None),
        options.house_rules if house_rules is None else house_rules,
        variants,
    )
    pace = pace or options.pace
    return replace(
        options,
        board=key,
        deck=setup.deck_name,
        house_rules=tuple(r.value for r in HouseRule if r in setup.house_rules and r.matters_on(setup.board)),
        pace=pace,
        deadline=pace.usual_deadline if options.deadline == options.pace.usual_deadline else options.deadline,
        planner=options.planner if planner is None else planner,
        variants=tuple(each.value for each in Variant if each in setup.variants),
    )


def join(draft: Draft, user: int, name: str) -> None:
    _check_lobby(draft.table)
    if draft.table.seat_of(user) is not None:
        raise Denied(Denial.ALREADY_SEATED)
    check_welcome(draft.table, user)
    _seat(draft, name, user)


def add_computer(draft: Draft, user: int, level: str = "normal", seated: int | None = None) -> None:
    """`seated` is how many seats the person saw taken, so that a doubled tap adds only one."""
    check_may_choose(draft.table, user)
    if seated not in (None, len(draft.table.seats)):
        raise Denied(Denial.STALE)
    names = {occupant.name for occupant in draft.table.seats if occupant.holder is Holder.COMPUTER}
    _seat(draft, next((name for name in COMPUTER_NAMES if name not in names), ""), None).level = level


def set_computer(draft: Draft, user: int, name: str, level: str | None) -> None:
    """Change a computer's level, or remove it with None."""
    check_may_choose(draft.table, user)
    occupant = next(
        (
            occupant
            for occupant in draft.table.seats
            if occupant.holder is Holder.COMPUTER and occupant.name == name
        ),
        None,
    )
    if occupant is None:
        raise Denied(Denial.STALE)
    if level is None:
        draft.table.seats.remove(occupant)
    else:
        occupant.level = level


def choose_color(draft: Draft, user: int, color: str) -> None:
    """Take a colour. A computer that has it swaps."""
    mine = draft.table.seats[check_seated(draft.table, user)]
    for other in draft.table.seats:
        if other.color == color and other is not mine:
            if other.holder is Holder.PERSON:
                raise Denied(Denial.COLOR_TAKEN)
            other.color = mine.color
    mine.color = color


def choose(
    draft: Draft,
    user: int,
    *,
    board: str | None = None,
    deck: str | None = None,
    house_rules: Sequence[str] | None = None,
    pace: Pace | None = None,
    planner: bool | None = None,
    rated: bool | None = None,
    cover: bool | None = None,
    clock: int | None = None,
    variants: Sequence[str] | None = None,
) -> None:
    """What is None stays as it is. A `clock` of 0 is none."""
    check_may_choose(draft.table, user)
    table = draft.table
    try:
        options = revised(
            table.options,
            board=board,
            deck=deck,
            house_rules=house_rules,
            pace=pace,
            planner=planner,
            variants=variants,
        )
    except BoardError:
        # A deck or a variant chosen from the menu of the board that someone has just changed.
        raise Denied(Denial.STALE) from None
    most = options.setup.board.rules.max_players
    if len(table.seats) > most:
        raise Denied(Denial.TOO_MANY_FOR_BOARD, most)
    table.options = replace(
        options,
        rated=options.rated if rated is None else rated,
        cover=options.cover if cover is None else cover,
        clock=options.clock if clock is None else clock or None,
    )


def start(draft: Draft, user: int, chance: Random) -> None:
    check_may_choose(draft.table, user)
    deal(draft, chance)


def start_if_full(draft: Draft, chance: Random) -> None:
    table = draft.table
    if table.status is Status.LOBBY and table.seating.auto_start and not table.free_seats:
        deal(draft, chance)


def deal(draft: Draft, chance: Random) -> None:
    draft.clear(Alarm.PING)
    table, setup = draft.table, draft.table.options.setup
    if len(table.seats) < setup.board.rules.min_players:
        raise Denied(Denial.TOO_FEW_PLAYERS, setup.board.rules.min_players)
    chance.shuffle(table.seats)
    start_from(draft, new_game(setup, len(table.seats), chance.getrandbits(SEED_BITS)))


def start_from(draft: Draft, dealt: Outcome) -> None:
    """Begin a game that has been dealt for the seats in their present order."""
    table = draft.table
    table.seats = [
        replace(occupant, holders=[occupant.user_id] if occupant.user_id else []) for occupant in table.seats
    ]
    draft.state, events = dealt
    draft.events.append((0, events))
    table.status, table.version, table.untold = Status.PLAYING, 1, True


def close(draft: Draft) -> None:
    draft.table.status = Status.ENDED
    draft.post(BoardUpdate())


def _seat(draft: Draft, name: str, user: int | None) -> Occupant:
    seats, most = draft.table.seats, draft.table.options.setup.board.rules.max_players
    if len(seats) >= most:
        raise Denied(Denial.TABLE_FULL, most)
    if len(seats) >= draft.table.capacity:
        raise Denied(Denial.SEATS_TAKEN, draft.table.capacity)
    taken = {occupant.color for occupant in seats}
    seats.append(Occupant(name, next(color for color in PLAYER_COLORS if color not in taken), user))
    return seats[-1]


def check_seated(table: Table, user: int) -> int:
    """The user's seat, at a table that is still a lobby."""
    _check_lobby(table)
    if (seat := table.seat_of(user)) is None:
        raise Denied(Denial.NOT_SEATED)
    return seat


def check_may_choose(table: Table, user: int) -> None:
    check_seated(table, user)
    check_unlocked(table, user)


def _check_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Denied(Denial.OVER if table.is_over else Denial.ALREADY_STARTED)
