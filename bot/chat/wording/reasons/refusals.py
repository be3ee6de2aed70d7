"""Why the rules refused a move, and what would work."""

from bot.chat.context import ScreenContext
from bot.chat.purchase import SURCHARGE, Purchase
from bot.chat.wording.cards import row_words
from bot.chat.wording.reasons.denials import explain_denial
from bot.chat.wording.routes import cost_words
from bot.tables.denials import Denial, Denied
from engine import legal, phases
from engine import refusals as no
from engine.cards import COLORS, LOCOMOTIVE
from engine.payments import Cost, payments
from engine.words import terms
from engine.words.language import Language


def purchase_name(language: Language, purchase: Purchase) -> str:
    if purchase.route:
        return purchase.route.name
    if purchase.city is None:
        # Translators: The subject of “{purchase} needs {cost}”.
        return language.say("The surcharge")
    if purchase.city:
        return language.say("A station in {city}", city=purchase.city)
    return language.say("A station in any city")


def explain_shortfall(context: ScreenContext, purchase: Purchase) -> str:
    told = _shortfall(context, purchase_name(context.language, purchase), purchase.cost)
    if purchase.key != SURCHARGE:
        return told
    return " ".join([told, context.say("Take your cards back with `/ttr tunnel pay:withdraw`.")])


def explain_refusal(context: ScreenContext, reason: no.Reason) -> str:
    say, language = context.say, context.language
    match reason:
        case no.GameOver():
            return explain_denial(language, Denied(Denial.OVER))
        case no.NotYourTurn(seats):
            return _not_your_turn(context, context.names(seats))
        case no.WrongPhase(phase):
            return _what_now(language, phase)
        case no.NoCardsToDraw() if legal.drawable_slots(context.public):
            return say("The deck and the discards are empty. Take one from the row.")
        case no.NoCardsToDraw():
            return say("The deck and the discards are empty. Try a route or tickets.")
        case no.NoSuchCard():
            return say(
                "That place in the row is empty. The row: {row}.", row=row_words(context, context.public.row)
            )
        case no.LocomotiveAsSecondCard():
            return say("A face-up locomotive can only be your first card. Take another, or draw blind.")
        case no.RouteTaken(route, owner):
            return say(
                "{route} belongs to {player}. Your panel lists the routes you can claim.",
                route=route.name,
                player=context.name(owner),
            )
        case no.RouteClosed(route):
            return say(
                "{route} is closed: below {n} players, only one half of a double route is used. "
                "Choose another route.",
                route=route.name,
                n=context.board.rules.doubles_from,
            )
        case no.OwnsOtherHalf(route):
            return say(
                "You own the other half of {route}, and nobody may own both. Choose another route.",
                route=route.name,
            )
        case no.NotEnoughTrains(route, trains) if route.mountains:
            return say(
                "{route} needs {trains}, counting its {mountains}, and you have {n}. Try a shorter route.",
                route=route.name,
                trains=context.trains(route.trains),
                mountains=terms.mountains(language, route.mountains),
                n=trains,
            )
        case no.NotEnoughTrains(route, trains):
            return say(
                "{route} needs {trains} and you have {n}. Try a shorter route.",
                route=route.name,
                trains=context.trains(route.trains),
                n=trains,
            )
        case no.CannotAfford(cost):
            # Translators: The subject of “{purchase} needs {cost}”.
            return _shortfall(context, say("That move"), cost)
        case no.WrongPayment(cost):
            return _wrong_payment(context, cost)
        case no.CardsNotHeld(missing):
            return say(
                "You're {cards} short of that. Leave `pay` out to see the ways you can pay.",
                cards=terms.payment(language, missing),
            )
        case no.NotOnBoard():
            return say("That isn't on this board. `/ttr board` shows what is.")
        case no.NoStationsLeft(0):
            return say("This board has no stations. Draw cards, claim a route or draw tickets.")
        case no.NoStationsLeft(allowance):
            return context.say_plural(
                "You've built your {n} station. Draw cards, claim a route or draw tickets.",
                "You've built all {n} stations. Draw cards, claim a route or draw tickets.",
                allowance,
            )
        case no.CityHasStation(city, owner) if context.public.setup.has_depots:
            return say(
                "{player} has a station in {city}, which leaves no room for a depot or a station. "
                "Try a neighbour.",
                player=context.name(owner),
                city=city,
            )
        case no.CityHasStation(city, owner):
            return say(
                "{player} has a station in {city}, and a city holds only one. Try a neighbour.",
                player=context.name(owner),
                city=city,
            )
        case no.NoTicketsLeft():
            return say("No tickets are left to draw. Take cards or claim a route.")
        case no.BadTicketChoice(least, None):
            return say("Keep at least {n}. `/ttr tickets` shows those on offer.", n=least)
        case no.BadTicketChoice(least, most_long):
            return say(
                "Keep at least {n}, and no more than {long} long. `/ttr tickets` shows those on offer.",
                n=least,
                long=most_long,
            )
        case no.NoDepotsInGame():
            return say(
                "This table plays without Warehouses & Depots. `/ttr new depots:True` opens one with them."
            )
        case no.NotEnoughDepots(0):
            return say("You have no depots left, to place or to give up for a warehouse.")
        case no.NotEnoughDepots():
            return say("Each warehouse costs a depot, and you have only one left. Take one of them.")
        case no.CityHasDepot(city, owner):
            return say(
                "{player} has a depot in {city}, which leaves no room for a depot or a station. "
                "Try a neighbour.",
                player=context.name(owner),
                city=city,
            )
        case no.BorderTakesNoDepot(city):
            return say("{city} is a border crossing, which takes no depot. Choose a city.", city=city)
        case no.NoSuchWarehouse():
            return say("Nobody at this table has that warehouse. Your panel lists them.")
        case no.NoDepotOnRoute(route, owner):
            return say(
                "{player} has no depot at either end of {route}, so that warehouse is out of reach.",
                player=context.name(owner),
                route=route.name,
            )
        case no.WarehouseEmpty(owner):
            return say(
                "{owner}'s warehouse is empty, so there is nothing to take.", owner=context.name(owner)
            )
        case no.LastCardIsStored():
            return say("The last card of the deck goes to a warehouse, so take one from the row.")
        case no.MustMove():
            return say("You can pass only with no move at all. `/ttr hand` shows what you can do.")


