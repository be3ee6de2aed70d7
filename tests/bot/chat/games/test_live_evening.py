"""Three tables on the clock, opened from one channel. One player walks off, and every game ends in time."""

from msgspec.structs import replace

from bot.tables.model import MINUTE, Status
from tests.support import simulator
from tests.support.habits import pick_move
from tests.support.waiting import last_with, now, wind_clock_by_hand

CLOCK, BANK, OPENING = 30, MINUTE, 2 * MINUTE
THINKING = 20
TURNS = 14
"""For each game, which only makes the evening shorter."""


async def open_table(club, hall, pair):
    answer = await pair[0].command("new", channel=hall, thread=True, board="usa")
    thread = simulator.channel_handle(club.env, club.guild, int(answer.text.split("<#")[1].split(">")[0]))
    await club.follow(thread)
    await pair[0].choose(await pair[0].tap(club.board, "Options"), str(CLOCK))
    assert "Clock: 30 seconds a turn" in club.board.text
    await pair[1].tap(club.board, "Join")
    await pair[0].tap(club.board, "Start")
    state = await club.state()
    await club.put(replace(state, public=replace(state.public, turns_left=TURNS)))
    assert "the computer plays <t:" in club.board.text
    return club.table_id, thread


async def take_turn(club, table, player):
    with club.env.time_context(), simulator.as_the_bot(club.env):
        tables = club.bot.tables
        turn = (own := await tables.look(table, player.id)).public.turns_played
        while own.my_move and own.public.turns_played == turn:
            await tables.act(table, player.id, pick_move(own))
            own = await tables.look(table, player.id)


async def test_every_game_finishes_on_its_clock(open_club, monkeypatch):
    wind_clock_by_hand(monkeypatch)
    async with open_club() as club:
        hall, pairs = club.channel, [[club.person(), club.person()] for _ in range(3)]
        games = [await open_table(club, hall, pair) for pair in pairs]
        began, (stayer, walker), ended = now(club), pairs[1], {}
        while len(ended) < len(games):
            await club.wait(THINKING)
            for (table, _), pair in zip(games, pairs, strict=True):
                table_view = await club.bot.tables.look(table)
                turns = table_view.public.turns_played
                if table_view.table.is_over:
                    ended.setdefault(table, table_view)
                    continue
                assert now(club) - began <= OPENING + 2 * BANK + CLOCK * (turns + 2)
                for player in pair:
                    if player.id in table_view.table.awaited and not (player is walker and turns >= 2):
                        await take_turn(club, table, player)
            await club.env.settle()

        assert [each.table.status for each in ended.values()] == [Status.FINISHED] * 3
        assert sum(any(seat.computer_turns for seat in each.table.seats) for each in ended.values()) == 1
        await club.follow(games[1][1])
        assert sum("the computer played that turn" in each.text for each in club.messages()) == 2
        assert last_with(club.messages(), "3 turns in a row")
        assert club.board.text.startswith(f"## 🏆 **{stayer.name}** wins")
        assert f"**{walker.name}** forfeits: the computer played over a fifth" in club.board.text
        assert len(await club.bot.tables.records.leaderboard(club.guild.id)) == 6
        assert "**Abandoned** 1 game" in (await walker.command("stats")).text
