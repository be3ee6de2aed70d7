"""The rules by topic, for one table's board, deck and house rules."""

from collections.abc import Callable

from bot.chat.blocks import Button, Menu, Option, Row, Screen, lines
from bot.chat.taps import Tap, Verb
from bot.chat.wording.text import listed
from engine.boards.board import ROUTE_POINTS
from engine.setup import HouseRule, Setup

HOUSE_RULES = {
    HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW: (
        "A blind locomotive ends the draw",
        "Drawing a locomotive blind as your first card ends your turn.",
    ),
    HouseRule.TUNNELS_IGNORE_LOCOMOTIVES: (
        "Tunnels ignore locomotives",
        "Revealed locomotives add nothing to a tunnel laid with coloured cards.",
    ),
    HouseRule.MIXED_STATION_CARDS: ("Mixed cards for stations", "A station's cards may be of any colours."),
}
_CHANGED_BY = {
    "cards": HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW,
    "tunnels": HouseRule.TUNNELS_IGNORE_LOCOMOTIVES,
    "stations": HouseRule.MIXED_STATION_CARDS,
}
_FATES = {"under": "go under the deck", "out": "leave the game"}
TIPS = {
    "ferry": "A ferry takes a locomotive for each locomotive symbol on it.",
    "tunnel": "A tunnel turns up three cards after you pay, and each match costs one more. You may back out.",
    "station": "At the end, a station lends your tickets one rival route at its city. Unbuilt, it scores 4.",
}


def _basics(setup: Setup) -> list[str]:
    station = ["- **Build a station**, to borrow a rival's route."] * bool(setup.board.rules.stations)
    return [
        "Collect coloured cards, spend them on routes between cities, and join the cities on your secret "
        "tickets. The most points wins. On your turn, do one thing:",
        "- **Take two cards**, from the face-up row or blind from the deck.",
        "- **Claim a route**, paying one card of its colour for each space.",
        "- **Draw tickets**: they score if you join their cities, and cost as much if you don't.",
        *station,
        "\nTap **Play** under the board for your own map, hand and buttons. Nobody else sees them.",
    ]


def _cards(setup: Setup) -> list[str]:
    rules = setup.board.rules
    uses = {"plain": "ordinary routes", "tunnel": "tunnels", "ferry": "ferries"}
    only = listed(uses[kind] for kind in rules.locomotives_pay_for)
    return [
        "Take two cards, one at a time, each from the row or blind. The row refills between the two.",
        "Locomotives stand for any colour"
        + ("." if "plain" in rules.locomotives_pay_for else f", but only on {only}."),
        "A face-up locomotive is your whole turn, so it can't be your second card."
        if rules.face_up_locomotive_is_two_cards
        else "A face-up locomotive is taken like any other card.",
        "When three locomotives show, the whole row is dealt again. There is no limit to your hand.",
    ]


def _routes(setup: Setup) -> list[str]:
    board = setup.board
    lengths = sorted({route.length for route in board.routes})
    return [
        "Pay one card for each space, all in the route's colour. A gray route takes any one colour. It need "
        f"not touch your other routes, and uses that many of your {board.rules.trains} trains.",
        "Points by length: " + " · ".join(f"{length} → {ROUTE_POINTS[length]}" for length in lengths),
        f"Nobody may own both halves of a double route. Below {board.rules.doubles_from} players, claiming "
        "one half closes the other.",
        *(f"On {s.a}–{s.b}, any {s.cards} cards can pay for one space." for s in board.rules.stand_ins),
    ]


def _tickets(setup: Setup) -> list[str]:
    deck, rules = setup.deck, setup.board.rules
    long = f"{deck.deal_long} long and " * bool(deck.deal_long)
    limit = "" if deck.keep_long is None else f", no more than {deck.keep_long} of them long"
    first, later = _FATES[rules.unkept_opening_tickets], _FATES[rules.unkept_tickets]
    countries = any(len(ticket.targets) > 1 for ticket in setup.tickets)
    return [
        "Join a ticket's two ends with your own routes, by any way, and it scores at the end. Otherwise you "
        "lose its points. Tickets are secret, and yours for good.",
        f"You are dealt {long}{deck.deal} and keep at least {deck.keep}{limit}. Drawing more takes a turn: "
        f"you see {deck.draw} and keep at least 1.",
        "Those you don't keep "
        + (f"{first}." if first == later else f"{first} at the start, and {later} later."),
        "A ticket to other countries scores the best one you reach, or loses its smallest value if you reach "
        "none. Each border crossing is a dead end: you can't travel through a country." * countries,
    ]


