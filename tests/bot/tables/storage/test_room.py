"""The limits on open tables hold on every way in."""

import asyncio

import pytest

from bot.tables import limits
from bot.tables.changes import absence, administration
from bot.tables.denials import Denial, Denied
from bot.tables.model import Home, Options, Status

OPTIONS = Options("usa", "base")
ALICE, BOB, CAROL = 1, 2, 3


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    """Only where they are enforced. The manager's early look keeps the real ones, and so lets all by."""
    monkeypatch.setattr(limits, "MAX_TABLES_PER_PERSON", 2)
    monkeypatch.setattr(limits, "MAX_TABLES_PER_SERVER", 4)


def home(channel):
    return Home(1, channel, "#games")


async def lobbies(tables, user, *channels):
    return [await tables.create(home(channel), user, "Someone", OPTIONS) for channel in channels]


async def game(tables, status=Status.PLAYING):
    (table,) = await lobbies(tables, ALICE, 99)
    await tables.join(table, BOB, "Bob")
    await tables.begin(table, ALICE)
    async with tables.editing(table) as draft:
        draft.table.status = status
    return table


async def refusal(attempt):
    with pytest.raises(Denied) as denied:
        await attempt
    return denied.value.why


@pytest.mark.parametrize(
    "way", [(administration.resume,), (administration.carry_on,), (administration.move, home(50))]
)
@pytest.mark.parametrize(
    ("busy", "why"),
    [
        ([ALICE], Denial.TOO_MANY_FOR_PERSON),
        ([BOB], Denial.TOO_MANY_FOR_ANOTHER),
        ([CAROL, 4], Denial.TOO_MANY_FOR_SERVER),
    ],
)
async def test_a_shelved_game_is_taken_up_only_when_there_is_room(tables, way, busy, why):
    shelved = await game(tables, Status.SHELVED)
    for user in busy:
        other, _ = await lobbies(tables, user, 10 * user, 10 * user + 1)
    assert await refusal(tables.change(shelved, ALICE, *way)) is why
    assert (await tables.look(shelved)).table.status is Status.SHELVED
    await tables.change(other, busy[-1], absence.leave)
    await tables.change(shelved, ALICE, *way)
    assert (await tables.look(shelved)).table.status is Status.PLAYING


async def test_a_substitute_needs_room(tables):
    table = await game(tables)
    await tables.change(table, BOB, absence.leave)
    await lobbies(tables, CAROL, 1, 2)
    assert await refusal(tables.join(table, CAROL, "Carol")) is Denial.TOO_MANY_FOR_PERSON


async def test_a_race_for_a_person_s_last_place_has_one_winner(tables):
    await lobbies(tables, ALICE, 1)
    (others,) = await lobbies(tables, BOB, 2)
    racing = [lobbies(tables, ALICE, 3), lobbies(tables, ALICE, 4), tables.join(others, ALICE, "Alice")]
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert [each.why for each in outcomes if isinstance(each, Denied)] == [Denial.TOO_MANY_FOR_PERSON] * 2
    assert len(await tables.games_of(ALICE)) == 2


async def test_a_race_for_a_server_s_last_places_fills_them_and_no_more(tables):
    racing = [lobbies(tables, user, user) for user in range(1, 8)]
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert [each.why for each in outcomes if isinstance(each, Denied)] == [Denial.TOO_MANY_FOR_SERVER] * 3
    assert await tables.store.open_counts(0, 1) == (0, 4)


async def test_tables_already_past_a_limit_play_on(tables, monkeypatch):
    table = await game(tables)
    monkeypatch.setattr(limits, "MAX_TABLES_PER_PERSON", 0)
    monkeypatch.setattr(limits, "MAX_TABLES_PER_SERVER", 0)
    await tables.change(table, ALICE, administration.pause)
    await tables.change(table, BOB, administration.resume)
    await tables.change(table, BOB, administration.move, home(5))
    assert (await tables.look(table)).table.running
