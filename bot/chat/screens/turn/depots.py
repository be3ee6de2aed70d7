"""Warehouses & Depots: placing a depot, choosing where draws store, and taking a warehouse."""

from bot.chat.blocks import Button, Buttons, Heading, Menu, Option, Screen, Style
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.turn.sites import city_menus
from bot.chat.taps import Verb, pack_cards, pack_owners
from bot.chat.wording import holdings
from bot.chat.wording.cards import bundle_words
from bot.chat.wording.depots import (
    bonus_standing,
    depot_cities,
    depots_left,
    first_depots,
    stored,
    take_label,
    warehouse_line,
)
from bot.chat.wording.markup import dotted
from bot.chat.wording.orders import queue_status
from bot.chat.wording.standings import whereabouts
from engine import depots
from engine.actions import Claim
from engine.ai import advice
from engine.boards.names import fold
from engine.phases import OpeningDepot, SecondCard

MOST_SUGGESTED = 2


def warehouse_menu(context: ScreenContext) -> Menu | None:
    """It shows the standing choice, so a draw asks nothing."""
    say, public = context.say, context.public
    # Between two cards it would look like a choice for this draw, whose card is stored already.
    if not public.setup.has_depots or (context.my_move and isinstance(public.phase, SecondCard)):
        return None
    options = [
        Option(
            say("My draws fill my warehouse")
            if seat == context.view.seat
            else say("My draws fill {player}'s warehouse", player=context.labels[seat]),
            str(seat),
            dotted(stored(context, seat), depot_cities(context, seat)),
            chosen=seat == context.table_view.warehouse,
        )
        for seat in range(len(public.players))
    ]
    return Menu(say("Warehouse"), context.tap(Verb.SET_WAREHOUSE), options)


def first_site(context: ScreenContext, note: str = "") -> Screen:
    """The panel, while the table waits for this player's first depot."""
    say = context.say
    return Screen(
        Heading(say("Place your first depot")),
        whereabouts(context, depots_left(context, context.view.seat)),
        pictures.own_map(context),
        queue_status(context),
        holdings.ticket_lines(context),
        note,
        first_depots(context),
        say("💡 Each turn that you draw cards, one more goes unseen to a warehouse of your choice."),
        f"💡 {_what_it_does(context)}",
        say("**Choose a city for your depot**, ideally one that you will build into later."),
        _site_menus(context),
        Buttons(*_suggestions(context), context.hint, _rules(context), context.more),
        is_panel=True,
    )


def later_site(context: ScreenContext) -> Screen:
    return Screen(
        Heading(context.say("Place a depot")),
        pictures.own_map(context),
        _what_it_does(context),
        context.say("Placing one doesn't use up your turn."),
        bonus_standing(context),
        warehouse_line(context),
        _site_menus(context),
        Buttons(*_suggestions(context), _rules(context), context.back),
    )


def confirm_site(context: ScreenContext, city: str) -> Screen:
    say, later = context.say, not isinstance(context.public.phase, OpeningDepot)
    last = later and context.view.me.depots_left == 1
    return Screen(
        Heading(say("A depot in {city}", city=city)),
        pictures.close_up(context, city),
        say("It stays there for good, and this can't be undone."),
        say("No station can be built in a city with a depot.") if context.board.rules.stations else None,
        bonus_standing(context) if later else None,
        say("⚠️ It is your last depot: with none left, you can't take any warehouse.") if last else None,
        Buttons(
            # Translators: a button that places the depot.
            context.button(say("Place it"), Verb.PLACE_DEPOT, city, style=Style.GO),
            context.button(say("Back"), Verb.DEPOTS),
        ),
    )


def which_warehouses(context: ScreenContext, claim: Claim) -> Screen:
    """The last step of a claim into a depot's city. Any answer makes the claim."""
    say, public, seat, route = context.say, context.public, context.view.seat, claim.route
    # A depot may cost the bonus, so green is kept for the adviser's answer.
    advised = advice.warehouses_to_take(context.view, claim) if context.table.options.planner else None

    def answer(label: str, owners: tuple[int, ...]) -> Button:
        style = Style.GO if owners == advised else Style.PLAIN
        payment = pack_cards(claim.payment)
        return context.button(label, Verb.PAY, route.key, payment, pack_owners(owners), style=style)

    takes = [
        answer(take_label(context, each), each) for each in depots.collections(public, seat, route) if each
    ]
    return Screen(
        Heading(say("Take a warehouse too?")),
        pictures.close_up(context, route),
        say(
            "You are about to pay {cards} for **{route}**. Each warehouse costs an unused depot.",
            cards=bundle_words(context, claim.payment),
            route=route.name,
        ),
        [
            f"{context.name_with_marker(owner)} {stored(context, owner)}"
            for owner in depots.collectable(public, seat, route)
        ],
        bonus_standing(context),
        say("If you back out of the tunnel, you take nothing and keep your depots.")
        if route.tunnel
        else None,
        Buttons(*takes),
        Buttons(
            answer(say("Only claim the route"), ()),
            context.button(say("Back"), Verb.PRICE, route.key),
        ),
    )


def best_sites(context: ScreenContext) -> list[str]:
    """Those that the adviser would choose. None where the table plays without it."""
    return advice.depot_sites(context.view, context.plan, MOST_SUGGESTED) if context.plan else []


def _what_it_does(context: ScreenContext) -> str:
    return context.say(
        "Whoever claims a route into your depot's city, you or a rival, may give up an unused depot to take "
        "every card in your warehouse."
    )


def _site_menus(context: ScreenContext) -> list[Menu]:
    on_the_way = {city for route in context.wanted_routes for city in (route.a, route.b)}
    options = [
        # Translators: under a city's name in a menu. The reader's planned routes pass through it.
        Option(city, city, context.say("On your way") if city in on_the_way else "")
        for city in sorted(depots.depot_sites(context.public, context.view.seat), key=fold)
    ]
    return city_menus(context, context.tap(Verb.DEPOT), options)


def _suggestions(context: ScreenContext) -> list[Button]:
    return [context.button(city, Verb.DEPOT, city, style=Style.GO) for city in best_sites(context)]


def _rules(context: ScreenContext) -> Button:
    return context.button(context.say("Rules"), Verb.RULES, "", "depots")
