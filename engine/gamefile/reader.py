"""Reads a game file as people type and save it, and refuses a position that no game could reach."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from engine.boards.board import EDITION_MARK, Board, Route
from engine.boards.catalog import BoardError
from engine.boards.shelf import EDITION
from engine.cards import NO_CARDS
from engine.gamefile.depots import check_depots_agree, gives_depots_left, with_depots
from engine.gamefile.events import read_events
from engine.gamefile.nodes import MAX_BYTES, GameFileError, Node, parse
from engine.gamefile.terms import read_city, read_route, read_tickets
from engine.gamefile.writer import FORMAT, GameFile
from engine.phases import Finished
from engine.piles import ROW_SIZE
from engine.replay import frames
from engine.setup import Setup, check_player_count, make_setup
from engine.views import PublicView, players_holding

__all__ = ["MAX_BYTES", "GameFileError", "read_game_file"]

MAX_NAME = 100
_MAX_ENTRIES = 500

_Entry = tuple[Node, tuple[Route, ...]]
"""One of a player's routes as written, and the routes that it can mean."""


def read_game_file(data: bytes) -> GameFile:
    """Raises `GameFileError`, unless only the events are at fault: then `events_fault` says how."""
    root = parse(data)
    _check_format(root.field("format"))
    setup = _read_setup(root)
    board, seats = setup.board, _read_seats(root.field("players"), setup.board)
    names = tuple(_read_name(node.field("name"), seat) for seat, node in enumerate(seats))
    entries = [
        [(each, read_route(each, board)) for each in node.field("routes").items(_MAX_ENTRIES)]
        for node in seats
    ]
    players = players_holding(board, _allocate(entries, board), _read_stations(seats, board))
    for node, player in zip(seats, players, strict=True):
        if player.trains < 0:
            used = board.rules.trains - player.trains
            node.field("routes").refuse(f"too many trains: {used}, and a player has {board.rules.trains}")
    players = with_depots(players, seats, setup)
    tickets = tuple(read_tickets(node.field("tickets"), setup) for node in seats)
    public = PublicView(setup, players, (None,) * ROW_SIZE, sum(board.train_cards), NO_CARDS, 0, Finished())
    game = GameFile(public, names, tickets)
    try:
        game = _with_events(game, root.field("events"), seats, entries)
    except GameFileError as fault:
        if setup.has_depots and not all(map(gives_depots_left, seats)):
            # Only the events could have told who earns the bonus.
            raise
        game = replace(game, events_fault=str(fault))
    with_tickets = (
        replace(p, tickets=len(held)) for p, held in zip(game.public.players, tickets, strict=True)
    )
    return replace(game, public=replace(game.public, players=tuple(with_tickets)))


@contextmanager
def _blame(node: Node) -> Iterator[None]:
    try:
        yield
    except BoardError as fault:
        node.refuse(str(fault))


def _check_format(node: Node) -> None:
    if not node.blank and (version := node.whole(1, 999)) != FORMAT:
        node.refuse(f"this version reads format {FORMAT}, not {version}; upgrade to read the file")


def _read_setup(root: Node) -> Setup:
    board, deck = root.field("board"), root.field("deck")
    key, edition = _short(board, "a board's name"), root.field("edition")
    if isinstance(edition.value, str) and EDITION.fullmatch(edition.value):
        key += EDITION_MARK + _short(edition, "a board's edition")
    with _blame(board):
        setup = make_setup(key)
    if not deck.blank:
        with _blame(deck):
            setup = make_setup(setup.board.key, _short(deck, "a deck's name"))
    rules = root.field("house_rules")
    with _blame(rules):
        names = [_short(each, "a house rule") for each in rules.items(_MAX_ENTRIES)]
        setup = make_setup(setup.board.key, setup.deck_name, names)
    variants = root.field("variants")
    with _blame(variants):
        names = [_short(each, "a variant") for each in variants.items(_MAX_ENTRIES)]
        return make_setup(setup.board.key, setup.deck_name, setup.house_rules, names)


def _short(node: Node, what: str) -> str:
    return node.text(what)[:MAX_NAME]


def _read_seats(node: Node, board: Board) -> list[Node]:
    if node.value is None:
        node.expected("a list of players")
    seats = node.items(_MAX_ENTRIES)
    with _blame(node):
        check_player_count(board, len(seats))
    return seats


def _read_name(node: Node, seat: int) -> str:
    # JSON can spell half a surrogate pair, which nothing can print or save.
    return f"Player {seat + 1}" if node.blank else _short(node, "a name").encode(errors="replace").decode()


def _allocate(entries: Sequence[Sequence[_Entry]], board: Board) -> list[list[Route]]:
    """Each seat's routes. An entry that can mean either half takes the one that the others leave."""
    owners: dict[Route, int] = {}
    written_at: dict[Route, str] = {}
    chosen: dict[str, Route] = {}
    queue = [(seat, node, halves) for seat, written in enumerate(entries) for node, halves in written]
    for seat, node, halves in sorted(queue, key=lambda entry: len(entry[2])):
        route = next((half for half in halves if half not in owners), None)
        if route is None:
            node.refuse(f"{halves[0].name} is owned twice: it is also at {written_at[halves[0]]}")
        if (twin := board.twin(route)) and twin in owners:
            if owners[twin] == seat:
                node.refuse(f"one player cannot own both halves of {route.name}; see {written_at[twin]}")
            if len(entries) < board.rules.doubles_from:
                node.refuse(
                    f"with {len(entries)} players only one half of {route.name} can be owned;"
                    f" it is also at {written_at[twin]}"
                )
        owners[route], written_at[route], chosen[node.place] = seat, node.place, route
    return [[chosen[node.place] for node, _ in written] for written in entries]


def _read_stations(seats: Sequence[Node], board: Board) -> list[list[str]]:
    written_at: dict[str, str] = {}
    built: list[list[str]] = []
    for seat in seats:
        node, allowed = seat.field("stations"), board.rules.stations
        written = node.items(_MAX_ENTRIES)
        if written and not allowed:
            node.refuse(f"the {board.key} board has no stations")
        if len(written) > allowed:
            node.refuse(f"too many stations: {len(written)}, and a player has {allowed}")
        built.append([read_city(each, board) for each in written])
        for city, each in zip(built[-1], written, strict=True):
            if written_at.setdefault(city, each.place) != each.place:
                each.refuse(f"two stations in {city}: the other is at {written_at[city]}")
    return built


def _with_events(
    game: GameFile, node: Node, seats: Sequence[Node], entries: Sequence[Sequence[_Entry]]
) -> GameFile:
    """`game` with its events, and with what only they tell: the row, hand sizes and which half is whose."""
    setup, players = game.public.setup, game.public.players
    events = read_events(node, setup, players)
    if not events:
        return game
    last = frames(setup, len(players), events)[-1].view
    for seat, (replayed, written) in enumerate(zip(last.players, entries, strict=True)):
        unlisted = list(replayed.routes)
        for each, halves in sorted(written, key=lambda entry: len(entry[1])):
            claimed = next((route for route in unlisted if route in halves), None)
            if claimed is None:
                node.refuse(f"seat {seat} never claims {halves[0].name}, which is at {each.place}")
            unlisted.remove(claimed)
        if unlisted:
            node.refuse(f"seat {seat} claims {unlisted[0].name}, which is not in players[{seat}].routes")
        if sorted(replayed.stations) != sorted(players[seat].stations):
            node.refuse(f"seat {seat} does not build the stations in players[{seat}].stations")
        check_depots_agree(node, seat, seats[seat], players[seat], replayed)
    return replace(game, public=last, events=events)
