"""A guess does nothing until it is tapped, and no option is lost for its neighbour's sake or in silence."""

from tests.support.habits import choose_tickets
from tests.support.positions import Seat, cards
from tests.support.stages import stage


async def test_settings_keep_what_is_clear_and_offer_the_rest(open_club):
    async with open_club() as club:
        alice = club.person()

        async def saved():
            person = await club.bot.tables.people.get(alice.id)
            return person.zone, person.quiet

        answer = await alice.command("settings", zone="nonsense", quiet="23-8")
        assert "I don't know the zone" in answer.text
        assert await saved() == ("UTC", (23 * 60, 8 * 60))
        answer = await alice.command("settings", zone="russia", quiet="11-7")
        assert "as 11:00–07:00" in answer.text
        assert "Saved" not in answer.text
        assert await saved() == ("UTC", (23 * 60, 8 * 60))
        await alice.tap(await alice.tap(answer, "Moscow · 03:00"), "23:00–07:00")
        assert await saved() == ("Europe/Moscow", (23 * 60, 7 * 60))
        assert "only sound as a mention" in (await alice.command("settings", notify="dm", dms="off")).text
        (oakland,) = await alice.suggestions("settings", "zone", "oakland")
        await alice.command("settings", zone=oakland["name"])
        assert (await saved())[0] == oakland["value"] == "America/Los_Angeles"


async def test_a_guess_spends_nothing_until_it_is_tapped_and_keeps_the_other_options(open_club):
    async with open_club() as club:
        club.unthrottle()
        first, _ = await club.game_at(Seat("3 black, 2 yellow"), board="europe")
        before = await club.state()
        question = await first.command("claim", route="br paris", pay="3 black")
        assert question.labels == ["Brest–Paris", "Bruxelles–Paris"]
        assert "needs a `route`" in (await first.command("claim", pay="3 black")).text
        for pay in ("nonsense", "2 black", "yellow"):
            answer = await first.command("claim", route="brest paris", pay=pay)
            assert ("⚠️" in answer.text, "Pay 3 black" in answer.labels) == (True, True)
        assert (await first.command("draw", card="2 pink")).labels == ["Take pink"]
        assert await club.state() == before
        await first.tap(question, "Brest–Paris")
        assert (await first.table_view()).view.hand == cards("2 yellow")

        in_words = await first.tap(await first.command("board", city="br", text=True), "Brest")
        assert (in_words.text.splitlines()[0], in_words.files) == ("### Brest", [])


async def test_tickets_say_which_option_had_no_use(open_club):
    async with open_club() as club:
        first, _ = await stage(club, "turn")
        assert "`keep` was not used" in (await first.command("tickets", keep="a", draw=True)).text
        assert len((await first.table_view()).view.offer) == 3
        for typed, meant in (("ca", ["A + C"]), ("1 3", ["A + C"]), ("all", ["A + B + C"])):
            assert [each["value"] for each in await first.suggestions("tickets", "keep", typed)] == meant
        assert "No more were drawn" in (await first.command("tickets", keep="a", draw=True)).text
        assert len((await first.table_view()).view.tickets) == 2


async def test_suggestions_forgive_what_commands_forgive(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 pink"))
        for command, option, typed, filled, meant in (
            ("draw", "card", "blnd", {}, "blind"),
            ("draw", "card", "2 blinds", {}, "2 blind"),
            ("draw", "card", "purple", {}, "pink"),
            ("claim", "route", "nashvile", {}, "Nashville"),
            ("claim", "pay", "pnk", {"route": "boston montreal"}, "2 pink"),
            ("claim", "pay", "two purples", {"route": "boston montreal"}, "2 pink"),
            ("queue", "take", "stop", {}, "nothing"),
            ("queue", "take", "pnk", {}, "pink"),
            ("queue", "take", "red or blak", {}, "black, red"),
            ("board", "city", "nasvil", {}, "Nashville"),
            ("away", "until", "mondy", {}, "2026-01-05"),
            ("away", "until", "3 days", {}, "3 days"),
        ):
            assert meant in (await first.suggestions(command, option, typed, **filled))[0]["value"], typed


async def test_drawing_tickets_at_once_still_warns_on_the_last_turn(open_club):
    async with open_club() as club:
        await club.game(2)
        await choose_tickets(club)
        await club.rig(turns_left=2)
        player = await club.to_move()
        warning = await player.command("tickets", draw=True)
        assert "This is your last turn" in warning.text
        assert not (await player.table_view()).view.offer
        assert "Choose your tickets" in (await player.tap(warning, "Draw 3")).text


async def test_halves_that_differ_by_a_mountain_are_never_chosen_in_silence(open_club):
    async with open_club() as club:
        first, second = await club.game_at(Seat("2 red"), board="legendary_asia")
        assert "Which half" in (await second.command("queue", route="khabarovsk vladivostok")).text
        asked = await first.command("claim", route="khabarovsk vladivostok", pay="2 red")
        assert ("Which half" in asked.text, (await first.table_view()).view.me.trains) == (True, 45)
        paid = await first.command("claim", route="khabarovsk vladivostok (1 mountain)", pay="2 red")
        assert ("takes no card" in paid.text, (await first.table_view()).view.me.trains) == (True, 42)


async def test_a_route_that_is_gone_is_refused_before_being_offered_to_play_now(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat(), Seat(routes=["Miami/Charleston"]))
        assert "belongs to" in (await first.command("queue", route="miami charleston")).text


async def test_a_colour_that_the_board_lacks_is_not_queued(open_club):
    async with open_club() as club:
        _, second = await club.game_at(Seat(), board="london")
        assert "no red cards" in (await second.command("queue", take="blue, red")).text
        assert not (await second.table_view()).queue.orders
