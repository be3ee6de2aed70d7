"""Setting up queued moves."""

from bot.chat.blocks import MAX_OPTIONS, Button, Buttons, Heading, Menu, Option, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.taps import Verb, pack_indices
from bot.chat.wording.holdings import hand_line
from bot.chat.wording.orders import any_color_of, order_words, queue_status
from bot.chat.wording.places import route_gain
from bot.chat.wording.routes import distinct, half_name, route_kind, route_option
from bot.tables.orders import MAX_TURNS, ClaimRoute, CollectForPlan, FollowPlan, Order, TakeColors, can_follow
from engine import legal
from engine.boards.board import Route
from engine.cards import Card
from engine.phases import TUNNEL_REVEAL, TurnStart
from engine.words import terms
from engine.words.language import capital


def shortcuts(context: ScreenContext) -> list[Button]:
    """The queue's buttons on a waiting player's panel."""
    if context.public.turns_left is not None:
        return []
    return [*_for_plan(context), context.button(context.say("Queue a move"), Verb.QUEUE), *_cancel(context)]


def queue(context: ScreenContext, note: str = "") -> Screen:
    say, language, options = context.say, context.language, _route_options(context)
    cut = len(options) > MAX_OPTIONS
    if cut:
        claim = say("Claim when I can afford it ({shown} of {n})", shown=MAX_OPTIONS, n=len(options))
    else:
        claim = say("Claim when I can afford it")
    about_plan = say(
        "**Follow my plan** draws for your plan and claims its routes, tunnels apart, for up to {n} "
        "turns. **Collect for my plan** only draws.",
        n=MAX_TURNS,
    )
    colors = [
        Option(capital(terms.card_name(language, card)), str(card.value), symbol=(card,))
        for card in context.board.card_kinds
    ]
    return Screen(
        Heading(say("Queue a move")),
        pictures.own_map(context),
        note,
        _at_once(context) or say("It plays the moment your turn comes, and nobody else sees it."),
        say(
            "A route is claimed once you can afford it, drawing for it until then, for up to {n} turns. "
            "Everything stops if your plan is cut or the last round starts.",
            n=MAX_TURNS,
        ),
        about_plan if context.table.options.planner else None,
        queue_status(context),
        SmallPrint(say("`/ttr queue route:` reaches any route.")) if cut else None,
        hand_line(context),
        Menu(claim, context.tap(Verb.QUEUE_ROUTE), options[:MAX_OPTIONS]),
        Menu(
            say("Take these colours, else draw blind"),
            context.tap(Verb.QUEUE_COLORS),
            colors,
            most=len(colors),
        ),
        Buttons(
            *_for_plan(context),
            context.button(say("Just draw blind"), Verb.QUEUE_COLORS, ""),
            *_cancel(context),
            context.back,
        ),
    )


def how_long(context: ScreenContext, colors: tuple[Card, ...]) -> Screen:
    say, language = context.say, context.language
    title = (
        say("Take {colors}, else draw blind", colors=any_color_of(language, colors))
        if colors
        else say("Draw blind")
    )
    buttons = [
        context.button(
            terms.turns(language, turns), Verb.QUEUE_TAKE, turns, pack_indices(colors), style=Style.MAIN
        )
        for turns in (1, 2, 3, MAX_TURNS)
    ]
    return Screen(
        Heading(title),
        pictures.own_map(context),
        _at_once(context),
        say("For up to how many turns?"),
        Buttons(*buttons, context.back),
    )


def tunnel_limit(context: ScreenContext, route: Route, turns: int) -> Screen:
    say = context.say
    buttons = [
        context.button(
            # Translators: How many extra cards may be paid for a tunnel.
            say("Up to {n}", n=limit) if limit else say("None"),
            Verb.QUEUE_ROUTE,
            route.key,
            limit,
            turns,
            style=Style.MAIN,
        )
        for limit in range(TUNNEL_REVEAL + 1)
    ]
    return Screen(
        Heading(say("{route} is a tunnel", route=half_name(context.language, route))),
        pictures.own_map(context),
        _at_once(context),
        say("How many extra cards may I pay? Past that, I take your cards back."),
        Buttons(*buttons, context.back),
    )


def which_half(context: ScreenContext, halves: list[Route], turns: int) -> Screen:
    """For a double whose halves take the same cards, and so cannot be told apart by typing."""
    buttons = [
        context.button(route_kind(context.language, half), Verb.QUEUE_ROUTE, half.key, "", turns)
        for half in halves
    ]
    return Screen(
        Heading(context.say("Which half of {route}?", route=halves[0].name)),
        _at_once(context),
        Buttons(*buttons, context.back),
    )


def confirm_now(context: ScreenContext, order: Order, note: str) -> Screen:
    """For an order typed on the player's own turn."""
    say = context.say
    match order:
        case ClaimRoute(key, limit):
            tap = context.tap(Verb.QUEUE_ROUTE, key, "" if limit is None else limit, order.turns)
        case TakeColors(colors):
            tap = context.tap(Verb.QUEUE_TAKE, order.turns, pack_indices(colors))
        case CollectForPlan():
            tap = context.tap(Verb.QUEUE_PLAN, order.turns)
        case FollowPlan():
            tap = context.tap(Verb.QUEUE_FOLLOW, order.turns)
    return Screen(
        Heading(say("Play it now?")),
        _at_once(context),
        say("**To queue:** {order}.", order=order_words(context, order)),
        note,
        hand_line(context),
        Buttons(Button(say("Queue it and play now"), tap, Style.GO), context.back),
    )


def plays_at_once(context: ScreenContext) -> bool:
    public = context.public
    return context.my_move and isinstance(public.phase, TurnStart) and public.turns_left is None


def _at_once(context: ScreenContext) -> str | None:
    if not plays_at_once(context):
        return None
    return context.say("⚠️ It is your turn, so what you queue plays at once.")


def _route_options(context: ScreenContext) -> list[Option]:
    view = context.view
    claimable, wanted = legal.claimable(view), context.wanted_routes
    routes = sorted(
        view.board.routes_in(legal.open_routes(view.public, view.seat)),
        key=lambda route: (route not in wanted, not route.bit & claimable, -route.length),
    )
    return [
        route_option(context.language, route, wanted=route in wanted, gain=route_gain(context, route))
        for route in distinct(routes)
    ]


def _for_plan(context: ScreenContext) -> list[Button]:
    queued = {type(order) for order in context.table_view.queue.orders}
    buttons = []
    if context.plan and can_follow(context.view, context.plan) and FollowPlan not in queued:
        buttons.append(context.button(context.say("Follow my plan"), Verb.QUEUE_FOLLOW, style=Style.MAIN))
    if context.plan and context.plan.shortfall.cards and CollectForPlan not in queued:
        buttons.append(context.button(context.say("Collect for my plan"), Verb.QUEUE_PLAN))
    return buttons


def _cancel(context: ScreenContext) -> list[Button]:
    if not context.table_view.queue.orders:
        return []
    return [context.button(context.say("Cancel queue"), Verb.QUEUE_CANCEL, style=Style.DANGER)]
