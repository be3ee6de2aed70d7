"""Turns told in words. A sentence says no more than the events that it is made from."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.chat.blocks import Part, SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.wording.cards import bundle_words, card_words, row_words
from bot.chat.wording.depots import Aftermath, tell_aftermath
from engine import events as ev
from engine.scoring.cities import districts_joined
from engine.words import terms
from engine.words.language import mark

Turns = Mapping[int, Sequence[ev.Event]]
_ASIDES = ev.RowChanged | ev.LastRound | ev.DepotPlaced | Aftermath
"""Told in sentences of their own, around that of the turn's action."""


class _Sentence(NamedTuple):
    about_player: str
    to_player: str = ""
    """Empty where the events are an onlooker's, which the player never gets."""


_SENTENCES: dict[tuple[type, ...], _Sentence] = {
    (ev.TookFromRow,): _Sentence(mark("{player} took {first}."), mark("You took {first}.")),
    (ev.TookFromRow, ev.TookFromRow): _Sentence(
        mark("{player} took {first} and {second}."), mark("You took {first} and {second}.")
    ),
    (ev.DrewBlind,): _Sentence(mark("{player} drew {first} blind."), mark("You drew {first} blind.")),
    (ev.DrewBlind, ev.DrewBlind): _Sentence(
        mark("{player} drew {first} and {second} blind."), mark("You drew {first} and {second} blind.")
    ),
    (ev.TookFromRow, ev.DrewBlind): _Sentence(
        mark("{player} took {first} and drew {second} blind."),
        mark("You took {first} and drew {second} blind."),
    ),
    (ev.DrewBlind, ev.TookFromRow): _Sentence(
        mark("{player} drew {first} blind and took {second}."),
        mark("You drew {first} blind and took {second}."),
    ),
    (ev.UnseenDraw,): _Sentence(mark("{player} drew a card blind.")),
    (ev.UnseenDraw, ev.UnseenDraw): _Sentence(mark("{player} drew two cards blind.")),
    (ev.TookFromRow, ev.UnseenDraw): _Sentence(mark("{player} took {first} and drew a card blind.")),
    (ev.UnseenDraw, ev.TookFromRow): _Sentence(mark("{player} drew a card blind and took {second}.")),
    (ev.Claimed,): _Sentence(
        mark("{player} claimed **{route}** for {points} with {cards}."),
        mark("You claimed **{route}** for {points} with {cards}."),
    ),
    (ev.TunnelTried,): _Sentence(
        mark("{player} tried the tunnel {route} ({reveal})."),
        mark("You tried the tunnel {route} ({reveal})."),
    ),
    (ev.TunnelTried, ev.Claimed): _Sentence(
        mark("{player} tried the tunnel {route} ({reveal}) and claimed it for {points} with {cards}."),
        mark("You tried the tunnel {route} ({reveal}) and claimed it for {points} with {cards}."),
    ),
    (ev.TunnelTried, ev.Withdrew): _Sentence(
        mark("{player} tried the tunnel {route} ({reveal}) and took the cards back."),
        mark("You tried the tunnel {route} ({reveal}) and took the cards back."),
    ),
    (ev.Withdrew,): _Sentence(mark("{player} took the cards back."), mark("You took the cards back.")),
    (ev.StationBuilt,): _Sentence(
        mark("{player} built a station in **{city}** with {cards}."),
        mark("You built a station in **{city}** with {cards}."),
    ),
    (ev.DepotPlaced,): _Sentence(
        mark("{player} placed a depot in **{city}**."), mark("You placed a depot in **{city}**.")
    ),
    (ev.Offered,): _Sentence(mark("{player} drew tickets."), mark("You drew tickets.")),
    (ev.Kept,): _Sentence(mark("{player} kept {tickets}."), mark("You kept {tickets}.")),
    (ev.Offered, ev.Kept): _Sentence(
        mark("{player} drew tickets and kept {tickets}."), mark("You drew tickets and kept {tickets}.")
    ),
    (ev.UnseenOffer,): _Sentence(mark("{player} drew tickets.")),
    (ev.UnseenKeep,): _Sentence(mark("{player} kept {n}.")),
    (ev.UnseenOffer, ev.UnseenKeep): _Sentence(mark("{player} drew tickets and kept {n}.")),
    (ev.Passed,): _Sentence(mark("{player} had no move and passed."), mark("You had no move and passed.")),
}


def tell_turns(context: ScreenContext, turns: Turns, most: int) -> list[Part]:
    """A line a turn, for the last `most` of them."""
    played = [events for number, events in turns.items() if number]
    told: list[Part] = [tell_turn(context, events) for events in played[-most:]]
    if len(played) > most:
        earlier = context.say_plural(
            "…after {n} earlier turn", "…after {n} earlier turns", len(played) - most
        )
        told.insert(0, SmallPrint(earlier))
    return told


def tell_turn(context: ScreenContext, events: Sequence[ev.Event]) -> str:
    return _tell(context, events, to_player=False)


def tell_own_move(context: ScreenContext, events: Sequence[ev.Event]) -> str:
    return _tell(context, events, to_player=True)


