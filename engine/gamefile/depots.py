"""Reads the players' depots in a game file."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.boards.board import Board
from engine.depots import DEPOTS
from engine.gamefile.nodes import Node
from engine.gamefile.terms import read_city
from engine.setup import Setup
from engine.views import Player

NO_VARIANT = 'depots need "variants": ["depots"]'


def read_depot_city(node: Node, board: Board) -> str:
    city = read_city(node, board)
    if board.cities[city].country:
        node.refuse(f"{city} is a border end, and takes no depot")
    return city


def gives_depots_left(seat: Node) -> bool:
    return not seat.field("depots_left").blank


def with_depots(players: Sequence[Player], seats: Sequence[Node], setup: Setup) -> tuple[Player, ...]:
    """`players`, with the depots that `seats` give them. By default all the rest are unused."""
    if not setup.has_depots:
        for node in (seat.field(name) for seat in seats for name in ("depots", "depots_left")):
            if node.value:
                node.refuse(NO_VARIANT)
        return tuple(players)
    standing = {city: "a station" for player in players for city in player.stations}
    read = []
    for player, seat in zip(players, seats, strict=True):
        cities = []
        for each in seat.field("depots").items(DEPOTS):
            cities.append(city := read_depot_city(each, setup.board))
            if city in standing:
                each.refuse(f"{city} already has {standing[city]}")
            standing[city] = f"a depot, at {each.place}"
        unplaced = DEPOTS - len(cities)
        left = seat.field("depots_left").whole(0, unplaced) if gives_depots_left(seat) else unplaced
        read.append(replace(player, depots=tuple(cities), depots_left=left))
    return tuple(read)


def check_depots_agree(events: Node, seat: int, node: Node, written: Player, replayed: Player) -> None:
    """What a seat leaves out is taken from the events."""
    if written.depots and sorted(written.depots) != sorted(replayed.depots):
        events.refuse(f"seat {seat} does not place the depots in {node.place}.depots")
    if gives_depots_left(node) and written.depots_left != replayed.depots_left:
        events.refuse(
            f"seat {seat} ends with {replayed.depots_left} unused, and {node.place}.depots_left"
            f" is {written.depots_left}"
        )
