"""What the places that routes reach are worth: attractions, districts, and the most cities in a network."""

from collections.abc import Sequence

from bot.chat.context import ScreenContext
from bot.chat.wording.markup import dotted
from engine.boards.board import Board, Route
from engine.scoring.cities import attractions_reached, district_progress, districts_joined, largest_network
from engine.words import terms
from engine.words.language import Language


def place_worth(language: Language, board: Board, city: str) -> str:
    """Empty for an ordinary city."""
    place = board.cities[city]
    points = terms.points(language, place.attraction)
    return dotted(
        language.say("attraction, {points}", points=points) if place.attraction else None,
        language.say("district {n}", n=place.district) if place.district else None,
    )


def route_gain(context: ScreenContext, route: Route) -> str:
    """What claiming `route` would add at the end, beside its own points. Empty if nothing."""
    return _gain(context.language, context.board, context.view.me.routes, [route])


def plan_gain(context: ScreenContext, routes: Sequence[Route]) -> str | None:
    gain = _gain(context.language, context.board, context.view.me.routes, routes)
    # Translators: The bonuses that a plan would collect: "+2 for 2 attractions".
    return context.say("**On the way** {bonuses}", bonuses=gain) if gain else None


def network_gain(context: ScreenContext, route: Route) -> str | None:
    if not context.public.setup.deck.most_cities:
        return None
    owned = context.view.me.routes
    before, after = largest_network(owned), largest_network([*owned, route])
    if not owned or after == before:
        return None
    return context.say("Your largest network grows from {before} cities to {n}.", before=before, n=after)


def progress_lines(context: ScreenContext, seat: int) -> list[str]:
    """A line for each such bonus that the seat has begun on. Routes are public, so these are too."""
    say, board, players = context.say, context.board, context.public.players
    routes, lines = players[seat].routes, []
    if reached := attractions_reached(board, routes):
        points = terms.points(context.language, sum(board.attractions[city] for city in reached))
        lines.append(
            say(
                "**Attractions** {n} of {all}: {points}",
                n=len(reached),
                all=len(board.attractions),
                points=points,
            )
        )
    begun = []
    for number, joined in district_progress(board, routes).items():
        size = len(board.districts[number])
        if len(joined) == size:
            begun.append(f"{number} ✅")
        elif joined:
            # Translators: A district's number, and how many of its places are joined.
            begun.append(say("{district} ({n} of {all})", district=number, n=len(joined), all=size))
    if begun:
        progress = dotted(*(each.replace(" ", "\N{NO-BREAK SPACE}") for each in begun))
        lines.append(say("**Districts** {progress}", progress=progress))
    if routes and context.public.setup.deck.most_cities:
        rival = max(largest_network(each.routes) for other, each in enumerate(players) if other != seat)
        lines.append(
            say("**Cities joined** {n} · best rival {rival}", n=largest_network(routes), rival=rival)
        )
    return lines


def still_to_reach(context: ScreenContext) -> list[str]:
    """The places by name, for a player who is choosing a route."""
    say, board, routes = context.say, context.board, context.view.me.routes
    reached, lines = attractions_reached(board, routes), []
    if missing := [city for city in board.attractions if city not in reached]:
        lines.append(say("**Attractions to reach** {places}", places=", ".join(missing)))
    for number, joined in district_progress(board, routes).items():
        missing = [city for city in board.districts[number] if city not in joined]
        if joined and missing:
            lines.append(
                say("**District {n}** lacks {places}.", n=number, places=context.language.all_of(missing))
            )
    return lines


def _gain(language: Language, board: Board, owned: Sequence[Route], added: Sequence[Route]) -> str:
    routes, gains = [*owned, *added], []
    before = attractions_reached(board, owned)
    if reached := [city for city in attractions_reached(board, routes) if city not in before]:
        gains.append(
            language.say_plural(
                "+{points} for {n} attraction",
                "+{points} for {n} attractions",
                len(reached),
                points=sum(board.attractions[city] for city in reached),
            )
        )
    for number in districts_joined(board, routes):
        if number not in districts_joined(board, owned):
            # Translators: A district scores its own number in points.
            gains.append(language.say("+{n} for district {n}", n=number))
    return dotted(*gains)
