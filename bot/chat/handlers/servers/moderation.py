"""What a server's managers do to its tables. A command names no table, and means its channel's."""

from bot.chat.blocks import MAX_OPTIONS, Screen
from bot.chat.handlers.access import check_can_post
from bot.chat.handlers.request import Answer, Request
from bot.chat.handlers.servers.right import handles_for_managers
from bot.chat.screens.servers import moderation as screens
from bot.chat.taps import Verb, number, snowflake, table_id
from bot.chat.wording.markup import mentions
from bot.tables.changes import moderation
from bot.tables.denials import Denial, Denied
from bot.tables.limits import MAX_TABLES_PER_SERVER
from bot.tables.model import Table
from bot.tables.servers.rules import PastGame


@handles_for_managers(Verb.ADMIN_TABLES)
async def tables(request: Request, page: str = "0", to_move: str = "0") -> Screen:
    every = await request.tables.servers.open_tables(request.home.guild_id)
    return await request.write_general(
        screens.tables, every, number(page, MAX_TABLES_PER_SERVER), to_move=bool(number(to_move, 1))
    )


@handles_for_managers(Verb.ADMIN_TABLE)
async def show(request: Request, which: str = "") -> Screen:
    return await _page(request, await _table(request, which))


@handles_for_managers(Verb.ADMIN_PAUSE)
async def pause(request: Request, which: str = "") -> Screen:
    table = await _table(request, which)
    if not table.held:
        await request.tables.change(table.id, request.user, moderation.pause)
    return await _page(request, table, request.say("Paused, until a manager resumes it."))


@handles_for_managers(Verb.ADMIN_RESUME)
async def resume(request: Request, which: str = "") -> Screen:
    table = await _table(request, which)
    await request.tables.change(table.id, request.user, moderation.resume)
    return await _page(request, table, request.say("The game is on again."))


@handles_for_managers(Verb.ADMIN_ASK_END)
async def ask_end(request: Request, which: str = "") -> Screen:
    return await request.write_general(screens.confirm_end, await _table(request, which), request.user)


@handles_for_managers(Verb.ADMIN_END)
async def end(request: Request, which: str) -> Screen:
    table = await _table(request, which)
    await request.tables.change(table.id, request.user, moderation.end)
    return await _page(request, table, request.say("Done. The table has been told."))


@handles_for_managers(Verb.ADMIN_MOVE)
async def move(request: Request, which: str = "") -> Screen:
    if not which:
        return await tables(request, to_move="1")
    table = await _table(request, which)
    if table.channel_id == request.interaction.channel_id and not table.homeless:
        return await _page(
            request, table, request.say("It's here already. Use `/ttr-admin move` where it should go.")
        )
    await check_can_post(request)
    await request.tables.change(table.id, request.user, moderation.move, request.home)
    return await _page(request, table, request.say("The game is in this channel now."))


@handles_for_managers(Verb.ADMIN_ASK_REPLACE)
async def ask_replace(request: Request, which: str, person: str) -> Screen:
    table, user = await _table(request, which), snowflake(person)
    table.check_not_in_event()
    if table.seat_of(user) is None:
        return await _page(
            request, table, request.say("{player} has no seat at this table.", player=mentions([user]))
        )
    return await request.write_general(screens.confirm_replace, table, user)


@handles_for_managers(Verb.ADMIN_REPLACE)
async def replace(request: Request, which: str, person: str) -> Screen:
    table = await _table(request, which)
    await request.tables.change(table.id, request.user, moderation.replace, snowflake(person))
    return await _page(request, table, request.say("Done. The table has been told."))


@handles_for_managers(Verb.ADMIN_RESULTS)
async def results(request: Request, person: str = "") -> Screen:
    user = snowflake(person) if person else None
    games = await request.tables.records.latest_games(request.home.guild_id, MAX_OPTIONS, user)
    return await request.write_general(screens.results, games, request.tables.clock.now())


@handles_for_managers(Verb.ADMIN_ASK_VOID)
async def ask_void(request: Request, which: str) -> Screen:
    return await request.write_general(screens.confirm_void, await _past_game(request, which))


@handles_for_managers(Verb.ADMIN_VOID)
async def void(request: Request, which: str) -> Screen:
    await request.tables.void((await _past_game(request, which)).table_id, request.user)
    return Screen(request.say("That game no longer counts. Its table has been told."))


async def _past_game(request: Request, which: str) -> PastGame:
    game = await request.tables.records.past_game(request.home.guild_id, table_id(which))
    if game is None:
        raise Answer(
            Screen(request.say("That game already doesn't count. `/ttr-admin void` lists those that do."))
        )
    return game


async def _table(request: Request, which: str) -> Table:
    """One of this server's that is not over."""
    home = request.home
    if which:
        found = table_id(which)
    elif here := await request.tables.store.at_channel(home.channel_id):
        found = here[0]
    else:
        raise Answer(
            Screen(request.say("There's no table in this channel. `/ttr-admin tables` lists them all."))
        )
    table = (await request.tables.look(found)).table
    if table.guild_id != home.guild_id:
        raise Denied(Denial.NO_SUCH_TABLE)
    if table.is_over:
        raise Answer(Screen(request.say("That table is over. `/ttr-admin tables` lists the open ones.")))
    return table


async def _page(request: Request, table: Table, note: str = "") -> Screen:
    table = (await request.tables.latest(table.id)).table
    return await request.write_general(screens.table, table, request.interaction.channel_id, note)