def _tunnels(setup: Setup) -> list[str]:
    if not setup.board.has_tunnels:
        return []
    return [
        "Lay your cards as usual, then three are turned up from the deck. Each one of the colour you laid, "
        "and each locomotive, costs one more card of that colour or a locomotive.",
        "If you laid only locomotives, only locomotives count and only locomotives pay.",
        "Or take your cards back, which ends your turn. Nobody learns whether you could have paid.",
    ]


def _ferries(setup: Setup) -> list[str]:
    if not setup.board.has_ferries:
        return []
    stand_in = setup.board.rules.ferry_stand_in
    return [
        "Each locomotive symbol on a ferry must be paid with a locomotive. The other spaces are "
        "paid as usual.",
        f"Any {stand_in} cards can pay for a locomotive symbol." * bool(stand_in),
    ]


def _stations(setup: Setup) -> list[str]:
    if not setup.board.rules.stations:
        return []
    return [
        f"You have {setup.board.rules.stations}. Build in any city that has none: the first costs 1 card, "
        "the second 2 and the third 3, of one colour.",
        "At the end, each lets your tickets use one rival route at its city. The bot picks the best for you. "
        "Borrowed routes don't count for the longest path.",
        "Each station you never build scores 4.",
    ]


def _scoring(setup: Setup) -> list[str]:
    deck, stations = setup.deck, bool(setup.board.rules.stations)
    ties = [
        "most tickets completed",
        *["fewest stations"] * stations,
        *["longest path"] * bool(deck.longest_path),
    ]
    return [
        "When someone ends a turn with 2 trains or fewer, everyone takes one more turn, that player too.",
        "- Routes score as you claim them.",
        "- Completed tickets add their points; the others subtract them.",
        "- Each unbuilt station adds 4." * stations,
        f"- The longest continuous path, in trains, adds {deck.longest_path}." * bool(deck.longest_path),
        f"- Completing the most tickets adds {deck.most_tickets}." * bool(deck.most_tickets),
        (
            "- A Mandala is a ticket joined by two ways that share no route. One, two and so on add "
            f"{listed(map(str, deck.mandala), 'or at most')}."
        )
        * bool(deck.mandala),
        f"Everyone tied for a bonus gets it. A tied game goes to {', then '.join(ties)}.",
    ]


def _house(setup: Setup) -> list[str]:
    return [f"- {HOUSE_RULES[rule][1]}" for rule in HouseRule if rule in setup.house_rules]


def _long_games(_: Setup) -> list[str]:
    return [
        "At async pace you get one notice a turn. `/ttr settings` sets your time zone, quiet hours, and "
        "whether it comes by DM or mention.",
        "While you wait, **Queue** lines up moves that play the moment your turn comes. They stop if your "
        "plan is cut or the last round starts.",
        "Going away? `/ttr away` holds the game or lets the computer play for you. When a turn passes the "
        "deadline, the others can wait, let the computer play, or find a substitute.",
        "`/ttr games` lists your games, those waiting on you first.",
    ]


TOPICS: dict[str, tuple[str, Callable[[Setup], list[str]]]] = {
    "basics": ("How to play", _basics),
    "cards": ("Train cards", _cards),
    "routes": ("Routes", _routes),
    "tickets": ("Tickets", _tickets),
    "tunnels": ("Tunnels", _tunnels),
    "ferries": ("Ferries", _ferries),
    "stations": ("Stations", _stations),
    "scoring": ("The end and scoring", _scoring),
    "house": ("House rules", _house),
    "long": ("Long games", _long_games),
}


def rules(setup: Setup, topic: str, table: int = 0, back: Button | None = None) -> Screen:
    title, tell = TOPICS[topic]
    told = tell(setup) or ["This table plays with none." if topic == "house" else "This board has none."]
    rule = _CHANGED_BY.get(topic)
    note = f"**House rule:** {HOUSE_RULES[rule][1]}" if rule and rule in setup.house_rules else None
    options = [Option(name, key, chosen=key == topic) for key, (name, each) in TOPICS.items() if each(setup)]
    rows: list[Row] = [Menu("Another topic", Tap(Verb.RULES, (setup.board.key,), table), options)]
    return Screen(lines(f"### {title} · {setup.board.title}", told, note), [*rows, [back] if back else []])
