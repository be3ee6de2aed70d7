"""What each seat can see of a state and of its events."""

from typing import get_args

import pytest

from engine import events as ev
from engine.cards import Card
from engine.refusals import Refused
from tests.support.playouts import whole_game
from tests.support.positions import Seat, cards, dealt, position, ticket

TICKETS = (ticket("Denver/Omaha/4"), ticket("Boston/Miami/12"))


@pytest.mark.parametrize(
    ("secret", "shown"),
    [
        (ev.Dealt(0, cards("3 red, blue")), ev.UnseenDeal(0, 4)),
        (ev.DrewBlind(0, Card.RED), ev.UnseenDraw(0, 1)),
        (ev.Offered(0, TICKETS), ev.UnseenOffer(0, 2)),
        (ev.Kept(0, TICKETS[:1]), ev.UnseenKeep(0, 1)),
        (ev.Collected(0, 1, cards("2 red, blue")), ev.UnseenCollect(0, 3, 1)),
    ],
)
def test_others_learn_only_how_many(secret, shown):
    assert [ev.redact(secret, seat) for seat in (0, 1, None)] == [secret, shown, shown]


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_seat_sees_every_open_event_and_only_its_own_secrets(seat):
    _, events = whole_game("europe", variants=("depots",))
    seen = ev.seen_by(events, seat)
    assert {event.seat for event in seen if isinstance(event, ev.Secret)} == {seat} - {None}
    assert [e for e in seen if isinstance(e, ev.Open)] == [e for e in events if isinstance(e, ev.Open)]
    assert ev.seen_by(seen, seat) == seen


def test_nobody_sees_a_stored_card():
    seen = {ev.redact(ev.Stored(0, 1, Card.RED), seat) for seat in (0, 1, 2, None)}
    assert seen == {ev.UnseenStore(0, 1, 1)}


def test_what_a_warehouse_holds_changes_no_view():
    red, blue = (position(Seat(warehouse=held), variants=["depots"]) for held in ("2 red", "2 blue"))
    assert [red.view(seat) for seat in (0, 1)] == [blue.view(seat) for seat in (0, 1)]


def test_every_kind_of_event_is_open_or_secret_or_redacted():
    kinds = {*get_args(ev.Open), *get_args(ev.Secret), *ev.Unseen.__subclasses__()}
    assert kinds == set(get_args(ev.Event))


def test_changing_a_players_secrets_changes_nothing_that_others_see():
    def seen_from_seat_one(hand, held, top, pile, kept):
        game = position(Seat(hand, tickets=[held]), Seat("white"), top=top, ticket_deck=pile)
        game.draw_two()
        game.claim("Dallas/Houston", "white")
        game.draw_tickets()
        choosing = game.view(1)
        game.keep(kept)
        return choosing, game.view(1), ev.seen_by(game.events, 1), ev.seen_by(game.events, None)

    first = seen_from_seat_one("3 red", TICKETS[0], "2 locomotive", TICKETS, 0)
    assert first == seen_from_seat_one("2 green, black", TICKETS[1], "red, blue", TICKETS[:1] * 2, 1)


def test_a_state_in_a_log_line_gives_nothing_away():
    assert repr(dealt(seed=123456789).state) == "<State of usa after 0 turns>"


def test_a_refusal_in_a_log_line_gives_nothing_away():
    with pytest.raises(Refused, match=r"^CardsNotHeld$"):
        position(Seat("2 red, locomotive")).claim("Chicago/Duluth", "3 red")
