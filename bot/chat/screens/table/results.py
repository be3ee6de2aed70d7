"""The end of a game: the full score, the winner, and what to do next."""

from collections.abc import Sequence

from bot.chat.blocks import Buttons, Heading, Part, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.learning import guide
from bot.chat.taps import Verb
from bot.chat.user_text import escaped
from bot.chat.wording.markup import dated, dotted, mentions
from bot.chat.wording.story import Turns, tell_turns
from bot.tables.fair.placings import has_forfeited
from bot.tables.model import Exit, Status
from engine.scoring.final import Result, TicketScore
from engine.scoring.lines import score_lines
from engine.words import terms
from engine.words.language import mark
from engine.words.score import score_line_text, signed

_TIE_BREAKS = {
    "tickets": mark("Level on points, so the most completed tickets decided it."),
    "stations": mark("Level on points and tickets, so the fewest stations built decided it."),
    "longest_path": mark("Level on everything else, so the longest path decided it."),
    "mountains": mark("Level on points and tickets, so the most mountain routes decided it."),
    "shared": mark("Level on points and on every tie-break, so the win is shared."),
}
_EXITS = {
    Exit.LEFT: mark("{player} left, and forfeits."),
    Exit.RESIGNED: mark("{player} resigned."),
    Exit.REPLACED: mark("{player} was replaced, and forfeits."),
    Exit.ABSENT: mark("{player} was absent, and forfeits."),
    Exit.REMOVED: mark("{player} was taken out of the game, and forfeits."),
}
_MOSTLY_ABSENT = mark("{player} forfeits: the computer played over a fifth of their turns.")


def results(
    context: ScreenContext, turns: Turns, scores: Sequence[Sequence[int]], called: tuple[int, ...] = ()
) -> Screen:
    """`turns` are the last ones, not yet told. `scores` are everyone's route points after each turn."""
    result = _result(context)
    tie_break = result.tie_break if context.table.status is Status.FINISHED else None
    return Screen(
        Heading(verdict(context), large=True),
        mentions(called),
        context.say(_TIE_BREAKS[tie_break]) if tie_break else None,
        _forfeits(context),
        tell_turns(context, turns, len(result.players)),
        [[_total(context, seat), _breakdown(context, seat)] for seat in _ranking(result)],
        pictures.results(context, result),
        pictures.chart(context, scores, result) if len(scores) > 1 else None,
        _next_steps(context),
    )


def own_result(context: ScreenContext, note: str = "") -> Screen:
    """The last state of a player's panel."""
    result, mine = _result(context), context.view.seat
    return Screen(
        Heading(verdict(context)),
        SmallPrint(context.title),
        note,
        _forfeits(context),
        [
            [_total(context, seat), _breakdown(context, seat) if seat == mine else None]
            for seat in _ranking(result)
        ],
        pictures.results(context, result),
        _next_steps(context),
        is_panel=True,
    )


def which_finished(context: ScreenContext) -> SmallPrint:
    """Tells a finished game from the one that its channel has now."""
    players = context.names(range(len(context.table.seats)))
    return SmallPrint(
        context.say(
            "The finished game of {players} on {board}, from {date}.",
            players=players,
            board=context.board_title,
            date=dated(context.table.placed_at),
        )
    )


def superseded(context: ScreenContext) -> Screen:
    """What is left of a panel that a newer one has replaced, and that would soon be untrue."""
    if context.table.is_over:
        button = context.button(context.say("See the result"), Verb.PLAY)
        return Screen(SmallPrint(context.say("{game} is over.", game=context.title)), Buttons(button))
    text = context.say("A newer panel of {game} has replaced this one.", game=context.title)
    return Screen(SmallPrint(text), Buttons(context.my_panel))


def verdict(context: ScreenContext) -> str:
    result = _result(context)
    if context.table.status is not Status.FINISHED:
        return context.say("The game was ended early. Scores as they stood:")
    if not context.public.finished or result.ranks:
        return context.say_plural(
            "🏆 {players} wins",
            "🏆 {players} win",
            len(result.winners),
            players=context.names(result.winners),
        )
    return context.say_plural(
        "🏆 {players} wins with {points}",
        "🏆 {players} win with {points}",
        len(result.winners),
        players=context.names(result.winners),
        points=terms.points(context.language, result.players[result.winners[0]].total),
    )


def _result(context: ScreenContext) -> Result:
    assert context.table_view.result is not None
    return context.table_view.result


def _forfeits(context: ScreenContext) -> list[str]:
    """Why the places are not those of the scores."""
    table, told = context.table, []
    if table.status is not Status.FINISHED:
        return []
    if not context.public.finished and not any(each.forfeit for each in table.seats):
        told.append(context.say("Time ran out, so the game counts as it stands."))
    for seat, occupant in enumerate(table.seats):
        if forfeit := occupant.forfeit:
            name = context.say("Former player") if forfeit.user_id is None else escaped(forfeit.name, 48)
            told.append(context.say(_EXITS[forfeit.how], player=f"**{name}**"))
        elif has_forfeited(table, occupant) and not occupant.substituted:
            told.append(context.say(_MOSTLY_ABSENT, player=context.name(seat)))
    return told


def _ranking(result: Result) -> list[int]:
    return sorted(range(len(result.players)), key=result.place)


def _next_steps(context: ScreenContext) -> Part:
    if context.table.guided:
        return guide.ending(context)
    return Buttons(
        context.event_standings or context.button(context.say("Rematch"), Verb.REMATCH, style=Style.MAIN),
        # Translators: Opens the analysis of a finished game.
        context.button(context.say("Review"), Verb.REVIEW),
        context.button(context.say("History"), Verb.HISTORY),
        # Translators: Shows a finished game as an animation.
        context.button(context.say("Replay"), Verb.REPLAY),
        context.button(context.say("Export"), Verb.EXPORT),
    )


def _total(context: ScreenContext, seat: int) -> str:
    result = _result(context)
    points = terms.points(context.language, result.players[seat].total)
    return f"**{result.place(seat)}.** {context.name_with_marker(seat)} **{points}**"


def _breakdown(context: ScreenContext, seat: int) -> Part:
    result = _result(context)
    score = result.players[seat]
    made = [_ticket(each) for each in score.tickets if each.completed]
    missed = [_ticket(each) for each in score.tickets if not each.completed]
    loans = [
        context.say("{city} borrowed {route}", city=loan.station, route=loan.route.name)
        if loan.route
        else context.say("{city} borrowed nothing", city=loan.station)
        for loan in score.loans
    ]
    districts = [context.say("district {n}", n=number) for number in score.districts]
    return [
        dotted(
            *(score_line_text(context.language, line) for line in score_lines(context.public, result, seat))
        ),
        [
            SmallPrint(f"{sign} {', '.join(told)}")
            for sign, told in (
                ("✅", made),
                ("❌", missed),
                ("🚉", loans),
                ("⭐", [*score.attractions, *districts]),
            )
            if told
        ],
    ]


def _ticket(scored: TicketScore) -> str:
    name = f"{scored.ticket.origin}–{scored.reached}" if scored.reached else scored.ticket.name
    return f"{name} +{scored.points}" if scored.points >= 0 else f"{name} {signed(scored.points)}"
