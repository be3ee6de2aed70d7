"""The latest move and the state of play, in the few words that captions and alt text have room for."""

from collections.abc import Sequence

from engine import events as ev
from engine.phases import Opening, OpeningDepot
from engine.views import Player, PublicView
from engine.words import terms
from engine.words.language import ENGLISH, Language
from render.encoding import fullest_alt
from render.nameplate import Nameplate
from render.pictures.tallies import describe_tallies

_ASIDES = ev.RowChanged | ev.LastRound | ev.UnseenStore | ev.Restocked


def move_caption(
    language: Language, recent: Sequence[ev.Event], names: Sequence[str]
) -> tuple[int, str] | None:
    """Who moved last, and a sentence on it. It says only what an onlooker saw, whoever's events these are."""
    moves = [event for event in ev.seen_by(recent, None) if not isinstance(event, _ASIDES)]
    match moves[-1] if moves else None:
        case ev.Claimed(seat, route):
            return seat, language.say("{name} claimed {route}", name=names[seat], route=route.name)
        case ev.StationBuilt(seat, city):
            return seat, language.say("{name} built a station in {city}", name=names[seat], city=city)
        case ev.DepotPlaced(seat, city):
            return seat, language.say("{name} placed a depot in {city}", name=names[seat], city=city)
        case ev.UnseenCollect(seat):
            return seat, _collection_caption(language, names[seat], moves)
        case ev.TunnelTried(seat, route):
            return seat, language.say(
                "{name} is trying the tunnel {route}", name=names[seat], route=route.name
            )
        case ev.Withdrew(seat):
            return seat, language.say("{name} turned back from a tunnel", name=names[seat])
        case ev.UnseenKeep(seat, count):
            return seat, language.say_plural(
                "{name} kept {n} ticket", "{name} kept {n} tickets", count, name=names[seat]
            )
        case ev.Passed(seat):
            return seat, language.say("{name} passed", name=names[seat])
        case ev.TookFromRow(seat) | ev.UnseenDraw(seat):
            draws = [
                e for e in moves[-2:] if isinstance(e, ev.TookFromRow | ev.UnseenDraw) and e.seat == seat
            ]
            return seat, _draws_caption(language, names[seat], draws)
    return None


def _collection_caption(language: Language, name: str, moves: Sequence[ev.Event]) -> str:
    """The moves end with a claim, and the one or two warehouses that it emptied."""
    count = 0
    for event in reversed(moves):
        if isinstance(event, ev.UnseenCollect):
            count += event.count
        elif isinstance(event, ev.Claimed):
            return language.say_plural(
                "{name} claimed {route} and collected {n} card",
                "{name} claimed {route} and collected {n} cards",
                count,
                name=name,
                route=event.route.name,
            )
    return language.say_plural("{name} collected {n} card", "{name} collected {n} cards", count, name=name)


def _draws_caption(language: Language, name: str, draws: Sequence[ev.Event]) -> str:
    seen = [terms.card_name(language, draw.card) for draw in draws if isinstance(draw, ev.TookFromRow)]
    if not seen:
        return language.say("{name} took {n} from the deck", name=name, n=len(draws))
    if len(seen) < len(draws):
        return language.say("{name} took {card} and 1 from the deck", name=name, card=seen[0])
    return language.say("{name} took {cards}", name=name, cards=language.all_of(seen))


def stage(view: PublicView, language: Language = ENGLISH) -> str | None:
    if view.finished:
        return language.say("Game over")
    if isinstance(view.phase, Opening):
        return language.say("Choosing tickets")
    if isinstance(view.phase, OpeningDepot):
        return language.say("Placing depots")
    # Translators: Everyone's final turn in a game.
    return None if view.turns_left is None else language.say("Last round")


def describe_position(
    view: PublicView,
    plates: Sequence[Nameplate],
    recent: Sequence[ev.Event],
    language: Language = ENGLISH,
    *,
    position_only: bool = False,
) -> str:
    names = [plate.spoken_in(language) for plate in plates]
    sentences = [language.say("Map of {board}", board=language.say(view.board.title))]
    if move := move_caption(language, recent, names):
        sentences.append(move[1])
    if not position_only and (words := stage(view, language)):
        sentences.append(words)
    if not view.finished and not isinstance(view.phase, Opening):
        sentences.append(language.say("{name} to play", name=names[view.turn]))
    if row := [terms.card_name(language, card) for card in view.row if card is not None]:
        sentences.append(language.say("Face up: {cards}", cards=", ".join(row)))
    depots = [
        language.say("Depots of {name}: {cities}", name=name, cities=", ".join(player.depots))
        for player, name in zip(view.players, names, strict=True)
        if player.depots
    ]
    facts = [_facts(language, view, player, cards=not position_only) for player in view.players]

    def described(most_facts: int) -> str:
        players = [
            language.say(
                "{name} ({color}): {facts}",
                name=name,
                color=terms.player_color(language, plate.color),
                facts=", ".join(own[:most_facts]),
            )
            for own, plate, name in zip(facts, plates, names, strict=True)
        ]
        return ". ".join([*sentences, *players, *depots]) + "."

    return fullest_alt(described, max(map(len, facts)))


def _facts(language: Language, view: PublicView, player: Player, cards: bool) -> list[str]:
    facts = [
        terms.points(language, player.score),
        language.say_plural("{n} route", "{n} routes", len(player.routes)),
        language.say("{trains} left", trains=terms.trains(language, player.trains, view.board.rules.piece)),
    ]
    if cards:
        facts.append(terms.cards(language, player.cards))
    facts.append(terms.tickets(language, player.tickets))
    if player.stations:
        facts.append(terms.stations(language, len(player.stations)))
    return facts + describe_tallies(language, view.setup, player, cards=cards)
