"""The public message of a game under way."""

from functools import partial

from bot.chat.blocks import Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.taps import Verb
from bot.chat.wording.story import Turns, flattened, tell_reveal, tell_turns
from bot.chat.wording.text import counted, dated, listed, mentions, relative
from bot.tables.model import Pace, Status
from engine import legal
from engine.events import TunnelTried
from engine.phases import Opening, Tunnel
from render import board_picture

MOST_TURNS_TOLD = 8


def board(context: ScreenContext, turns: Turns, marked: Turns, also_called: tuple[int, ...] = ()) -> Screen:
    """`turns` are told and `marked` are drawn. `also_called` are mentioned besides those to move."""
    table, public = context.table, context.public
    waiting = [seat.user_id for seat in table.seats if seat.wait and seat.user_id]
    others = [user for user in also_called if user not in waiting]
    due = [
        context.table_view.deadlines[place]
        for place in public.waiting_on
        if place in context.table_view.deadlines
    ]
    deadline = f" · due {relative(min(due))}" if due else ""
    text = lines(
        f"### {headline(context)}",
        f"{mentions(waiting)} {_prompt(context)}{deadline}" * bool(waiting),
        f"{mentions(others)} everyone has one more turn" * bool(others),
        tell_turns(context, turns, MOST_TURNS_TOLD),
        open_tunnel(context),
        f"**Row** {context.symbols.row(public.row)}",
        [f"-# {line}" for line in standings(context)],
    )
    buttons = [context.play]
    if table.paused or table.status is Status.SHELVED:
        buttons.append(context.button("Resume", Verb.RESUME, style=Style.GO))
    elif table.options.pace is Pace.ASYNC:
        buttons.append(context.button("Nudge", Verb.NUDGE))
    buttons += [
        context.button("History", Verb.HISTORY),
        context.button("Rules", Verb.RULES, "", "basics"),
        context.button("Table", Verb.MENU),
    ]
    return Screen(text, [buttons], partial(board_picture, public, context.plates, flattened(marked)))


def retired(context: ScreenContext, turns: Turns, *, was_lobby: bool) -> Screen | None:
    """What an old board stays as: its moves, as history. None if it has nothing to say."""
    start = [
        f"**{context.board.title}** began, in this order: {context.names(list(range(len(context.table.seats))))}."
    ]
    text = lines(start * was_lobby, tell_turns(context, turns, MOST_TURNS_TOLD))
    return Screen(text) if text else None


def headline(context: ScreenContext) -> str:
    """Who or what the game is waiting for."""
    table, public = context.table, context.public
    if table.status is Status.SHELVED:
        return "Shelved until someone resumes it"
    if table.paused:
        return "Paused"
    if not table.running:
        return "Resting until someone takes their seat back"
    if isinstance(public.phase, Opening):
        return f"Choosing tickets: {context.names(public.waiting_on)}"
    away = table.seats[public.turn].away_until if table.seats[public.turn].attended else None
    last = "" if public.turns_left is None else "Last round! "
    return f"{last}{context.marked(public.turn)} {f'is away until {dated(away)}' if away else 'to play'}"


def open_tunnel(context: ScreenContext) -> str | None:
    tunnel = tried_tunnel(context)
    if tunnel is None:
        return None
    reveal = tell_reveal(context, tunnel)
    return f"{context.marked(tunnel.seat)} is trying the tunnel **{tunnel.route.name}** ({reveal})."


def tried_tunnel(context: ScreenContext) -> TunnelTried | None:
    phase = context.public.phase
    if not isinstance(phase, Tunnel):
        return None
    return TunnelTried(context.public.turn, phase.route, phase.laid, phase.revealed, phase.surcharge)


def standings(context: ScreenContext) -> list[str]:
    """Everyone's public counts."""
    public, told = context.public, []
    for place, (seat, player) in enumerate(zip(context.table.seats, public.players, strict=True)):
        counts = [
            counted(player.score, "point"),
            counted(player.trains, "train"),
            counted(player.cards, "card"),
            counted(player.tickets, "ticket"),
            *[counted(legal.stations_left(public, place), "station")] * bool(context.board.rules.stations),
        ]
        flags = (
            ["autopilot"] * seat.autopilot + ["away"] * bool(seat.away_until) + ["seat free"] * seat.vacant
        )
        told.append(f"{context.marked(place)} {' · '.join(counts)}{f' ({listed(flags)})' * bool(flags)}")
    return told


def _prompt(context: ScreenContext) -> str:
    opening = isinstance(context.public.phase, Opening)
    return "tap **Play** to see your hand and tickets" if opening else "it's your turn"
