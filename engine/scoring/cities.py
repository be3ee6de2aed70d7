"""What a player's own routes earn from the cities they reach: attractions, districts and a large network."""

from collections import Counter
from collections.abc import Iterable

from engine.boards.board import Board, Route
from engine.scoring.connections import groups


def attractions_reached(board: Board, routes: Iterable[Route]) -> tuple[str, ...]:
    touched = {city for route in routes for city in (route.a, route.b)}
    return tuple(city for city in board.attractions if city in touched)


def districts_joined(board: Board, routes: Iterable[Route]) -> tuple[int, ...]:
    """The districts whose cities `routes` all join to each other, by any path."""
    joined = groups(routes) if board.districts else {}
    return tuple(
        number
        for number, (first, *others) in board.districts.items()
        if first in joined and all(joined.get(city) == joined[first] for city in others)
    )


def district_progress(board: Board, routes: Iterable[Route]) -> dict[int, tuple[str, ...]]:
    """For each district, the most of its cities that one network of `routes` holds."""
    joined = groups(routes) if board.districts else {}
    progress = {}
    for number, cities in board.districts.items():
        networks: dict[str, list[str]] = {}
        for city in cities:
            if city in joined:
                networks.setdefault(joined[city], []).append(city)
        progress[number] = max(map(tuple, networks.values()), key=len, default=())
    return progress


def largest_network(routes: Iterable[Route]) -> int:
    """The most cities that `routes` join to each other."""
    return max(Counter(groups(routes).values()).values(), default=0)
