"""Asking for a review in Discord, and turning its pages."""

import pytest
from msgspec.structs import replace

from bot.chat.screens.learning import review as screens
from bot.tables.reviews import manager
from bot.workers.faults import WorkerError
from engine.ai.review.course import course_of, move_of
from engine.ai.review.model import Moment, Reason, Why
from tests.support.habits import play_until
from tests.support.positions import dealt
from tests.support.reviewed import played, reviewed
from tests.support.screens import context_of, labels_of, options_of, pictures_of, text_of


async def stopped_game(club):
    players = await club.game(2, board="usa")
    assert "until the game is over" in (await players[0].command("table review")).text
    await play_until(club, lambda table_view: table_view.public.turns_played == 6)
    for player in players:
        await player.tap(await player.command("end"), "nd")
    return players


async def test_a_review_is_private_and_survives_a_failure_and_a_restart(open_club, monkeypatch):
    async def broken(*_):
        raise WorkerError("stopped")

    async with open_club() as club:
        alice, _ = await stopped_game(club)
        result = club.board
        assert "had a seat" in (await club.person().tap(result, "Review")).text
        with monkeypatch.context() as patch:
            patch.setattr(manager.Workers, "run", broken)
            failed = (await alice.tap(result, "Review")).now()
        assert failed.private
        assert "couldn't finish" in failed.text
        review = (await alice.tap(failed, "Try again")).now()
        assert (review.private, "Your review" in review.text, len(review.files)) == (True, True, 1)
        monkeypatch.setattr(manager.Workers, "run", broken)
        await club.restart()
        deal = await alice.tap(await alice.command("table review"), "Step through")
        assert "Turn 1 of 6" in (await alice.tap(deal, "▶")).text


@pytest.fixture
def shown():
    course, game = course_of(played()), dealt("usa")
    game.state = course.after[-1]
    step = course.steps_of(21)[0]
    move = move_of(step.view, step.action)
    moment = Moment(21, course.steps.index(step), move, move, 7.4, 1, Reason(Why.PAYMENT))
    return context_of(game), replace(reviewed(), moments=(moment,)), course


def test_each_page_has_its_picture_and_a_way_on(shown):
    context, review, course = shown
    overview, moment = screens.overview(context, review), screens.moment(context, review, course, 0)
    assert labels_of(overview) == ["Decisions", "Facts", "Step through", "Result"]
    assert "chance to win" in pictures_of(overview)[0].painting().alt
    assert "Turn 21: about 7 points" in text_of(moment)
    assert "before your move" in pictures_of(moment)[0].painting().alt
    assert "No clear mistakes" in text_of(screens.overview(context, replace(review, moments=())))
    assert "unused" in text_of(screens.facts(context, review))
    assert "40%" in text_of(screens.progress(context, 0.4, 0))


def test_every_turn_shows_every_player_s_tickets(shown):
    context, review, course = shown
    for number in range(course.turns + 1):
        screen = screens.turn(context, review, course, number)
        assert all(view.tickets[0].name in text_of(screen) for view in course.views(number))
        assert ("▶" in labels_of(screen)) == (number < course.turns)
    assert "21" in [option.value for option in options_of(screen)]
    assert len(options_of(screen)) <= 25
