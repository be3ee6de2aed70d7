"""Every refusal in words: why not, and what would work."""

from bot.chat.context import ScreenContext
from bot.chat.purchase import SURCHARGE, Purchase
from bot.chat.wording.routes import cost_words
from bot.chat.wording.symbols import amount, in_words
from bot.chat.wording.text import counted, listed, relative
from bot.tables.denials import Denial, Denied
from engine import legal, phases
from engine import refusals as no
from engine.cards import COLORS, LOCOMOTIVE, Cards
from engine.payments import Cost, payments

_OVER = "This game is over. `/ttr board` shows how it ended, and `/ttr new` starts another."

_DENIALS = {
    Denial.NO_SUCH_TABLE: "That game no longer exists. `/ttr games` lists yours, and `/ttr new` starts one.",
    Denial.UNREADABLE: "This game's saved data can't be read; the bot's host may be able to restore it from a "
    "backup. `/ttr new` starts another here.",
    Denial.CHANNEL_BUSY: "That channel already has a game. Use another, open a thread with "
    "`/ttr new thread:True`, or finish that one with `/ttr end`.",
    Denial.TOO_MANY_FOR_PERSON: "You're at {n} tables, the most for one person. Finish or leave one first: "
    "`/ttr games` lists them.",
    Denial.TOO_MANY_FOR_ANOTHER: "Another of its players is at {n} tables, the most for one person. They need to finish or leave one first.",
    Denial.TOO_MANY_FOR_SERVER: "This server has {n} open tables, its limit. Finish or `/ttr end` one first.",
    Denial.NOT_SEATED: "You have no seat at this table. `/ttr join` takes a free one, `/ttr board` lets you "
    "watch, and `/ttr new` in another channel starts your own.",
    Denial.ALREADY_SEATED: "You already have your seat here. `/ttr hand` opens your panel once the game is on.",
    Denial.TABLE_FULL: "The table is full: this board takes {n} players. Remove a computer, or start another "
    "game with `/ttr new thread:True`.",
    Denial.TOO_FEW_PLAYERS: "A game needs {n} players. Wait for a friend to join, or tap **Add computer**.",
    Denial.TOO_MANY_FOR_BOARD: "That board takes at most {n} players. Free a seat first, or choose another.",
    Denial.COLOR_TAKEN: "Someone else has that colour. Choose another.",
    Denial.NOT_STARTED: "The game hasn't started. Anyone seated can tap **Start** in the lobby.",
    Denial.ALREADY_STARTED: "The game has already started. Tap **Play** on the board, or use `/ttr hand`.",
    Denial.OVER: _OVER,
    Denial.NOT_OVER: "That would show everyone's cards, so it waits until the game is over. `/ttr history` "
    "tells the turns so far.",
    Denial.PAUSED: "The game is paused. Any player can carry on with `/ttr table resume`.",
    Denial.NOT_PAUSED: "The game isn't paused. `/ttr hand` shows whose turn it is.",
    Denial.SHELVED: "This game is shelved. `/ttr table resume` takes it up where it stopped.",
    Denial.STALE: "That button was out of date, so nothing changed. Try again from the latest screen.",
    Denial.ON_AUTOPILOT: "Autopilot has your seat. Take it back first, with `/ttr join`.",
    Denial.NOTHING_TO_UNDO: "There's nothing to take back. Undo works on your own claim or station, if it "
    "turned up no card and nobody has moved since.",
    Denial.NOT_OVERDUE: "That turn isn't past its deadline. Try a **Nudge**, or `/ttr table deadline`.",
    Denial.OWN_DEADLINE: "More time is for the others to give. Play your turn, or `/ttr away` if you can't.",
    Denial.NO_VACANCY: "The game is under way and no seat is free. `/ttr board` lets you watch.",
    Denial.HELD_ANOTHER_SEAT: "You've seen another hand in this game, so you can't take that seat. `/ttr board` "
    "lets you watch.",
    Denial.NOBODY_TO_NUDGE: "The table isn't waiting for anyone else right now.",
    Denial.NUDGE_TOO_SOON: "Give them a little longer: you can nudge {when}.",
    Denial.NUDGE_IN_QUIET_HOURS: "It's their quiet hours. Try again when they're up.",
    Denial.NOT_WAITED_ON: "It isn't your turn, so there are no reminders to snooze.",
    Denial.AWAY_TOO_LONG: "Give a date in the next {n} days. For longer, use autopilot with no date.",
    Denial.HOMELESS: "I have no channel to ask in. Bring the game to one with `/ttr table move` first.",
    Denial.OTHER_SERVER: "A game can only move within its own server. Use `/ttr table move` in a channel there.",
    Denial.QUEUE_FULL: "A queue holds {n} moves. Cancel it to start afresh.",
    Denial.QUEUE_IN_LAST_ROUND: "It's the last round, so your last move is yours to make by hand.",
    Denial.QUEUE_BEFORE_TICKETS: "Choose your tickets first: `/ttr tickets`.",
    Denial.TUNNEL_NEEDS_LIMIT: "A queued tunnel needs a limit on the extra cards you'll pay.",
    Denial.PLANNER_OFF: "This table plays without the planner. Your panel still shows what each ticket needs.",
    Denial.NOTHING_TO_COLLECT: "Your plan needs no more cards. Queue a route to claim instead.",
}


