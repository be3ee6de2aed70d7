"""Holds the opening and moving of tables to the server's rules."""

import discord

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.handlers.request import Answer, Request
from bot.chat.wording import markup
from bot.tables.model import Table
from bot.tables.servers.rules import ServerRules


def check_may_open(request: Request, rules: ServerRules) -> None:
    check_channel(request, rules)
    member = request.interaction.user
    if rules.opener_role is None or permissions.manages_server(request.interaction):
        return
    if not isinstance(member, discord.Member) or member.get_role(rules.opener_role) is None:
        text = request.say(
            "In this server only {role} can open a table. `/ttr games` shows the seats you can take.",
            role=markup.role(rules.opener_role),
        )
        raise Answer(Screen(text))


def check_channel(request: Request, rules: ServerRules) -> None:
    here = request.interaction.channel
    channel_id = here.parent_id if isinstance(here, discord.Thread) else request.interaction.channel_id
    if not rules.channels or channel_id in rules.channels:
        return
    visible = [each for each in rules.channels if permissions.can_see(request.interaction, each)]
    if not visible:
        raise Answer(
            Screen(
                request.say("This server keeps its tables to channels that you can't see. Ask a moderator.")
            )
        )
    listed = request.language.all_of(map(markup.channel, visible))
    raise Answer(
        Screen(request.say("This server keeps its tables to {channels}. Try it there.", channels=listed))
    )


def needs_thread(request: Request, rules: ServerRules) -> bool:
    return rules.always_threads and isinstance(request.interaction.channel, discord.TextChannel)


async def check_may_move_here(request: Request) -> None:
    rules = await request.tables.servers.rules(request.home.guild_id)
    if request.context.table.channel_id != request.interaction.channel_id:
        check_channel(request, rules)
        _check_threaded(request, rules)


async def check_may_rematch(request: Request, old: Table) -> None:
    """Joining a rematch that is already open takes no right."""
    rules = await request.tables.servers.rules(old.guild_id)
    if not (rules.channels or rules.opener_role or rules.always_threads):
        return
    found = await request.tables.store.at_channel(old.channel_id)
    if found and found[1]:
        return
    if request.interaction.channel_id != old.channel_id:
        text = request.say(
            "This server has rules on opening tables, so tap **Rematch** in {channel}.",
            channel=markup.channel(old.channel_id),
        )
        raise Answer(Screen(text))
    check_may_open(request, rules)
    _check_threaded(request, rules)


def _check_threaded(request: Request, rules: ServerRules) -> None:
    if needs_thread(request, rules):
        raise Answer(Screen(request.say("This server keeps its tables in threads. `/ttr new` opens one.")))
