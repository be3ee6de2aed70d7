"""Where a game stands, as everyone may know it."""

from bot.chat.blocks import SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.wording.depots import depots_left, stored
from bot.chat.wording.fair_play import countdown
from bot.chat.wording.markup import dated, dotted
from bot.chat.wording.story import tell_reveal
from bot.tables.model import Occupant, Status
from engine import legal
from engine.events import TunnelTried
from engine.phases import Opening, OpeningDepot, Tunnel
from engine.words import terms


def headline(context: ScreenContext) -> str:
    """Who or what the game is waiting for."""
    say, table, public = context.say, context.table, context.public
    if table.status is Status.SHELVED:
        return say("Shelved until someone resumes it")
    if table.paused:
        return say("Paused")
    if not table.running:
        return say("Resting until someone takes their seat back")
    if isinstance(public.phase, Opening):
        return say("Choosing tickets: {players}", players=context.names(public.waiting_on))
    occupant, player = table.seats[public.turn], context.name_with_marker(public.turn)
    if occupant.attended and occupant.away_until:
        waiting = say("{player} is away until {date}", player=player, date=dated(occupant.away_until))
    elif isinstance(public.phase, OpeningDepot):
        waiting = say("{player} to place a depot", player=player)
    else:
        waiting = say("{player} to play", player=player)
    return waiting if public.turns_left is None else " ".join([say("Last round!"), waiting])


def whereabouts(context: ScreenContext, *facts: str | None) -> SmallPrint:
    """Which game a private screen is of, and when its player's move is due."""
    lost = context.say("I can't post there: `/ttr table move` in another channel")
    deadline = countdown(context, context.my_deadline)
    return SmallPrint(dotted(context.title, *facts, deadline, lost if context.table.homeless else None))


def open_tunnel(context: ScreenContext) -> str | None:
    tunnel = tried_tunnel(context)
    if tunnel is None:
        return None
    return context.say(
        "{player} is trying the tunnel **{route}** ({reveal}).",
        player=context.name_with_marker(tunnel.seat),
        route=tunnel.route.name,
        reveal=tell_reveal(context, tunnel),
    )


def tried_tunnel(context: ScreenContext) -> TunnelTried | None:
    phase = context.public.phase
    if not isinstance(phase, Tunnel):
        return None
    return TunnelTried(context.public.turn, phase.route, phase.laid, phase.revealed, phase.surcharge)


def standings(context: ScreenContext) -> list[str]:
    """Everyone's public counts."""
    language, public, told = context.language, context.public, []
    for seat, player in enumerate(public.players):
        counts = [
            terms.points(language, player.score),
            context.trains(player.trains),
            terms.cards(language, player.cards),
            terms.tickets(language, player.tickets),
        ]
        if context.board.rules.stations:
            counts.append(terms.stations(language, legal.stations_left(public, seat)))
        if left := depots_left(context, seat):
            counts += [left, stored(context, seat)]
        line = f"{context.name_with_marker(seat)} {' · '.join(counts)}"
        if marks := _marks(context, context.table.seats[seat]):
            line += f" ({language.all_of(marks)})"
        told.append(line)
    return told


def _marks(context: ScreenContext, occupant: Occupant) -> list[str]:
    marks = []
    if occupant.autopilot:
        marks.append(context.say("autopilot"))
    if occupant.away_until:
        # Translators: After a player's name: they are absent.
        marks.append(context.say("away"))
    if occupant.vacant:
        marks.append(context.say("seat free"))
    return marks
