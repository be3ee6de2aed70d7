"""Warehouses and depots in words. Stored cards are named only to whoever takes them."""

from itertools import islice

from bot.chat.context import ScreenContext
from bot.chat.wording.cards import bundle_words
from bot.chat.wording.phone import in_lines
from engine import depots
from engine import events as ev
from engine.boards.board import Route
from engine.views import PublicView
from engine.words import terms
from render import PLAYER_MARKERS

Aftermath = ev.Stored | ev.UnseenStore | ev.Collected | ev.UnseenCollect | ev.Restocked
"""What a move does to the warehouses, which is told after the move itself."""


def blind_cards(public: PublicView) -> int:
    """How many cards could now be drawn blind, allowing for the one that a draw stores."""
    unseen = public.deck_size + sum(public.discards)
    if not depots.stores_card(public):
        return unseen
    if depots.someone_is_out(public.players):
        return unseen + sum(player.warehouse for player in public.players)
    return unseen - 1


def depots_left(context: ScreenContext, seat: int) -> str | None:
    if not context.public.setup.has_depots:
        return None
    return context.say_plural("{n} depot left", "{n} depots left", context.public.players[seat].depots_left)


def stored(context: ScreenContext, seat: int) -> str:
    return context.say_plural("{n} card stored", "{n} cards stored", context.public.players[seat].warehouse)


def depot_cities(context: ScreenContext, seat: int) -> str | None:
    cities = context.public.players[seat].depots
    if not cities:
        return None
    return context.say_plural(
        "Depot in {cities}", "Depots in {cities}", len(cities), cities=context.language.all_of(cities)
    )


def warehouse_line(context: ScreenContext) -> str | None:
    """Each warehouse's size, beside the cities from which it can be taken."""
    if not context.public.setup.has_depots:
        return None
    pieces = [
        context.language.labelled(
            f"{_marker(context, seat)} {', '.join(player.depots)}", f"**{player.warehouse}**"
        )
        for seat, player in enumerate(context.public.players)
        if player.depots
    ]
    # Translators: before each player's depots and the size of their warehouse, like "Paris: 3".
    return in_lines([context.say("**Stored cards**"), *pieces]) if pieces else None


def first_depots(context: ScreenContext) -> str | None:
    """They belong to no turn, so a board tells them until everyone has had one."""
    public = context.public
    if public.turns_played >= len(public.players):
        return None
    placed = [
        f"{_marker(context, seat)} {player.depots[0]}"
        for seat, player in enumerate(public.players)
        if player.depots
    ]
    return in_lines([context.say("**First depots**"), *reversed(placed)]) if placed else None


def latest_first_depot(public: PublicView) -> list[ev.Event]:
    """For a board to mark, until the first turn gives it something else."""
    placed = (ev.DepotPlaced(seat, each.depots[0]) for seat, each in enumerate(public.players) if each.depots)
    return [] if public.turns_played else list(islice(placed, 1))


def within_reach(context: ScreenContext, route: Route) -> str | None:
    """The most that claiming `route` could take from warehouses."""
    public = context.public
    choices = depots.collections(public, context.view.seat, route)
    cards = max(sum(public.players[owner].warehouse for owner in owners) for owners in choices)
    if not cards:
        return None
    return context.say_plural("{n} stored card to take", "{n} stored cards to take", cards)


def take_label(context: ScreenContext, owners: tuple[int, ...]) -> str:
    cards = terms.cards(context.language, sum(context.public.players[owner].warehouse for owner in owners))
    if len(owners) > 1:
        # Translators: a button that takes two warehouses. {cards} is like "7 cards".
        return context.say("Take both: {cards}", cards=cards)
    if owners[0] == context.view.seat:
        # Translators: a button that takes the reader's own warehouse.
        return context.say("Take mine: {cards}", cards=cards)
    # Translators: a button that takes another player's warehouse.
    return context.say("Take {player}'s: {cards}", player=context.labels[owners[0]], cards=cards)


def tell_aftermath(context: ScreenContext, event: Aftermath, *, to_player: bool) -> str:
    say = context.say
    if isinstance(event, ev.Restocked):
        return say("No card was left to draw, so the warehouses were shuffled into a new deck.")
    owner, own = context.name(event.warehouse), event.warehouse == event.seat
    if isinstance(event, ev.Stored | ev.UnseenStore):
        if to_player and own:
            return say("Your warehouse got a card.")
        if own:
            # Translators: "Their" is the one player who has just drawn cards.
            return say("Their warehouse got a card.")
        return say("{owner}'s warehouse got a card.", owner=owner)
    if isinstance(event, ev.Collected):
        cards = bundle_words(context, event.cards)
    else:
        cards = terms.cards(context.language, event.count)
    if to_player and own:
        return say("You gave up a depot and emptied your warehouse: {cards}.", cards=cards)
    if to_player:
        return say("You gave up a depot and emptied {owner}'s warehouse: {cards}.", owner=owner, cards=cards)
    if own:
        # Translators: "They" is the one player who has just claimed a route.
        return say("They gave up a depot and emptied their own warehouse: {cards}.", cards=cards)
    # Translators: "They" is the one player who has just claimed a route.
    return say("They gave up a depot and emptied {owner}'s warehouse: {cards}.", owner=owner, cards=cards)


def bonus_standing(context: ScreenContext) -> str:
    """What a depot that is used may cost at the end."""
    view = context.view
    rivals = (each.depots_left for seat, each in enumerate(context.public.players) if seat != view.seat)
    return context.say(
        "Most depots left at the end scores {points}. You have {n}; no rival has more than {most}.",
        points=depots.MOST_DEPOTS_POINTS,
        n=view.me.depots_left,
        most=max(rivals),
    )


def _marker(context: ScreenContext, seat: int) -> str:
    return PLAYER_MARKERS[context.table.seats[seat].color]
