"""`ttr doctor`."""

import pytest

from bot.cli.host import doctor
from bot.tables.storage.backups.backup import DATABASE_FILE, back_up
from bot.tables.storage.database import migrate
from scripts.standin.api import TOKEN


@pytest.fixture(autouse=True)
def one_board(monkeypatch):
    monkeypatch.setattr(doctor, "board_names", lambda: ["usa"])


def faults(report):
    return [line.removeprefix("FIX ") for line in report.splitlines() if not line.startswith("ok ")]


async def test_a_sound_set_up_passes_and_gets_its_invite(discord, data_dir, ttr_beside):
    migrate(data_dir)
    back_up(data_dir, "daily")
    status, report, _ = await ttr_beside("doctor")
    assert (status, faults(report)) == (0, [])
    assert "1, the latest 0 h old" in report
    assert "belongs to Conductor. Invite: https://discord.com/oauth2/authorize" in report
    assert TOKEN not in report


async def test_every_fault_is_named_not_only_the_first(data_dir, ttr_beside):
    migrate(data_dir)
    database = data_dir / DATABASE_FILE
    database.write_bytes(database.read_bytes()[:5000])
    status, report, _ = await ttr_beside("doctor")
    games, token = faults(report)
    assert status == 1
    assert games == f"Games    {database} is damaged. `ttr restore` lists the backups"
    assert token.startswith("Token    no token.")


async def test_a_portal_setting_that_silences_the_bot_is_named(discord, ttr_beside):
    discord.application["interactions_endpoint_url"] = "https://example.invalid/"
    (fault,) = faults((await ttr_beside("doctor"))[1])
    assert "clear Interactions Endpoint URL" in fault
