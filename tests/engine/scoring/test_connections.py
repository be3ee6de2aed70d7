"""The longest path and the other questions about a set of routes, against brute force."""

from itertools import combinations
from random import Random

import pytest

from engine.boards.catalog import board_names, load_board
from engine.scoring.connections import groups, longest_path, loop_groups
from tests.support.positions import chain, route

USA = load_board("usa")


def usa(*texts):
    return [route(USA, text) for text in texts]


def trains(routes):
    return sum(each.length for each in routes)


def longest_by_walking(routes):
    def walk(city, unused):
        onward = (r.length + walk(r.other(city), unused - {r}) for r in unused if city in (r.a, r.b))
        return max(onward, default=0)

    return max((walk(city, frozenset(routes)) for city in cities_of(routes)), default=0)


def cities_of(routes):
    return sorted({city for each in routes for city in (each.a, each.b)})


def reached(start, routes):
    found = {start}
    while fresh := {r.other(c) for r in routes for c in (r.a, r.b) if c in found} - found:
        found |= fresh
    return found


def grown_network(board, seed, size):
    """Mostly joined up, and the richer in loops the higher the seed's last digit."""
    chance, routes = Random(seed), []
    while len(routes) < size:
        cities = set(cities_of(routes))
        free = [r for r in board.routes if r not in routes and board.twin(r) not in routes]
        touching = [r for r in free if r.a in cities or r.b in cities]
        closing = [r for r in touching if r.a in cities and r.b in cities]
        if closing and chance.random() < seed % 10 / 9:
            routes.append(chance.choice(closing))
        else:
            routes.append(chance.choice(touching if touching and chance.random() < 0.9 else free))
    return routes


def is_one_walk(path):
    def walks_from(city):
        for each in path:
            if city not in (each.a, each.b):
                return False
            city = each.other(city)
        return True

    return len(set(path)) == len(path) and (walks_from(path[0].a) or walks_from(path[0].b))


def test_no_routes_make_no_path():
    assert longest_path([]) == ()


def test_a_path_takes_two_arms_of_a_fork():
    assert trains(longest_path(usa("Denver/Phoenix", "Denver/Omaha", "Denver/Santa Fe"))) == 9


def test_a_path_does_not_jump_between_networks():
    assert longest_path(usa("Denver/Phoenix", "Boston/Montréal")) == tuple(usa("Denver/Phoenix"))


def test_a_path_may_loop():
    assert trains(longest_path(usa(*chain("Denver", "Santa Fe", "Phoenix", "Denver")))) == 10


def test_a_path_may_revisit_a_city():
    routes = usa(*chain("Helena", "Denver", "Santa Fe", "Phoenix", "Denver", "Omaha"))
    assert trains(longest_path(routes)) == 18


@pytest.mark.parametrize("board", board_names())
def test_the_longest_path_is_a_walk_and_no_walk_is_longer(board):
    for seed in range(60):
        routes = grown_network(load_board(board), seed, size=1 + seed % 13)
        path = longest_path(routes)
        assert set(path) <= set(routes)
        assert is_one_walk(path), seed
        assert trains(path) == longest_by_walking(routes), seed


@pytest.mark.parametrize("seed", range(20))
def test_groups_join_what_one_path_joins_and_loop_groups_what_survives_any_cut(seed):
    routes = grown_network(load_board("india"), seed, size=12)
    once, twice = groups(routes), loop_groups(routes)
    for a, b in combinations(cities_of(routes), 2):
        assert (once[a] == once[b]) is (b in reached(a, routes))
        survives = all(b in reached(a, [r for r in routes if r is not cut]) for cut in routes)
        assert (twice.get(a, a) == twice.get(b, b)) is survives
