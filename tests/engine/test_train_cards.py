"""Drawing train cards, the row, and the deck running out."""

from msgspec.structs import replace

from engine import refusals as no
from engine.actions import DrawCard
from engine.cards import LOCOMOTIVE, NO_CARDS, Card, count, plus
from engine.events import DrewBlind, RowChanged, TookFromRow
from engine.phases import SecondCard, TurnStart
from tests.support.positions import Seat, cards, position, refused, sequence


def test_a_draw_is_two_cards_each_from_the_row_or_the_deck():
    game = position(top="red, green")
    assert game.draw() == [DrewBlind(0, Card.RED)]
    assert (game.public.phase, game.public.turn) == (SecondCard(), 0)
    game.draw(2)
    assert game.hand() == cards("red, blue")
    assert (game.public.phase, game.public.turn) == (TurnStart(), 1)


def test_a_card_taken_from_the_row_is_replaced_before_the_second_pick():
    game = position(top="red, green")
    assert game.draw(0) == [
        TookFromRow(0, Card.PINK),
        RowChanged(sequence("red, white, blue, yellow, orange")),
    ]
    game.draw(0)
    assert game.hand() == cards("pink, red")
    assert game.public.row[0] is Card.GREEN


def test_a_turn_is_one_action_so_a_draw_must_be_finished():
    game = position(Seat("4 red"), board="europe")
    game.draw()
    for other in (
        lambda: game.claim("Wien/Budapest/red", "red"),
        lambda: game.build("Wien", "red"),
        game.draw_tickets,
        game.pass_turn,
    ):
        with refused(no.WrongPhase(SecondCard())):
            other()


def test_turns_go_round_in_seat_order_and_nobody_moves_out_of_turn():
    game = position(players=3)
    for seat in (0, 1, 2, 0):
        with refused(no.NotYourTurn((seat,))):
            game.act(DrawCard(), seat=(seat + 1) % 3)
        game.draw_two()
    assert game.public.turns_played == 4


def test_there_is_no_hand_limit():
    game = position(Seat("12 red, 12 green, 12 black, 14 locomotive, 10 blue"))
    game.draw_two()
    assert game.player().cards == 62


def test_face_up_locomotive_ends_the_turn():
    game = position(row="locomotive, 4 red")
    game.draw(0)
    assert (game.hand(), game.public.turn) == (cards("locomotive"), 1)


def test_face_up_locomotive_cannot_be_second_card():
    game = position(row="5 red", top="locomotive")
    game.draw(0)
    with refused(no.LocomotiveAsSecondCard()):
        game.draw(0)
    assert game.legal() == [DrawCard(slot) for slot in (None, 1, 2, 3, 4)]


def test_refused_draw_does_not_use_up_the_turn():
    game = position(row="locomotive, 4 red", top="blue")
    game.draw()
    for slot in (0, 5, -1):
        with refused(no.NoSuchCard(slot) if slot else no.LocomotiveAsSecondCard()):
            game.draw(slot)
    game.draw(1)
    assert game.hand() == cards("blue, red")


def test_blind_locomotive_is_an_ordinary_card():
    game = position(top="2 locomotive")
    game.draw_two()
    assert (game.hand(), game.public.turn) == (cards("2 locomotive"), 1)


def test_three_locomotives_reset_the_row_between_the_two_picks():
    game = position(row="2 locomotive, 3 red", top="locomotive, 5 green")
    assert game.draw(2)[-1] == RowChanged(sequence("5 green"), resets=1)
    assert game.public.discards == cards("3 locomotive, 2 red")
    assert game.public.phase == SecondCard()


def test_two_locomotives_do_not_reset_the_row():
    game = position(row="locomotive, 4 red", top="locomotive")
    game.draw(1)
    assert game.public.row == sequence("2 locomotive, 3 red")


def test_the_row_resets_again_and_no_card_vanishes():
    game = position(row="2 locomotive, 3 red", top="locomotive, 4 locomotive, blue, 5 green")
    assert game.draw(2)[-1] == RowChanged(sequence("5 green"), resets=2)
    assert game.public.discards == cards("7 locomotive, 2 red, blue")
    assert game.public.deck_size == 110 - 10 - 5 - 1


def test_the_reset_does_not_loop_forever_with_fewer_than_three_other_cards():
    game = position(row="2 locomotive, 3 red", pile="6 locomotive")
    assert game.draw(2)[-1] == RowChanged(sequence("3 locomotive, 2 red"), resets=0)


def test_the_reset_goes_on_until_the_last_three_other_cards_show():
    game = position(row="2 locomotive, 3 red", pile="12 locomotive, blue")
    game.draw(2)
    assert count(game.public.row) == cards("2 locomotive, 2 red, blue")
    assert plus(count(game.state.deck), game.public.discards) == cards("12 locomotive")


def test_a_stuck_row_resets_once_other_cards_are_discarded():
    game = position(Seat("blue"), row="3 locomotive, 2 red", pile="")
    game.claim("Dallas/Houston", "blue")
    assert count(game.public.row) == cards("2 locomotive, 2 red, blue")


def test_an_empty_deck_is_replaced_by_the_shuffled_discards():
    game = position(pile="", discards="8 red, 8 green")
    game.draw()
    assert (game.public.deck_size, game.public.discards) == (15, NO_CARDS)
    assert plus(count(game.state.deck), game.hand()) == cards("8 red, 8 green")
    assert list(game.state.deck) != sorted(game.state.deck)


def test_each_reshuffle_has_its_own_order():
    first, second = (position(pile="", discards="8 red, 8 green") for _ in range(2))
    second.state = replace(second.state, shuffles=1)
    first.draw()
    second.draw()
    assert first.state.shuffles == 1
    assert first.state.deck != second.state.deck


def test_with_deck_and_discards_empty_a_player_cannot_choose_to_draw():
    game = position(pile="")
    for slot in (None, 0):
        with refused(no.NoCardsToDraw()):
            game.draw(slot)


def test_the_decks_last_card_does_not_skip_a_second_pick_from_the_row():
    game = position(pile="red")
    game.draw()
    assert game.legal() == [DrawCard(slot) for slot in range(5)]
    game.draw(1)
    assert game.hand() == cards("red, white")
    assert game.public.row == sequence("pink, gap, blue, yellow, orange")


def test_a_turn_is_not_stuck_when_one_card_is_left():
    game = position(row="5 gap", pile="red")
    game.draw()
    assert (game.hand(), game.public.phase, game.public.turn) == (cards("red"), TurnStart(), 1)


def test_a_draw_ends_after_one_card_when_only_face_up_locomotives_remain():
    game = position(row="2 locomotive, 3 gap", pile="red")
    game.draw()
    assert (game.hand(), game.public.turn) == (cards("red"), 1)


def test_a_gap_in_the_row_cannot_be_taken():
    game = position(row="gap, 4 red", pile="blue")
    game.draw()
    with refused(no.NoSuchCard(0)):
        game.draw(0)


def test_gaps_in_the_row_are_filled_as_soon_as_cards_are_discarded():
    game = position(Seat("2 green"), row="gap, red, gap, gap, locomotive", pile="")
    events = game.claim("Denver/Santa Fe", "2 green")
    assert game.public.row == (Card.GREEN, Card.RED, Card.GREEN, None, LOCOMOTIVE)
    assert events[-1] == RowChanged(game.public.row)
