"""The public message of a game under way."""

from functools import partial

from bot.chat.scene import Scene
from bot.chat.screen import Screen, Style, lines
from bot.chat.screens.story import Turns, flattened, tell_reveal, tell_turns
from bot.chat.taps import Verb
from bot.chat.text import counted, dated, listed, mentions, relative
from bot.tables.model import Pace, Status
from engine import legal
from engine.events import TunnelTried
from engine.phases import Opening, Tunnel
from render import board_picture

MOST_TURNS_TOLD = 8


def board(scene: Scene, turns: Turns, marked: Turns, also_called: tuple[int, ...] = ()) -> Screen:
    """`turns` are told and `marked` are drawn. `also_called` are mentioned besides those to move."""
    table, public = scene.table, scene.public
    waiting = [seat.user_id for seat in table.seats if seat.wait and seat.user_id]
    others = [user for user in also_called if user not in waiting]
    due = [scene.sight.deadlines[place] for place in public.waiting_on if place in scene.sight.deadlines]
    deadline = f" · due {relative(min(due))}" if due else ""
    text = lines(
        f"### {headline(scene)}",
        f"{mentions(waiting)} {_prompt(scene)}{deadline}" * bool(waiting),
        f"{mentions(others)} everyone has one more turn" * bool(others),
        tell_turns(scene, turns, MOST_TURNS_TOLD),
        open_tunnel(scene),
        f"**Row** {scene.symbols.row(public.row)}",
        [f"-# {line}" for line in standings(scene)],
    )
    buttons = [scene.play]
    if table.paused or table.status is Status.SHELVED:
        buttons.append(scene.button("Resume", Verb.RESUME, style=Style.GO))
    elif table.options.pace is Pace.ASYNC:
        buttons.append(scene.button("Nudge", Verb.NUDGE))
    buttons += [
        scene.button("History", Verb.HISTORY),
        scene.button("Rules", Verb.RULES, "", "basics"),
        scene.button("Table", Verb.MENU),
    ]
    return Screen(text, [buttons], partial(board_picture, public, scene.plates, flattened(marked)))


def retired(scene: Scene, turns: Turns, *, was_lobby: bool) -> Screen | None:
    """What an old board stays as: its moves, as history. None if it has nothing to say."""
    start = [
        f"**{scene.board.title}** began, in this order: {scene.names(list(range(len(scene.table.seats))))}."
    ]
    text = lines(start * was_lobby, tell_turns(scene, turns, MOST_TURNS_TOLD))
    return Screen(text) if text else None


def headline(scene: Scene) -> str:
    """Who or what the game is waiting for."""
    table, public = scene.table, scene.public
    if table.status is Status.SHELVED:
        return "Shelved until someone resumes it"
    if table.paused:
        return "Paused"
    if not table.running:
        return "Resting until someone takes their seat back"
    if isinstance(public.phase, Opening):
        return f"Choosing tickets: {scene.names(public.waiting_on)}"
    away = table.seats[public.turn].away_until if table.seats[public.turn].attended else None
    last = "" if public.turns_left is None else "Last round! "
    return f"{last}{scene.marked(public.turn)} {f'is away until {dated(away)}' if away else 'to play'}"


def open_tunnel(scene: Scene) -> str | None:
    tunnel = tried_tunnel(scene)
    if tunnel is None:
        return None
    reveal = tell_reveal(scene, tunnel)
    return f"{scene.marked(tunnel.seat)} is trying the tunnel **{tunnel.route.name}** ({reveal})."


def tried_tunnel(scene: Scene) -> TunnelTried | None:
    phase = scene.public.phase
    if not isinstance(phase, Tunnel):
        return None
    return TunnelTried(scene.public.turn, phase.route, phase.laid, phase.revealed, phase.surcharge)


def standings(scene: Scene) -> list[str]:
    """Everyone's public counts."""
    public, told = scene.public, []
    for place, (seat, player) in enumerate(zip(scene.table.seats, public.players, strict=True)):
        counts = [
            counted(player.score, "point"),
            counted(player.trains, "train"),
            counted(player.cards, "card"),
            counted(player.tickets, "ticket"),
            *[counted(legal.stations_left(public, place), "station")] * bool(scene.board.rules.stations),
        ]
        flags = (
            ["autopilot"] * seat.autopilot + ["away"] * bool(seat.away_until) + ["seat free"] * seat.vacant
        )
        told.append(f"{scene.marked(place)} {' · '.join(counts)}{f' ({listed(flags)})' * bool(flags)}")
    return told


def _prompt(scene: Scene) -> str:
    opening = isinstance(scene.public.phase, Opening)
    return "tap **Play** to see your hand and tickets" if opening else "it's your turn"
