"""Setting a server's rules, and barring people."""

from bot.chat.blocks import Screen
from bot.chat.handlers.request import Request
from bot.chat.handlers.servers.right import handles_for_managers
from bot.chat.screens.servers import settings as screens
from bot.chat.screens.servers.settings import Setting
from bot.chat.taps import BadTap, Verb, language_code, number, one_of, snowflake
from bot.chat.wording.markup import mentions
from bot.tables.limits import MAX_TABLES_PER_PERSON


@handles_for_managers(Verb.ADMIN_SETTINGS)
async def show(request: Request) -> Screen:
    return await request.write_general(
        screens.settings, await request.tables.servers.rules(request.home.guild_id)
    )


@handles_for_managers(Verb.ADMIN_SET)
async def change(request: Request, name: str, *values: str) -> Screen:
    setting, guild_id, servers = one_of(Setting, name), request.home.guild_id, request.tables.servers
    value = _value(setting, values)
    # The role that everyone has shares the server's id.
    if value == guild_id and setting is Setting.PING_ROLE:
        note = request.say("⚠️ I won't ping everyone. Choose a role that people take for themselves.")
        return await request.write_general(screens.settings, await servers.rules(guild_id), note)
    rules = await servers.set_rules(guild_id, **{setting.value: None if value == guild_id else value})
    note = request.say("✅ Saved.")
    if rules.ping_role and not _can_ping(request, rules.ping_role):
        note = request.say(
            "⚠️ Saved, but the ping won't sound until you turn on **Allow anyone to @mention this role** in "
            "the role's settings."
        )
    return await request.write_general(screens.settings, rules, note)


@handles_for_managers(Verb.ADMIN_BAR)
async def bar(request: Request, person: str) -> Screen:
    user, guild_id = snowflake(person), request.home.guild_id
    await request.tables.servers.bar(guild_id, user)
    note = request.say(
        "{player} can no longer open or join a table here. They keep any seat they have: `/ttr-admin "
        "replace` takes it.",
        player=mentions([user]),
    )
    return await request.write_general(screens.bars, await request.tables.servers.barred(guild_id), note)


@handles_for_managers(Verb.ADMIN_UNBAR)
async def unbar(request: Request, person: str = "") -> Screen:
    guild_id, servers, note = request.home.guild_id, request.tables.servers, ""
    if person:
        user = snowflake(person)
        if await servers.is_barred(guild_id, user):
            await servers.lift_bar(guild_id, user)
            note = request.say("{player} can open and join tables again.", player=mentions([user]))
        else:
            note = request.say("{player} wasn't barred.", player=mentions([user]))
    return await request.write_general(screens.bars, await servers.barred(guild_id), note)


def _value(setting: Setting, values: tuple[str, ...]) -> object:
    match setting, values:
        case Setting.CHANNELS, _ if len(values) <= screens.MOST_CHANNELS:
            return tuple(dict.fromkeys(map(snowflake, values)))
        case Setting.OPENER_ROLE | Setting.PING_ROLE, ():
            return None
        case Setting.OPENER_ROLE | Setting.PING_ROLE, (role,):
            return snowflake(role)
        case Setting.TABLES_EACH, (most,) if number(most, MAX_TABLES_PER_PERSON):
            return None if int(most) == MAX_TABLES_PER_PERSON else int(most)
        case Setting.ALWAYS_THREADS | Setting.LOCK_LOBBIES, (on,):
            return bool(number(on, 1))
        case Setting.LANGUAGE, (code,):
            return language_code(code)
    raise BadTap


def _can_ping(request: Request, role_id: int) -> bool:
    guild = request.interaction.guild
    role = guild and guild.get_role(role_id)
    return request.interaction.app_permissions.mention_everyone or bool(role and role.mentionable)
