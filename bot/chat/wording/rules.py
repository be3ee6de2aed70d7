"""The rules in words, by topic, for one table's board, deck and house rules."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.wording.markup import dotted
from engine.boards.board import MOUNTAIN_POINTS, ROUTE_POINTS
from engine.cards import LOCOMOTIVE
from engine.depots import DEPOTS, MOST_DEPOTS_POINTS
from engine.phases import LAST_ROUND_TRAINS
from engine.setup import HouseRule, Setup, Variant
from engine.words import terms
from engine.words.differences import TICKET_RULE, what_differs
from engine.words.language import Language, mark


class Described(NamedTuple):
    title: str
    description: str


class Topic(NamedTuple):
    title: str
    tell: Callable[[Language, Setup], list[str]]
    """Gives nothing where the topic does not apply."""
    changed_by: HouseRule | None = None
    variant: Variant | None = None
    """Without it the topic is in no menu, but can still be asked for."""


HOUSE_RULES = {
    HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW: Described(
        mark("A blind locomotive ends the draw"),
        mark("Drawing a locomotive blind as your first card ends your turn."),
    ),
    HouseRule.TUNNELS_IGNORE_LOCOMOTIVES: Described(
        mark("Tunnels ignore locomotives"),
        mark("Revealed locomotives add nothing to a tunnel laid with coloured cards."),
    ),
    HouseRule.MIXED_STATION_CARDS: Described(
        mark("Mixed cards for stations"), mark("A station's cards may be of any colours.")
    ),
}
TIPS = {
    "ferry": mark("A ferry takes a locomotive for each locomotive symbol on it."),
    "mountain": mark("A mountain takes no card. It uses up one more of your {trains}, and scores 2."),
    "tunnel": mark(
        "A tunnel turns up three cards after you pay. Each locomotive or card of the colour you paid costs "
        "one more. "
        "You may take your cards back instead, but your turn ends."
    ),
    "tunnel_by_house_rule": mark(
        "A tunnel turns up three cards after you pay. Each card of the kind you laid costs one more. "
        "You may take your cards back instead, but your turn ends."
    ),
    "station": mark(
        "At the end, a station lends your tickets one rival route at its city. Unbuilt, it scores 4."
    ),
}
# Translators: These three complete “only on {routes}” and “only for {routes}”, in one form.
_ROUTE_KINDS = {"plain": mark("ordinary routes"), "tunnel": mark("tunnels"), "ferry": mark("ferries")}
_UNKEPT = {
    ("under", "under"): mark("Those you don't keep go under the deck."),
    ("out", "out"): mark("Those you don't keep leave the game."),
    ("out", "under"): mark("Those you don't keep leave the game at the start, and go under the deck later."),
    ("under", "out"): mark("Those you don't keep go under the deck at the start, and leave the game later."),
}


def tip_line(language: Language, setup: Setup, tip: str) -> str:
    if tip == "tunnel" and HouseRule.TUNNELS_IGNORE_LOCOMOTIVES in setup.house_rules:
        tip = "tunnel_by_house_rule"
    trains = terms.trains_name(language, setup.board.rules.piece)
    return f"💡 {language.say(TIPS[tip], trains=trains)}"


def _basics(language: Language, setup: Setup) -> list[str]:
    say = language.say
    told = [
        say(
            "Collect coloured cards, spend them on routes between cities, and join the cities on your "
            "secret tickets. The most points wins. On your turn, do one thing:"
        ),
        say("- **Take two cards**, from the face-up row or blind from the deck."),
        say("- **Claim a route**, paying one card of its colour for each space."),
        say("- **Draw tickets**: they score if you join their cities, and cost as much if you don't."),
    ]
    if setup.board.rules.stations:
        told.append(say("- **Build a station**, to borrow a rival's route."))
    where = say("Tap **Play** under the board for your own map, hand and buttons. Nobody else sees them.")
    here = [f"💡 {line}" for line in what_differs(language, setup) if line != say(TICKET_RULE)]
    return [*told, "\n" + "\n".join(here), f"\n{where}"]


def _cards(language: Language, setup: Setup) -> list[str]:
    say, rules = language.say, setup.board.rules
    only = language.all_of(say(_ROUTE_KINDS[kind]) for kind in rules.locomotives_pay_for)
    return [
        say("Take two cards, one at a time, each from the row or blind. The row refills between the two."),
        say("Locomotives stand for any colour.")
        if "plain" in rules.locomotives_pay_for
        else say("Locomotives stand for any colour, but only on {routes}.", routes=only),
        say("A face-up locomotive is your whole turn, so it can't be your second card.")
        if rules.face_up_locomotive_is_two_cards
        else say("A face-up locomotive is taken like any other card."),
        say("When three locomotives show, the whole row is dealt again.")
        if rules.locomotives_reset_row
        else say("The row stays, however many locomotives show."),
        say(
            "The deck has {n} cards each of {colors}, and {locomotives}.",
            n=rules.cards_per_color,
            colors=language.all_of(terms.card_name(language, color) for color in setup.board.colors),
            locomotives=terms.amount(language, LOCOMOTIVE, rules.locomotive_cards),
        ),
        say(
            "You start with {cards}. There is no limit to your hand.",
            cards=terms.cards(language, rules.opening_hand),
        ),
    ]


def _routes(language: Language, setup: Setup) -> list[str]:
    say, board = language.say, setup.board
    lengths = sorted({route.length for route in board.routes})
    return [
        say(
            "Pay one card for each space, all in the route's colour. A gray route takes any one colour. It "
            "need not touch your other routes, and uses that many of your {trains}.",
            trains=terms.trains(language, board.rules.trains, board.rules.piece),
        ),
        say("Points by length: {table}", table=dotted(*(f"{n} → {ROUTE_POINTS[n]}" for n in lengths))),
        say(
            "Nobody may own both halves of a double route. Below {n} players, claiming one half closes the "
            "other.",
            n=board.rules.doubles_from,
        ),
        *(
            say("On {route}, any {n} cards can pay for one space.", route=f"{each.a}–{each.b}", n=each.cards)
            for each in board.rules.stand_ins
        ),
    ]


def _tickets(language: Language, setup: Setup) -> list[str]:
    say, rules = language.say, setup.board.rules
    later = say("Drawing more takes a turn: you see {n} and keep at least 1.", n=setup.deck.draw)
    told = [
        say(
            "Join a ticket's two ends with your own routes, by any way, and it scores at the end. Otherwise "
            "you lose its points. Tickets are secret, and yours for good."
        ),
        " ".join([_deal(language, setup), later]),
        say(_UNKEPT[rules.unkept_opening_tickets, rules.unkept_tickets]),
    ]
    if any(len(ticket.targets) > 1 for ticket in setup.tickets):
        told.append(
            say(
                "A ticket to other countries scores the best one you reach, or loses its smallest value if "
                "you reach none. Each border crossing is a dead end: you can't travel through a country."
            )
        )
    return told


def _deal(language: Language, setup: Setup) -> str:
    say, deck = language.say, setup.deck
    if not deck.deal_long:
        return say("You are dealt {n} tickets and keep at least {keep}.", n=deck.deal, keep=deck.keep)
    numbers = {"long": deck.deal_long, "n": deck.deal, "keep": deck.keep}
    if deck.keep_long is None:
        return say("You are dealt {long} long and {n} ordinary tickets, and keep at least {keep}.", **numbers)
    return say(
        "You are dealt {long} long and {n} ordinary tickets, and keep at least {keep}, no more than {most} "
        "of them long.",
        most=deck.keep_long,
        **numbers,
    )


def _tunnels(language: Language, setup: Setup) -> list[str]:
    if not setup.board.has_tunnels:
        return []
    return [
        language.say(
            "Lay your cards as usual, then three are turned up from the deck. Each one of the colour you "
            "laid, and each locomotive, costs one more card of that colour or a locomotive."
        ),
        language.say("If you laid only locomotives, only locomotives count and only locomotives pay."),
        language.say(
            "Or take your cards back, which ends your turn. Nobody learns whether you could have paid."
        ),
    ]


def _ferries(language: Language, setup: Setup) -> list[str]:
    if not setup.board.has_ferries:
        return []
    told = [
        language.say(
            "Each locomotive symbol on a ferry must be paid with a locomotive. The other spaces are paid as "
            "usual."
        )
    ]
    if stand_in := setup.board.rules.ferry_stand_in:
        told.append(language.say("Any {n} cards can pay for a locomotive symbol.", n=stand_in))
    return told


def _mountains(language: Language, setup: Setup) -> list[str]:
    if not setup.board.has_mountains:
        return []
    return [
        language.say(
            "Each mountain on a route uses up {trains}, which is set aside, and scores {points} at once. "
            "It takes no card.",
            trains=terms.more_trains(language, 1, setup.board.rules.piece),
            points=terms.points(language, MOUNTAIN_POINTS),
        ),
        language.say("You can't claim a route unless you have enough for its spaces and its mountains."),
    ]


def _attractions(language: Language, setup: Setup) -> list[str]:
    attractions = setup.board.attractions
    if not attractions:
        return []
    return [
        language.say(
            "At the end, you score each attraction that any of your routes touches. It counts once, "
            "and other players can score it too."
        ),
        *(
            f"- **{terms.points(language, points)}** "
            + ", ".join(city for city in attractions if attractions[city] == points)
            for points in sorted(set(attractions.values()))
        ),
    ]


def _districts(language: Language, setup: Setup) -> list[str]:
    if not setup.board.districts:
        return []
    return [
        language.say(
            "At the end, a district scores its number if your routes join all of its places to each other. "
            "The way may leave the district, and other players can score it too."
        ),
        *(f"- **{number}** {', '.join(cities)}" for number, cities in setup.board.districts.items()),
    ]


def _stations(language: Language, setup: Setup) -> list[str]:
    if not setup.board.rules.stations:
        return []
    return [
        language.say(
            "You have {n}. Build in any city that has none: the first costs 1 card, the second 2 and the "
            "third 3, of one colour.",
            n=setup.board.rules.stations,
        ),
        language.say(
            "At the end, each lets your tickets use one rival route at its city. The bot picks the best for "
            "you. Borrowed routes don't count for the longest path."
        ),
        language.say("Each station you never build scores 4."),
    ]


def _depots(language: Language, setup: Setup) -> list[str]:
    if not Variant.DEPOTS.fits(setup.board):
        return []
    say = language.say
    return [
        *([] if setup.has_depots else [say("These rules apply only where the lobby turns them on.")]),
        say(
            "You have a warehouse and {n} depots. Everyone places one depot before the first turn, the last "
            "player first.",
            n=DEPOTS,
        ),
        say(
            "- **Store.** Each turn of taking cards first moves a card from the deck to a warehouse, unseen "
            "by anyone. The menu on your panel picks whose, and remembers it."
        ),
        say(
            "- **Collect.** When you claim a route into a city with a depot, you may give up an unused depot "
            "to take all the cards in its owner's warehouse. With a depot at each end you may do it twice."
        ),
        say(
            "- **Place.** Before your move, put more depots in empty cities with `/ttr table depot` or "
            "**Build**. It costs no turn, and they work at once. They never move."
        ),
        say(
            "If the cards run out and someone has no depots left, all the warehouses are shuffled into a "
            "new deck."
        ),
        say("Keeping the most depots unused scores {points}.", points=MOST_DEPOTS_POINTS),
    ]


def _scoring(language: Language, setup: Setup) -> list[str]:
    say, deck = language.say, setup.deck
    told = [
        say(
            "When someone ends a turn with {trains} or fewer, everyone takes one more turn, that player too.",
            trains=terms.trains(language, LAST_ROUND_TRAINS, setup.board.rules.piece),
        ),
        say("- Routes score as you claim them."),
        say("- Completed tickets add their points; the others subtract them."),
    ]
    # Translators: The first of a list of tie-breaks: “A tied game goes to …”.
    ties = [say("most tickets completed")]
    if setup.board.rules.stations:
        told.append(say("- Each unbuilt station adds 4."))
        ties.append(say("then fewest stations"))
    if deck.longest_path:
        told.append(say("- The longest continuous path, in spaces, adds {n}.", n=deck.longest_path))
    if deck.longest_path or setup.board.rules.longer_path_breaks_ties:
        ties.append(say("then longest path"))
    if setup.board.has_mountains:
        ties.append(say("then most mountain routes"))
    if setup.board.attractions:
        told.append(say("- Each attraction that your routes touch adds its points."))
    if setup.board.districts:
        told.append(say("- Each district whose places you have all joined adds its number."))
    if deck.most_cities:
        told.append(say("- Joining the most cities in one network adds {n}.", n=deck.most_cities))
    if setup.has_depots:
        told.append(say("- Keeping the most depots unused adds {n}.", n=MOST_DEPOTS_POINTS))
    if deck.most_tickets:
        told.append(say("- Completing the most tickets adds {n}.", n=deck.most_tickets))
    if deck.mandala:
        *fewer, most = deck.mandala
        told.append(
            say(
                "- A Mandala is a ticket joined by two ways that share no route. One, two and so on add "
                "{points} or at most {most}.",
                points=", ".join(map(str, fewer)),
                most=most,
            )
        )
    order = ", ".join(ties)
    if deck.longest_path or deck.most_tickets or deck.most_cities or setup.has_depots:
        return [*told, say("Everyone tied for a bonus gets it. A tied game goes to {order}.", order=order)]
    return [*told, say("The longest path scores nothing. A tied game goes to {order}.", order=order)]


def _house(language: Language, setup: Setup) -> list[str]:
    return [
        f"- {language.say(HOUSE_RULES[rule].description)}" for rule in HouseRule if rule in setup.house_rules
    ]


def _long_games(language: Language, _: Setup) -> list[str]:
    return [
        language.say(
            "At async pace you get one notice a turn. `/ttr settings` sets your time zone, quiet hours, and "
            "whether it comes by DM or mention."
        ),
        language.say(
            "While you wait, **Queue** lines up moves that play the moment your turn comes. They stop if "
            "your plan is cut or the last round starts."
        ),
        language.say(
            "Going away? `/ttr away` holds the game or lets the computer play for you. When a turn passes "
            "the deadline, the others can wait, let the computer play, or find a substitute."
        ),
        language.say(
            "Against people, whoever leaves, resigns or has the computer play over a fifth of their turns "
            "places last."
        ),
        language.say("`/ttr games` lists your games, those waiting on you first."),
    ]


TOPICS = {
    "basics": Topic(mark("How to play"), _basics),
    "cards": Topic(mark("Cards"), _cards, HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW),
    "routes": Topic(mark("Routes"), _routes),
    "tickets": Topic(mark("Tickets"), _tickets),
    "tunnels": Topic(mark("Tunnels"), _tunnels, HouseRule.TUNNELS_IGNORE_LOCOMOTIVES),
    "ferries": Topic(mark("Ferries"), _ferries),
    "mountains": Topic(mark("Mountains"), _mountains),
    "attractions": Topic(mark("Attractions"), _attractions),
    "districts": Topic(mark("Districts"), _districts),
    "stations": Topic(mark("Stations"), _stations, HouseRule.MIXED_STATION_CARDS),
    "depots": Topic(mark("Warehouses & Depots"), _depots, variant=Variant.DEPOTS),
    "scoring": Topic(mark("The end and scoring"), _scoring),
    "house": Topic(mark("House rules"), _house),
    "long": Topic(mark("Long games"), _long_games),
}
