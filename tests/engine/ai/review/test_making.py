"""What a review says of a game."""

import msgspec
import pytest

from engine.actions import Claim, DrawCard, DrawTickets
from engine.ai.review import making, mistakes
from engine.ai.review.course import course_of
from engine.ai.review.facts import facts_of
from engine.ai.review.model import Cause, Deed, Reason, Review, Why
from engine.ai.review.reasons import reason_for
from engine.ai.review.wording import Teller
from engine.boards.catalog import load_board
from engine.cards import Card, bundle
from engine.setup import make_setup
from engine.words.language import ENGLISH
from scripts.benchmarks.review import planted
from tests.support.positions import Seat, position
from tests.support.reviewed import played, reviewed


def test_a_review_survives_storage_and_its_chart_ends_with_the_winner():
    review, game = reviewed(), played()
    assert msgspec.json.decode(msgspec.json.encode(review), type=Review) == review
    assert len(review.chances) == game.public.turns_played + 1
    assert review.chances[-1][game.result().winners[0]] == 100
    assert all(95 <= sum(row) <= 105 for row in review.chances)


def test_tickets_grabbed_at_the_end_are_named():
    game, seat, turn = planted(make_setup("usa"), "rush", "greedy_tickets", 2)
    moments = making.moments(game, seat, 0.15)
    (found,) = (moment for moment in moments if moment.turn == turn)
    assert found.played.deed in (Deed.KEEP, Deed.DRAW_TICKETS)
    assert [moment.cost for moment in moments] == sorted((moment.cost for moment in moments), reverse=True)


def test_a_judgement_is_the_same_whatever_the_rival_held():
    course = course_of(played())
    index = course.steps.index(step := course.steps_of(21)[0])
    own, rival = step.before.secrets
    other = msgspec.structs.replace(rival, hand=rival.hand[::-1], tickets=own.tickets)
    swapped = msgspec.structs.replace(step.before, secrets=(own, other), deck=step.before.deck[::-1])
    steps = list(course.steps)
    steps[index] = type(step)(step.turn, step.seat, swapped, step.action, step.events_before)
    changed = type(course)(course.events, tuple(steps), course.after)
    judged = [mistakes._compare(each, index, [DrawTickets()], 0, 8) for each in (course, changed)]
    assert judged[0] == judged[1]
    assert judged[0].cost


def test_each_failed_ticket_is_accounted_for():
    causes = set()
    for seed in range(1, 5):
        game = played("europe", ("easy", "rush", "easy"), seed)
        course = course_of(game)
        for seat, score in enumerate(game.result().players):
            facts = facts_of(course, seat)
            assert {each.ticket for each in facts.lost} == {
                t.ticket for t in score.tickets if not t.completed
            }
            assert facts.longest_path.own == score.longest_path
            for lost in facts.lost:
                causes.add(lost.cause)
                assert f"{lost.ticket.name} " in Teller(ENGLISH, game.public.board, "abc", seat).lost_ticket(
                    lost
                )
                if lost.route:
                    (step, *_) = course.steps_of(lost.turn)
                    assert step.action.route.key == lost.route
                    assert (step.seat != seat) == (lost.cause is Cause.BLOCKED)
    assert len(causes) > 1


def claim(a, b, color):
    route = load_board("usa").between(a, b)[0]
    return Claim(route, bundle(color, route.length))


@pytest.mark.parametrize(
    ("move", "better", "turns", "why"),
    [
        (DrawCard(), claim("Dallas", "Houston", Card.RED), 9, Why.FINISHES),
        (DrawTickets(), DrawCard(), 2, Why.TICKETS_TOO_LATE),
        (DrawTickets(), DrawCard(), 20, Why.TICKETS_COST_TURN),
        (claim("Seattle", "Portland", Card.RED), DrawCard(), 20, Why.OFF_THE_WAY),
        (DrawCard(), claim("Helena", "Winnipeg", Card.BLUE), 0, Why.LONGEST_PATH),
        (claim("Dallas", "Houston", Card.LOCOMOTIVE), claim("Dallas", "Houston", Card.RED), 9, Why.PAYMENT),
    ],
)
def test_the_reason_is_the_plain_difference(move, better, turns, why):
    game = position(Seat("2 red, 4 blue, 1 locomotive", tickets=["Dallas/Houston/4"]), Seat(), board="usa")
    assert reason_for(game.view(0), move, better, turns).why is why


def test_every_reason_has_a_sentence():
    teller = Teller(ENGLISH, load_board("usa"), "ab", 0)
    assert len({teller.reason(Reason(why, n=2)) for why in Why}) == len(Why)
