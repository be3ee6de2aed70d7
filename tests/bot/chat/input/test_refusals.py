"""Bad input changes nothing, and gets a private answer that says why and what would work."""

import pytest

from bot.chat.throttle import BURST, TAPS_PER_SECOND, Throttle
from bot.chat.wording.reasons.denials import explain_denial
from bot.tables import manager
from bot.tables.denials import Denial, Denied
from engine.words.language import ENGLISH
from tests.support.positions import Seat, chain
from tests.support.stages import stage

MOVES = (
    ("draw", {"card": "blind"}),
    ("draw", {"card": "pink"}),
    ("claim", {}),
    ("claim", {"route": "Wien Budapest"}),
    ("claim", {"route": "Wien Budapest", "pay": "1 red"}),
    ("station", {}),
    ("station", {"city": "Berlin"}),
    ("tunnel", {"pay": "withdraw"}),
    ("tickets", {"draw": True}),
    ("tickets", {"keep": "A"}),
    ("table pass", {}),
    ("hand", {"show": "hint"}),
)


async def refuses(player, name, options, *phrases):
    club = player.club
    club.unthrottle()
    before = await club.state(), [message.text for message in club.messages()]
    answer = await player.command(name, **options)
    assert answer.private
    assert [phrase for phrase in phrases if phrase not in answer.text] == [], (name, options, answer.text)
    assert (await club.state(), [message.text for message in club.messages()]) == before


async def refuses_every_move(player, *phrases):
    for name, options in MOVES:
        await refuses(player, name, options, *phrases)


async def test_out_of_turn(open_club):
    async with open_club() as club:
        first, second = await stage(club, "turn")
        await refuses_every_move(second, "isn't your turn", first.name, "/ttr queue")


async def test_out_of_turn_in_the_last_round_does_not_offer_the_queue(open_club):
    async with open_club() as club:
        _, second = await stage(club, "last round")
        assert "queue" not in (await second.command("draw", card="blind")).text


async def test_not_seated(open_club):
    async with open_club() as club:
        await stage(club, "turn")
        carol = club.person()
        await refuses_every_move(carol, "no seat", "/ttr join")
        await refuses(carol, "join", {}, "no seat is free", "/ttr board")
        await refuses(carol, "end", {}, "Only its players")
        assert "no seat" in (await carol.panel()).text


async def test_before_the_start(open_club):
    async with open_club() as club:
        alice, _ = await club.lobby(2, board="europe")
        await refuses_every_move(alice, "hasn't started", "Start")


async def test_no_game_here(open_club):
    async with open_club() as club:
        alice = club.person()
        for name, options in (*MOVES, ("board", {}), ("history", {}), ("leave", {}), ("start", {})):
            assert "no game in this channel. `/ttr new`" in (await alice.command(name, **options)).text
            assert "no games. `/ttr new`" in (await alice.command(name, dm=True, **options)).text
            club.unthrottle()


@pytest.mark.parametrize("how", ["finished", "ended early"])
async def test_a_game_that_is_over(open_club, how):
    async with open_club() as club:
        players = await stage(club, "last round")
        panel = await players[0].panel()
        for player in players:
            if how == "finished":
                await player.command("draw", card="2 blind")
            else:
                await player.tap(await player.command("end"), "nd")
        for player in players:
            await refuses_every_move(player, "game is over", "/ttr new")
        for label in ("Draw 2 blind", "Build", "Tickets", "Plan", "Hint", "More"):
            answer = await players[0].tap(panel, label)
            assert "game is over" in answer.text
            assert "Rematch" in answer.labels


async def test_a_paused_game(open_club):
    async with open_club() as club:
        players = await stage(club, "turn")
        await players[1].command("table pause")
        for player in players:
            await refuses_every_move(player, "paused", "/ttr table resume")


async def test_a_seat_on_autopilot(open_club):
    async with open_club() as club:
        _, second = await stage(club, "turn")
        await second.command("away", mode="autopilot")
        await refuses_every_move(second, "Autopilot has your seat", "/ttr join")


