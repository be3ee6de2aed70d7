"""Which card to take for the plan, and why."""

from engine import legal
from engine.actions import DrawCard
from engine.ai.adviser.needs import Need, allot
from engine.ai.adviser.plan import Plan
from engine.ai.decision import Decision, Delay, Wait, Why
from engine.cards import COLORS, LOCOMOTIVE, Card
from engine.views import SeatView

_DRAWS_PER_LOCOMOTIVE = 4
_FEW_CARDS = 8
"""Until the plan lacks no more than this, blind cards fill its gray routes well enough, and may be wild."""


def choose_card(view: SeatView, plan: Plan, wait: Wait | None = None) -> Decision | None:
    """None if no card can be drawn. `wait` is why nothing is being built."""
    public = view.public
    slots = legal.drawable_slots(public)
    if not slots:
        return None
    shown = {card: slot for slot in slots if slot is not None and (card := public.row[slot]) is not None}
    wanted = _wanted(plan)
    colors = [color for color in wanted if color in shown]
    locomotive = _locomotive_for(view, plan, len(colors)) if LOCOMOTIVE in shown else None
    if locomotive or colors:
        card, need = (LOCOMOTIVE, locomotive) if locomotive else (colors[0], wanted[colors[0]])
        why = Why.CARD_FOR_STATION if need.job.station else Why.CARD_NEEDED
        if locomotive and wait and wait.delay is Delay.LOCOMOTIVES:
            # One more frees the route, so it is not being kept for later.
            wait = None
        short = 0 if locomotive else need.short + need.locomotives_short - 1
        return Decision(DrawCard(shown[card]), why, need.route, colors=(card,), short=short, wait=wait)
    _, spare = allot(view.hand, plan.jobs)
    for need in plan.needs:
        if need.route.tunnel and not need.job.station and need.color is not None and need.color in shown:
            risky = wait is not None and wait.delay is Delay.RISKY_TUNNEL and wait.route is need.route
            if risky or not spare[need.color]:
                draw = DrawCard(shown[need.color])
                return Decision(draw, Why.TUNNEL_RESERVE, need.route, colors=(need.color,), wait=wait)
    if None not in slots:
        return Decision(DrawCard(slots[0]), Why.DECK_EMPTY, wait=wait)
    short = plan.shortfall.cards
    printed = tuple(color for color in COLORS if plan.shortfall.colors[color])
    if printed:
        why = Why.ROW_LACKS
    elif plan.shortfall.gray:
        why = Why.ANY_COLOR
    else:
        why = Why.HOPING_FOR_LOCOMOTIVE if short else Why.NOTHING_LACKING
    return Decision(DrawCard(), why, colors=printed, short=short, wait=wait)


def _wanted(plan: Plan) -> dict[Card, Need]:
    """The colours that the plan lacks, the most wanted first, each with the nearest thing that it is for."""

    def rank(need: Need) -> tuple[bool, bool, int]:
        assert need.color is not None
        return need.route in plan.extras, need.cost.color is None, -plan.missing[need.color]

    def worth_choosing(need: Need) -> bool:
        mostly_held = 2 * need.short < need.cost.size
        return need.cost.color is not None or mostly_held or plan.shortfall.cards <= _FEW_CARDS

    wanted: dict[Card, Need] = {}
    for need in sorted(
        (need for need in plan.needs if need.short and need.color is not None and worth_choosing(need)),
        key=rank,
    ):
        assert need.color is not None
        wanted.setdefault(need.color, need)
    return wanted


def _locomotive_for(view: SeatView, plan: Plan, colors_shown: int) -> Need | None:
    """What a face-up locomotive is worth taking for, if anything."""
    whole_turn = legal.is_two_cards(view.public.setup, LOCOMOTIVE)
    if ferry := next((need for need in plan.needs if need.locomotives_short), None):
        # Blind draws bring locomotives too, so a whole turn goes on one only when few draws are left.
        due = plan.shortfall.cards <= _DRAWS_PER_LOCOMOTIVE * plan.shortfall.colors[LOCOMOTIVE]
        return ferry if due or not whole_turn else None
    if colors_shown or (whole_turn and plan.shortfall.cards != 1):
        return None
    return next((need for need in plan.needs if need.short and need.cost.wild), None)
