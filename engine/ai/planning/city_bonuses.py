"""What track earns from the cities it reaches: attractions, districts, and the race for the most cities."""

from collections.abc import Sequence

from engine.ai.planning.graph import Graph


def attraction_points(graph: Graph, parts: Sequence[int]) -> int:
    reached = sum(parts)
    return sum([points for city, points in graph.attractions if reached >> city & 1])


def district_points(graph: Graph, parts: Sequence[int]) -> int:
    return sum([points for cities, points in graph.districts for part in parts if part & cities == cities])


def most_joined(parts: Sequence[int]) -> int:
    return max([part.bit_count() for part in parts], default=0)


def city_points(graph: Graph, parts: Sequence[int], city_value: float) -> float:
    """For a network with these connected parts, if each city in the largest is worth `city_value`."""
    return attraction_points(graph, parts) + district_points(graph, parts) + city_value * most_joined(parts)