def tell_briefly(context: ScreenContext, events: Sequence[ev.Event]) -> str:
    """For a phone: what was built, without what it cost or which warehouse got a card."""
    placed = [each for each in events if isinstance(each, ev.DepotPlaced)]
    taken = [each for each in events if isinstance(each, ev.UnseenCollect | ev.Restocked)]
    move = [each for each in events if not isinstance(each, ev.DepotPlaced | Aftermath)]
    told = (tell_turn(context, placed), _move_briefly(context, move), tell_turn(context, taken))
    return " ".join(filter(None, told))


def _move_briefly(context: ScreenContext, events: Sequence[ev.Event]) -> str:
    player, last_round = (
        context.name_with_marker(mover(events)),
        any(isinstance(e, ev.LastRound) for e in events),
    )
    for event in () if last_round else events:
        if isinstance(event, ev.Claimed):
            return context.say("{player} claimed **{route}**.", player=player, route=event.route.name)
        if isinstance(event, ev.StationBuilt):
            return context.say("{player} built a station in **{city}**.", player=player, city=event.city)
        if isinstance(event, ev.TunnelTried) and any(isinstance(e, ev.Withdrew) for e in events):
            return context.say(
                "{player} backed out of the tunnel {route}.", player=player, route=event.route.name
            )
    return tell_turn(context, events)


def tell_reveal(context: ScreenContext, tunnel: ev.TunnelTried) -> str:
    if not tunnel.revealed:
        return context.say("no cards to reveal: nothing more to pay")
    cards = row_words(context, tunnel.revealed)
    if not tunnel.surcharge:
        return context.say("{cards}: nothing more to pay", cards=cards)
    return context.say_plural(
        "{cards}: {n} more card to pay", "{cards}: {n} more cards to pay", tunnel.surcharge, cards=cards
    )


def mover(events: Sequence[ev.Event]) -> int:
    """Whose turn these events are."""
    return next(event.seat for event in events if not isinstance(event, ev.RowChanged))


def flattened(turns: Turns) -> tuple[ev.Event, ...]:
    return tuple(event for events in turns.values() for event in events)


def _tell(context: ScreenContext, events: Sequence[ev.Event], *, to_player: bool) -> str:
    deeds = [event for event in events if not isinstance(event, _ASIDES)]
    # A turn that no one sentence covers is told a deed at a time.
    groups = [deeds] if tuple(map(type, deeds)) in _SENTENCES else [[deed] for deed in deeds]
    placed = [event for event in events if isinstance(event, ev.DepotPlaced)]
    told = [_sentence(context, [each], to_player=to_player) for each in placed]
    told += [_sentence(context, group, to_player=to_player) for group in groups]
    for claim in (deed for deed in deeds if isinstance(deed, ev.Claimed)):
        told += _beyond_the_route(context, claim)
    told += [
        tell_aftermath(context, each, to_player=to_player) for each in events if isinstance(each, Aftermath)
    ]
    if any(isinstance(event, ev.RowChanged) and event.resets for event in events):
        told.append(context.say("Three locomotives showed, so the row was dealt again."))
    if any(isinstance(event, ev.LastRound) for event in events):
        told.append(context.say("**That starts the last round!**"))
    return " ".join(told)


def _beyond_the_route(context: ScreenContext, claim: ev.Claimed) -> list[str]:
    """What a claim cost in mountains, and the districts that it completed."""
    route, told = claim.route, []
    if route.mountains:
        told.append(
            context.say_plural(
                "Its mountain cost {trains}.",
                "Its mountains cost {trains}.",
                route.mountains,
                trains=context.more_trains(route.mountains),
            )
        )
    # A player's routes are kept in the order claimed.
    earlier = list(takewhile(lambda each: each is not route, context.public.players[claim.seat].routes))
    for number in districts_joined(context.board, [*earlier, route]):
        if number not in districts_joined(context.board, earlier):
            told.append(context.say("That completes **district {n}**.", n=number))
    return told


def _sentence(context: ScreenContext, deeds: Sequence[ev.Event], *, to_player: bool) -> str:
    sentence = _SENTENCES[tuple(map(type, deeds))]
    values: dict[str, object] = {"player": context.name_with_marker(mover(deeds))}
    for order, deed in zip(("first", "second"), deeds, strict=False):
        values |= _values(context, deed, order)
    return context.say(sentence.to_player if to_player else sentence.about_player, **values)


def _values(context: ScreenContext, deed: ev.Event, order: str) -> dict[str, object]:
    match deed:
        case ev.TookFromRow(_, card) | ev.DrewBlind(_, card):
            return {order: card_words(context, card)}
        case ev.TunnelTried():
            return {"route": deed.route.name, "reveal": tell_reveal(context, deed)}
        case ev.Claimed(_, route, paid):
            points = terms.points(context.language, route.points)
            return {"route": route.name, "points": points, "cards": bundle_words(context, paid)}
        case ev.StationBuilt(_, city, paid):
            return {"city": city, "cards": bundle_words(context, paid)}
        case ev.DepotPlaced(_, city):
            return {"city": city}
        case ev.Kept(_, tickets):
            return {"tickets": context.language.all_of(ticket.name for ticket in tickets)}
        case ev.UnseenKeep(_, count):
            return {"n": count}
    return {}
