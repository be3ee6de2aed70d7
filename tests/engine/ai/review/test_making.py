"""What a review says of a game."""

import dataclasses
from random import Random

import msgspec
import pytest

from engine.actions import DrawTickets
from engine.ai.review import chances, making, mistakes
from engine.ai.review.course import course_of
from engine.ai.review.facts import facts_of
from engine.ai.review.model import Cause, Deed, Review
from engine.ai.review.wording import Teller
from engine.cards import Card, bundle
from engine.events import Stored
from engine.setup import make_setup
from engine.words.language import ENGLISH
from scripts.benchmarks.review import planted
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


def test_a_judgement_is_the_same_whatever_the_warehouses_held():
    course = course_of(played("europe", ("easy", "easy"), variants=("depots",)))
    index = course.steps.index(step := course.steps_of(21)[0])
    locomotives = tuple(bundle(Card.LOCOMOTIVE, sum(cards)) for cards in step.before.warehouses)
    assert locomotives != step.before.warehouses
    steps = list(course.steps)
    steps[index] = dataclasses.replace(
        step, before=msgspec.structs.replace(step.before, warehouses=locomotives)
    )
    events = tuple(
        Stored(e.seat, e.warehouse, Card.LOCOMOTIVE) if isinstance(e, Stored) else e for e in course.events
    )
    changed = dataclasses.replace(course, events=events, steps=tuple(steps))
    judged = [mistakes._compare(each, index, [DrawTickets()], 0, 8) for each in (course, changed)]
    assert judged[0] == judged[1]
    assert judged[0].cost


def test_the_chart_is_steady_except_at_a_turning_point():
    course, luck = course_of(played()), Random(1)

    def sample(chance, worlds):
        share = sum(luck.random() < chance for _ in range(worlds)) / worlds
        return chances.Sample((share, 1 - share), worlds)

    rough = [sample(0.3 if turn < 30 else 0.7, 20) for turn in range(course.turns + 1)]
    chart, (point,) = chances.charted(course, 0, rough, {30: (sample(0.3, 160), sample(0.7, 160))})
    steps = {turn: abs(chart[turn][0] - chart[turn - 1][0]) for turn in range(1, course.turns)}
    assert (point.turn, point.after - point.before) == (30, steps.pop(30))
    assert point.after - point.before > 30
    assert max(steps.values()) <= 5


@pytest.mark.parametrize(
    ("board", "variants", "told"),
    [
        ("new_york", (), ["taxi", "Your attractions scored"]),
        ("london", (), ["bus", "Your districts scored"]),
        ("legendary_asia", (), ["for the most cities"]),
        ("europe", ("depots",), ["for the most depots left"]),
    ],
)
def test_the_facts_speak_of_the_board_s_own_pieces_and_bonuses(board, variants, told):
    game = played(board, ("easy", "easy"), variants=variants)
    text = " ".join(Teller(ENGLISH, game.public.board, "ab", 0).totals(facts_of(course_of(game), 0)))
    assert [each for each in told if each not in text] == []
    assert ("train" in text) == (game.public.board.rules.piece == "train")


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