@pytest.mark.parametrize(
    ("name", "what_now"),
    [
        ("opening", "/ttr tickets"),
        ("second card", "/ttr draw"),
        ("tunnel", "/ttr tunnel"),
        ("ticket choice", "/ttr tickets"),
    ],
)
async def test_a_move_of_another_phase_says_what_comes_first(open_club, name, what_now):
    async with open_club() as club:
        first, _ = await stage(club, name)
        for command, options in MOVES[2:7]:
            await refuses(first, command, options, what_now)
        await refuses(first, "tickets", {"draw": True}, what_now)


async def test_claims_that_the_rules_forbid(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(
            Seat("3 blue, 2 red", routes=["Wien/Budapest/red"]),
            Seat(routes=["Paris/Dieppe", "Paris/Frankfurt/white"], stations=["Berlin"]),
            board="europe",
        )
        for options, *phrases in (
            ({"route": "Paris Marseille"}, "needs 4 cards of one colour; your best is 3 blue"),
            ({"route": "Essen Frankfurt"}, "needs 2 green cards; you have none"),
            ({"route": "London Amsterdam"}, "needs 2 locomotives; you have none"),
            ({"route": "Paris Dieppe"}, "belongs to", "Your panel lists"),
            ({"route": "Paris Frankfurt orange"}, "is closed: below 4 players", "another route"),
            ({"route": "Wien Budapest white"}, "own the other half"),
            ({"route": "Berlin Essen", "pay": "2 red"}, "exactly 2 blue cards", "could pay 2 blue"),
            ({"route": "Berlin Essen", "pay": "3 blue"}, "exactly 2 blue cards"),
            ({"route": "Berlin Essen", "pay": "1 blue + 1 loco"}, "1 locomotive short", "Leave `pay` out"),
            ({"route": "Berlin Essen", "pay": "money"}, "is not a card", "locomotive"),
            ({"route": "Berlin Essen red"}, "is blue, not red"),
            ({"route": "Berlin Madrid"}, "No route joins Berlin and Madrid", "Essen"),
            ({"route": "Berlin Gotham"}, "no city “gotham”", "From Berlin, routes lead to"),
            ({"route": "Berlin"}, "Name both ends"),
        ):
            await refuses(first, "claim", options, *phrases)
        await refuses(first, "station", {"city": "Berlin"}, "has a station in Berlin", "neighbour")
        await refuses(first, "station", {"city": "Br"}, "could be Brest, Brindisi or Bruxelles")
        await refuses(first, "station", {"city": "Parisberg"}, "no city", "nearest names: Paris")
        await refuses(first, "table pass", {}, "only with no move at all")
        await refuses(first, "table undo", {}, "nothing to take back")
        await refuses(first, "tunnel", {}, "no tunnel")


async def test_a_route_longer_than_the_trains_left(open_club):
    long_ones = chain("Seattle", "Helena", "Duluth", "Toronto"), chain("Los Angeles", "El Paso", "Houston")
    owned = [*long_ones[0], *long_ones[1], "Miami/New Orleans", "Portland/Salt Lake City"]
    async with open_club() as club:
        first, _ = await club.game_at(Seat("6 white", routes=owned))
        await refuses(
            first, "claim", {"route": "Calgary Winnipeg"}, "needs 6 trains and you have 3", "shorter"
        )


async def test_nothing_affordable_and_nothing_left(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(board="europe", pile="", ticket_deck=[], row="gap, gap, gap, gap, gap")
        await refuses(first, "claim", {}, "can't afford any route")
        await refuses(first, "station", {}, "needs 1 card", "you have none")
        await refuses(first, "draw", {"card": "blind"}, "deck and the discards are empty")
        await refuses(first, "tickets", {}, "No tickets are left")
        await first.tap(await first.panel(), "Pass")
        assert "passed" in club.board.text


async def test_stations_that_there_are_not(open_club):
    async with open_club() as club:
        _, second = await club.game_at()
        await refuses(second, "station", {"city": "Miami"}, "This board has no stations")
        await club.follow(club.add_channel("other"))
        first, _ = await club.game_at(Seat("4 red", stations=["Roma", "Riga", "Wien"]), board="europe")
        await refuses(first, "station", {"city": "Paris"}, "built all 3 stations")


async def test_cards_that_cannot_be_drawn(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(row="locomotive, red, red, blue, blue", top="red")
        await refuses(first, "draw", {"card": "green"}, "No green is face up", "blue", "`2 blind`")
        await refuses(first, "draw", {"card": "ace"}, "“ace” is not a card", "`blind`")
        await first.command("draw", card="red")
        await refuses(first, "draw", {"card": "loco"}, "only be your first card", "draw blind")


async def test_a_surcharge_that_cannot_be_paid_names_the_way_out(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 red"), board="europe", top="red, red, blue")
        await first.command("claim", route="Barcelona Pamplona", pay="2 red")
        await refuses(first, "tunnel", {"pay": "2 red"}, "needs 2 red cards; you have none", "pay:withdraw")


async def test_ticket_choices_that_are_not_allowed(open_club):
    async with open_club() as club:
        first, _ = await club.game(2, board="europe", deck="mega")
        await refuses(first, "tickets", {"keep": "C D"}, "Keep at least 3")
        await refuses(first, "tickets", {"keep": "all"}, "no more than 1 long")
        await refuses(first, "tickets", {"keep": "C D Z"}, "on offer are A, B, C, D, E, F and G")
        await refuses(first, "hand", {"show": "plan"}, "Choose which tickets to keep first")


async def test_a_second_game_in_the_channel(open_club):
    async with open_club() as club:
        alice, _ = await club.lobby(2)
        await refuses(alice, "new", {}, "already has a game", "thread:True")
        await alice.command("start")
        await refuses(club.person(), "new", {}, "already has a game")
        await refuses(alice, "table rematch", {}, "isn't over", "/ttr end")


async def test_the_limits_on_open_tables(open_club, monkeypatch):
    monkeypatch.setattr(manager, "MAX_TABLES_PER_PERSON", 2)
    monkeypatch.setattr(manager, "MAX_TABLES_PER_SERVER", 3)
    async with open_club() as club:
        alice, bob = club.person(), club.person()
        channels = [club.add_channel(f"room-{number}") for number in range(4)]
        for channel in channels[:2]:
            await alice.command("new", channel=channel)
        await bob.command("new", channel=channels[2])
        assert "You're at 2 tables" in (await alice.command("new", channel=channels[3])).text
        assert "You're at 2 tables" in (await alice.command("join", channel=channels[2])).text
        assert "server has 3 open tables" in (await bob.command("new", channel=channels[3])).text
        assert club.messages(channels[3].id) == []
        await alice.command("leave", channel=channels[0])
        assert not (await alice.command("new", channel=channels[3])).private


async def test_tapping_too_fast_slows_only_that_person_and_only_for_a_moment(open_club):
    async with open_club() as club:
        first, second = await club.game_at()
        now = [0.0]
        club.bot.services.throttle = Throttle(lambda: now[0])
        answers = [await first.tap(club.board, "Rules") for _ in range(BURST + 1)]
        assert ["Wait a second" in answer.text for answer in answers] == [False] * BURST + [True]
        assert answers[-1].private
        assert "Wait a second" in (await first.command("draw", card="blind")).text
        assert "Hand" in (await second.panel()).text
        now[0] += 1 / TAPS_PER_SECOND
        assert "Hand" in (await first.panel()).text


@pytest.mark.parametrize("why", Denial)
def test_every_denial_has_its_words(why):
    words = explain_denial(ENGLISH, Denied(why, 3))
    assert words.endswith(".")
    assert "{" not in words


async def test_two_blind_with_one_card_left_says_so(open_club):
    async with open_club() as club:
        alice, _ = await club.game_at(Seat(), pile="red")
        assert "Draw 2 blind" not in (await alice.panel()).labels
        assert "Only one card is left" in (await alice.command("draw", card="2 blind")).text
        assert (await club.table_view()).public.deck_size == 1
