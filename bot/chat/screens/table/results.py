"""The end of a game: the full score, the winner, and what to do next."""

from collections.abc import Sequence
from functools import partial

from bot.chat.blocks import Button, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.taps import Verb
from bot.chat.wording.story import Turns, tell_turns
from bot.chat.wording.text import counted, mentions
from bot.tables.model import Status
from engine.scoring.final import Result, TicketScore
from render import results_picture, score_chart

_TIE_BREAKS = {
    "tickets": "Level on points, so the most completed tickets decided it.",
    "stations": "Level on points and tickets, so the fewest stations built decided it.",
    "longest_path": "Level on everything else, so the longest path decided it.",
    "shared": "Level on points and on every tie-break, so the win is shared.",
}


def results(
    context: ScreenContext, turns: Turns, scores: Sequence[Sequence[int]], called: tuple[int, ...] = ()
) -> Screen:
    """`turns` are the last ones, not yet told. `scores` are everyone's route points after each turn."""
    result = _result(context)
    order = sorted(range(len(result.players)), key=result.place)
    text = lines(
        f"## {verdict(context)}",
        mentions(called),
        _TIE_BREAKS[result.tie_break]
        if result.tie_break and context.table.status is Status.FINISHED
        else None,
        tell_turns(context, turns, len(order)),
        *(_breakdown(context, place) for place in order),
    )
    return Screen(
        text,
        [_next_steps(context)],
        partial(results_picture, context.public, context.plates, result),
        second_picture=partial(score_chart, context.plates, scores, result) if len(scores) > 1 else None,
    )


def own_result(context: ScreenContext, note: str = "") -> Screen:
    """The last state of a player's panel."""
    result, mine = _result(context), context.view.seat
    ranking = [
        _breakdown(context, place)[: None if place == mine else 1]
        for place in sorted(range(len(result.players)), key=result.place)
    ]
    text = lines(f"### {verdict(context)}", f"-# {context.title}", note, *ranking)
    picture = partial(results_picture, context.public, context.plates, result)
    return Screen(text, [_next_steps(context)], picture, is_panel=True)


def verdict(context: ScreenContext) -> str:
    result = _result(context)
    if context.table.status is not Status.FINISHED:
        return "The game was ended early. Scores as they stood:"
    points = counted(result.players[result.winners[0]].total, "point")
    return f"🏆 {context.names(result.winners)} {'wins' if len(result.winners) == 1 else 'win'} with {points}"


def _result(context: ScreenContext) -> Result:
    assert context.table_view.result is not None
    return context.table_view.result


def _next_steps(context: ScreenContext) -> list[Button]:
    return [
        context.button("Rematch", Verb.REMATCH, style=Style.MAIN),
        context.button("Replay", Verb.REPLAY),
        context.button("Export", Verb.EXPORT),
    ]


def _breakdown(context: ScreenContext, place: int) -> list[str]:
    result, deck = _result(context), context.public.setup.deck
    score = result.players[place]
    parts = [f"Routes {score.route_points}", f"tickets {score.ticket_points:+}"]
    if context.board.rules.stations:
        parts.append(f"unbuilt stations +{score.station_points}")
    if deck.longest_path:
        bonus = f" **+{score.path_bonus}**" * bool(score.path_bonus)
        parts.append(f"longest path {counted(score.longest_path, 'train')}{bonus}")
    if score.most_tickets_bonus:
        parts.append(f"most tickets **+{score.most_tickets_bonus}**")
    if score.mandalas:
        parts.append(f"{counted(score.mandalas, 'Mandala')} **+{score.mandala_bonus}**")
    made = ", ".join(_ticket(each) for each in score.tickets if each.completed)
    missed = ", ".join(_ticket(each) for each in score.tickets if not each.completed)
    loans = ", ".join(
        f"{each.station} borrowed {each.route.name if each.route else 'nothing'}" for each in score.loans
    )
    return [
        f"**{result.place(place)}.** {context.marked(place)} **{counted(score.total, 'point')}**",
        " · ".join(parts),
        *(f"-# {mark} {told}" for mark, told in (("✅", made), ("❌", missed), ("🚉", loans)) if told),
    ]


def _ticket(scored: TicketScore) -> str:
    name = f"{scored.ticket.origin}–{scored.reached}" if scored.reached else scored.ticket.name
    return f"{name} {scored.points:+}"
