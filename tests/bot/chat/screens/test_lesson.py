import re
from random import Random
from types import SimpleNamespace

import pytest

from bot.chat.blocks import Style
from bot.chat.screens.learning.steps import tickets_to_keep
from bot.chat.screens.turn.panel import panel
from bot.chat.taps import TWO_BLIND, Verb
from engine.actions import Claim, DrawCard, DrawTickets, KeepTickets
from engine.ai import advice, choose
from engine.cards import ALL_CARDS, count, plus
from engine.game import apply
from engine.lesson import deal_lesson, load_lesson
from engine.snapshot import dump_state, load_state
from tests.support.screens import buttons_of, context_of, text_of


def coached(state):
    """The moves behind the button that the lesson names."""
    context = context_of(SimpleNamespace(state=state), guided=True)
    screen, view = panel(context, {}), context.view
    (line,) = [line for line in text_of(screen).splitlines() if line.lstrip("> ").startswith("🎓")]
    if view.offer:
        return [KeepTickets(tickets_to_keep(view))]
    named = re.findall(r"[Tt]ap \*\*(.+?)\*\*", line)[-1]
    (button,) = [each for each in buttons_of(screen) if each.style is not Style.PLAIN]
    assert (button.label, button.disabled) == (named, False)
    tap = button.tap
    match tap.verb:
        case Verb.DRAW if tap.args[0].isdigit():
            return [DrawCard(int(tap.args[0]))]
        case Verb.DRAW:
            return [DrawCard()] * (2 if tap.args[0] == TWO_BLIND else 1)
        case Verb.TICKETS:
            return [DrawTickets()]
        case Verb.PRICE:
            route = view.board.route_by_key[tap.args[0]]
        case _:
            route = next(each for each in advice.ranked_routes(view, None) if each.name in line)
    return [Claim(route, advice.ranked_payments(view, route.cost, context.plan, 1, route)[0])]


def test_the_deal_holds_every_card_and_ticket_once_and_its_short_supply_is_saved():
    lesson = load_lesson()
    state, _ = deal_lesson(lesson, 1)
    hands = plus(*(own.hand for own in state.secrets))
    assert plus(hands, count([*state.deck, *state.public.row])) == ALL_CARDS
    tickets = [*state.ticket_deck, *(each for own in state.secrets for each in own.offer)]
    assert sorted(each.name for each in tickets) == sorted(each.name for each in lesson.setup.tickets)
    assert [player.trains for player in state.public.players] == [15, 45]
    assert load_state(dump_state(state)) == state


@pytest.mark.parametrize("seed", range(6))
def test_whatever_was_played_the_lesson_names_a_move_that_leads_to_the_end(seed):
    state, chance = deal_lesson(load_lesson(), seed)[0], Random(seed)
    while not state.public.finished:
        assert state.public.turns_played < 2 * 30
        seat = state.public.waiting_on[0]
        actions = [choose("easy", state.view(seat), (), seed)] if seat else coached(state)
        if not seat and state.public.turns_played < 16 and chance.random() < 0.4:
            actions = [choose("random", state.view(seat), (), chance.getrandbits(32))]
        for action in actions:
            state, _ = apply(state, seat, action)


def test_no_other_table_is_coached():
    state, _ = deal_lesson(load_lesson(), 1)
    assert "🎓" not in text_of(panel(context_of(SimpleNamespace(state=state)), {}))