def _not_your_turn(context: ScreenContext, players: str) -> str:
    if isinstance(context.public.phase, phases.Opening):
        return context.say("You've chosen your tickets. The first turn waits for {players}.", players=players)
    if isinstance(context.public.phase, phases.OpeningDepot):
        return context.say(
            "First depots are placed from the last player back to the first. Now it's up to {player}.",
            player=players,
        )
    if context.public.turns_left is None:
        return context.say(
            "It isn't your turn: {player} is playing. `/ttr queue` lines up your next move.", player=players
        )
    return context.say(
        "It isn't your turn: {player} is playing. `/ttr hand` shows your cards.", player=players
    )


def _what_now(language: Language, phase: phases.Phase) -> str:
    match phase:
        case phases.Opening() | phases.TicketChoice():
            return language.say("Choose which tickets to keep first: `/ttr tickets`.")
        case phases.OpeningDepot():
            return language.say("Place your first depot before anything else: `/ttr table depot`.")
        case phases.SecondCard():
            return language.say("You've taken one card, so finish by taking a second: `/ttr draw`.")
        case phases.Tunnel(route):
            return language.say(
                "Settle the tunnel {route} first: pay or take your cards back with `/ttr tunnel`.",
                route=route.name,
            )
    return language.say(
        "There's no tunnel or ticket choice to settle. Draw cards, claim a route or draw tickets."
    )


def _wrong_payment(context: ScreenContext, cost: Cost) -> str:
    price, way = cost_words(context.language, cost), next(payments(cost, context.view.hand), None)
    if way is None:
        return context.say("That needs exactly {cost}.", cost=price)
    return context.say(
        "That needs exactly {cost}. You could pay {cards}.",
        cost=price,
        cards=terms.payment(context.language, way),
    )


def _shortfall(context: ScreenContext, what: str, cost: Cost) -> str:
    language, hand = context.language, context.view.hand
    price = cost_words(language, cost)
    if cost.mixed:
        held = terms.cards(language, sum(hand))
        return context.say(
            "{purchase} needs {cost}; you hold {cards}.", purchase=what, cost=price, cards=held
        )
    color = max(COLORS, key=hand.__getitem__) if cost.color is None else cost.color
    useful = []
    if hand[color] and cost.size > cost.locomotives:
        useful.append(terms.amount(language, color, hand[color]))
    if hand[LOCOMOTIVE] and cost.wild:
        useful.append(terms.amount(language, LOCOMOTIVE, hand[LOCOMOTIVE]))
    if not useful:
        return context.say("{purchase} needs {cost}; you have none.", purchase=what, cost=price)
    held = language.all_of(useful)
    if cost.color is None:
        return context.say(
            "{purchase} needs {cost}; your best is {cards}.", purchase=what, cost=price, cards=held
        )
    return context.say("{purchase} needs {cost}; you have {cards}.", purchase=what, cost=price, cards=held)
