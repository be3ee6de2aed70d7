"""A tournament's screens at their largest, with hostile names."""

from random import Random

import pytest

from bot.chat.blocks import Buttons
from bot.chat.outgoing.layout import lay_out
from bot.chat.screens.tournaments import personal
from bot.chat.screens.tournaments.bulletins import announcement
from bot.chat.screens.tournaments.card import card
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.screens.tournaments.standings import standings
from bot.chat.taps import MAX_ID
from bot.chat.wording.reasons.declines import explain_decline
from bot.tournaments import progress
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import Stage
from engine.words.language import ENGLISH
from tests.support.tournaments import by_lot, made_up


@pytest.fixture
def context():
    tournament = made_up(["*_" * 16] * 127 + ["@everyone"], 4, rounds=3)
    tournament.id, tournament.name = 2**48 - 1, "*" * 60
    for entrant in tournament.entrants:
        entrant.user_id += 2**62
    progress.begin_round(tournament)
    for match in tournament.matches[1:]:
        match.placings = by_lot(match.entrants, Random(match.number))
    return EventContext(tournament, ENGLISH)


def text_of(screen):
    layout = lay_out(screen)
    assert not layout.embed.endswith("…")
    for row in layout.rows:
        assert isinstance(row, Buttons)
        assert all(len(button.tap.custom_id) <= MAX_ID for button in row.buttons)
    return f"{layout.content}\n{layout.embed}"


def test_everyone_in_a_round_of_128_is_mentioned_where_a_mention_counts(context):
    told = [announcement(context, each) for each in context.tournament.bulletins]
    assert sorted(user for each in told for user in each.mention) == [
        e.user_id for e in context.tournament.entrants
    ]
    for screen, users, sound in told:
        assert (len(users) <= 100, sound) == (True, False)
        assert all(f"<@{user}>" in lay_out(screen).content for user in users)


def test_the_pages_list_everyone_once_and_open_on_ones_own(context):
    pages = [text_of(standings(context, number, 0)) for number in range(8)]
    assert [sum(f" {context.name(each)} ·" in page for page in pages) for each in range(128)] == [1] * 128
    last = context.standings[-1].entrant
    assert f"**{context.name(last)}**" in text_of(
        standings(context, None, context.tournament.entrants[last].user_id)
    )
    assert text_of(standings(context, 99, 0)) == pages[-1]


@pytest.mark.parametrize("stage", Stage)
def test_every_screen_fits_whole_and_mentions_nobody(context, stage):
    context.tournament.stage = stage
    user = context.tournament.entrants[127].user_id
    for screen in (
        card(context),
        personal.my_game(context, user, {}),
        personal.confirm_drop(context, 127, user),
    ):
        assert "@everyone" not in text_of(screen)


def test_every_decline_has_its_own_sentence():
    assert len({explain_decline(ENGLISH, Declined(why, 3)) for why in Decline}) == len(Decline)
