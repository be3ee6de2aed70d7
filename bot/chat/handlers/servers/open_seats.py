"""Finding a seat in a server, and taking it from outside its channel."""

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.table import lobby
from bot.chat.outgoing.threads import bring_in_by_id
from bot.chat.screens.servers.open_seats import Offers
from bot.chat.taps import Verb
from bot.tables.model import Status, Table
from bot.tables.servers.seating import is_advertised


async def offers(request: Request) -> Offers:
    """What this person could join or watch in the server that they ask from."""
    guild_id, servers = request.interaction.guild_id, request.tables.servers
    if guild_id is None:
        return Offers()
    tables = [
        table
        for table in await servers.open_tables(guild_id)
        if table.listed
        and not table.homeless
        and table.seat_of(request.user) is None
        and _can_see(request, table)
    ]
    barred = await servers.is_barred(guild_id, request.user)
    seats, to_watch = [], []
    for table in reversed(tables):
        if not barred and is_advertised(table) and not _has_been_at(table, request.user):
            seats.append(table)
        elif table.running:
            to_watch.append(table)
    return Offers(sorted(seats, key=lambda table: table.status is not Status.LOBBY), to_watch)


@handles(Verb.SIT)
async def sit(request: Request) -> Screen | None:
    table = request.context.table
    if table.guild_id != request.interaction.guild_id or not _can_see(request, table):
        return Screen(
            request.say("That table is in a channel you can't see. `/ttr games` shows the seats open to you.")
        )
    if table.status is not Status.LOBBY:
        # A button that offered a lobby must not seat someone in the middle of its game.
        if request.version == 0 and not table.is_over and request.context.table_view.seat is None:
            return Screen(request.say("That game has started. `/ttr games` shows the seats still open."))
        answer = await lobby.join(request)
    else:
        await request.join()
        answer = await _seated(request)
    if request.context.table_view.seat is not None and table.channel_id != request.interaction.channel_id:
        _bring_in(request, table)
    return answer


async def _seated(request: Request) -> Screen:
    context = request.context
    if context.table_view.view is not None:
        return await request.panel(request.say("The table is full, so the cards are dealt."))
    return Screen(
        request.say(
            "You're seated at {game}. You'll be called when it starts, and its lobby has **Leave**.",
            game=context.title,
        )
    )


def _bring_in(request: Request, table: Table) -> None:
    guild = request.interaction.guild
    if table.parent_id or (guild and guild.get_thread(table.channel_id)):
        request.tables.tasks.spawn(bring_in_by_id(request.services.client, table.channel_id, request.user))


def _can_see(request: Request, table: Table) -> bool:
    return permissions.can_see(request.interaction, table.channel_id, table.parent_id)


def _has_been_at(table: Table, user: int) -> bool:
    return user in table.seating.shut_out or any(user in each.holders for each in table.seats)
