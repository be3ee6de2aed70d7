"""Time zones, quiet hours and dates as people type them, and the list of a person's games."""

from zoneinfo import ZoneInfo

import pytest

from bot.chat.typed.dates import find_return
from bot.chat.typed.times import find_quiet_hours
from bot.chat.typed.unclear import Unclear
from bot.chat.typed.zones import find_zone
from tests.support.waiting import at, draw, long_game


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("berlin", "Europe/Berlin"),
        ("São Paulo", "America/Sao_Paulo"),
        ("america/new_york", "America/New_York"),
        ("Los Angelos", "America/Los_Angeles"),
        ("Mumbai", "Asia/Kolkata"),
        ("PST", "America/Los_Angeles"),
        ("utc", "UTC"),
        ("UTC+2", "UTC+02:00"),
        ("gmt −3:30", "UTC-03:30"),
        ("+5.75", "UTC+05:45"),
    ],
)
def test_a_zone_is_a_city_or_an_offset(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize("typed", ["Narnia", "UTC+15", "san", "/", "?"])
def test_an_unknown_or_ambiguous_zone_is_refused(typed):
    with pytest.raises(Unclear):
        find_zone(typed)


@pytest.mark.parametrize(
    ("typed", "quiet"),
    [("23-8", (1380, 480)), ("10:30pm to 7am", (1350, 420)), ("12am – 0930", (0, 570)), ("Off", None)],
)
def test_quiet_hours(typed, quiet):
    assert find_quiet_hours(typed) == quiet


@pytest.mark.parametrize("typed", ["11-7", "8-8", "25-3", "13pm-2am", "nights"])
def test_quiet_hours_that_cannot_be_meant_are_refused(typed):
    with pytest.raises(Unclear):
        find_quiet_hours(typed)


@pytest.mark.parametrize(
    ("typed", "back"),
    [
        ("3 days", "2026-03-29T23:30Z"),
        ("a week", "2026-04-02T23:30Z"),
        ("in 12h", "2026-03-27T11:30Z"),
        ("tomorrow", "2026-03-28T09:00+01:00"),
        ("Monday", "2026-03-30T09:00+02:00"),
        ("next fri", "2026-04-03T09:00+02:00"),
        ("2nd April", "2026-04-02T09:00+02:00"),
        ("April 2, 2026", "2026-04-02T09:00+02:00"),
        ("5 jan", "2027-01-05T09:00+01:00"),
        ("2026-04-05", "2026-04-05T09:00+02:00"),
    ],
)
def test_a_date_is_the_morning_in_the_person_s_own_zone(typed, back):
    assert find_return(typed, at("2026-03-27T00:30+01:00"), ZoneInfo("Europe/Berlin")) == at(back)


@pytest.mark.parametrize("typed", ["soon", "31 feb", "4/5", "0001-01-01", ""])
def test_an_unreadable_date_is_refused(typed):
    with pytest.raises(Unclear):
        find_return(typed, at("2026-03-27T00:30Z"), ZoneInfo("UTC"))


async def test_settings_by_command_and_by_button(open_club):
    async with open_club() as club:
        alice = club.person()
        suggested = await alice.suggestions("settings", "zone", "tok")
        assert suggested[0]["value"] == "Asia/Tokyo"
        screen = await alice.command("settings", zone="UTC+5:30")
        assert "where it's 05:30" in screen.text
        screen = await alice.tap(await alice.choose(screen, "22-7"), "Mention me instead")
        assert "22:00–07:00" in screen.text
        assert "I don't know the zone" in (await alice.command("settings", zone="Narnia")).text
        await club.restart()
        saved = await club.bot.tables.people.get(alice.id)
        assert (saved.zone, saved.quiet, saved.prefers_mention) == ("UTC+05:30", (1320, 420), True)


async def test_games_lists_every_server_with_the_waiting_first(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await draw(alice)
        here = f"{club.guild.id}/{club.channel.id}"
        club.guild = club.env.create_guild("Elsewhere")
        club.channel = club.add_channel("trains")
        alice.member = club.guild.add_member(alice.user)
        await club.game([alice], board="europe", computers=1)
        games = await alice.command("games", dm=True)
        _, waiting, other = games.text.splitlines()
        assert f"https://discord.com/channels/{club.guild.id}/{club.channel.id}" in waiting
        assert "Your move" in waiting
        assert f"https://discord.com/channels/{here}" in other
        assert f"**{bob.name}** to play" in other
        panel = await alice.choose(games, games.menus[0]["options"][0]["value"])
        assert "Choose your tickets" in panel.text
        assert "no games" in (await club.person().command("games")).text