def explain_denial(denied: Denied) -> str:
    return _DENIALS[denied.why].format(n=int(denied.figure), when=relative(denied.figure))


def explain_shortfall(context: ScreenContext, purchase: Purchase) -> str:
    best = _best(purchase.cost, context.view.hand)
    way_out = " Take your cards back with `/ttr tunnel pay:withdraw`." * (purchase.key == SURCHARGE)
    return f"{purchase.name} needs {cost_words(purchase.cost)}; {best}.{way_out}"


def explain_refusal(context: ScreenContext, reason: no.Reason) -> str:
    match reason:
        case no.GameOver():
            return _OVER
        case no.NotYourTurn(seats) if isinstance(context.public.phase, phases.Opening):
            return f"You've chosen your tickets. The first turn waits for {context.names(seats)}."
        case no.NotYourTurn(seats):
            can_queue = context.public.turns_left is None
            meanwhile = (
                "`/ttr queue` lines up your next move" if can_queue else "`/ttr hand` shows your cards"
            )
            return f"It isn't your turn: {context.names(seats)} is playing. {meanwhile}."
        case no.WrongPhase(phase):
            return _what_now(phase)
        case no.NoCardsToDraw():
            rest = (
                "Take one from the row" if legal.drawable_slots(context.public) else "Try a route or tickets"
            )
            return f"The deck and the discards are empty. {rest}."
        case no.NoSuchCard():
            return f"That place in the row is empty. The row: {context.symbols.row(context.public.row)}."
        case no.LocomotiveAsSecondCard():
            return "A face-up locomotive can only be your first card. Take another, or draw blind."
        case no.RouteTaken(route, owner):
            return (
                f"{route.name} belongs to {context.name(owner)}. Your panel lists the routes you can claim."
            )
        case no.RouteClosed(route):
            least = context.board.rules.doubles_from
            return (
                f"{route.name} is closed: below {least} players, only one half of a double route is used. "
                "Choose another route."
            )
        case no.OwnsOtherHalf(route):
            return f"You own the other half of {route.name}, and nobody may own both. Choose another route."
        case no.NotEnoughTrains(route, trains):
            needed = counted(route.length, "train")
            return f"{route.name} needs {needed} and you have {trains}. Try a shorter route."
        case no.CannotAfford(cost):
            return f"That needs {cost_words(cost)}; {_best(cost, context.view.hand)}."
        case no.WrongPayment(cost):
            way = next(payments(cost, context.view.hand), None)
            return f"That needs exactly {cost_words(cost)}." + (
                f" You could pay {in_words(way)}." if way else ""
            )
        case no.CardsNotHeld(missing):
            return f"You're {in_words(missing)} short of that. Leave `pay` out to see the ways you can pay."
        case no.NotOnBoard():
            return "That isn't on this board. `/ttr board` shows what is."
        case no.NoStationsLeft(allowance):
            none = f"You've built all {allowance} stations" if allowance else "This board has no stations"
            return f"{none}. Draw cards, claim a route or draw tickets."
        case no.CityHasStation(city, owner):
            return (
                f"{context.name(owner)} has a station in {city}, and a city holds only one. Try a neighbour."
            )
        case no.NoTicketsLeft():
            return "No tickets are left to draw. Take cards or claim a route."
        case no.BadTicketChoice(least, most_long):
            return f"Keep {keep_rule(least, most_long)}. `/ttr tickets` shows those on offer."
        case no.MustMove():
            return "You can pass only with no move at all. `/ttr hand` shows what you can do."


def keep_rule(least: int, most_long: int | None) -> str:
    return f"at least {least}" + ("" if most_long is None else f", and no more than {most_long} long")


def _what_now(phase: phases.Phase) -> str:
    match phase:
        case phases.Opening() | phases.TicketChoice():
            return "Choose which tickets to keep first: `/ttr tickets`."
        case phases.SecondCard():
            return "You've taken one card, so finish by taking a second: `/ttr draw`."
        case phases.Tunnel(route):
            return f"Settle the tunnel {route.name} first: pay or take your cards back with `/ttr tunnel`."
    return "There's no tunnel or ticket choice to settle. Draw cards, claim a route or draw tickets."


def _best(cost: Cost, hand: Cards) -> str:
    if cost.mixed:
        return f"you hold {counted(sum(hand), 'card')}"
    color = max(COLORS, key=hand.__getitem__) if cost.color is None else cost.color
    held = [amount(color, hand[color])] * bool(hand[color] and cost.size > cost.locomotives)
    held += [amount(LOCOMOTIVE, hand[LOCOMOTIVE])] * bool(hand[LOCOMOTIVE] and cost.wild)
    if not held:
        return "you have none"
    return f"{'your best is' if cost.color is None else 'you have'} {listed(held)}"
