"""A host whose games lack a backup is told so wherever they look."""

from bot.cli.host import doctor
from bot.cli.host.folder import claimed
from bot.cli.host.health import record_pulse
from bot.tables.storage.backups.backup import DATABASE_FILE, back_up
from bot.tables.storage.backups.rotation import rotate
from bot.tables.storage.database import migrate
from scripts.standin.api import TOKEN
from tests.support.terminal import ttr_refuses


async def test_doctor_and_health_say_that_backups_are_failing(data_dir, ttr_beside, monkeypatch):
    monkeypatch.setattr(doctor, "board_names", list)
    migrate(data_dir)
    (data_dir / "backups").write_text("a file in the way")
    rotate(data_dir, 1e9)
    assert "FIX Backups  the last backup failed" in (await ttr_beside("doctor"))[1]
    with claimed(data_dir, ""):
        record_pulse(data_dir, [])
        status, _, errors = await ttr_beside("health")
    assert (status, "the last backup failed" in errors) == (1, True)


def test_the_bot_does_not_start_empty_beside_backups(data_dir, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    migrate(data_dir)
    back_up(data_dir, "daily")
    (data_dir / DATABASE_FILE).write_bytes(b"")
    refusal = ttr_refuses()
    assert "is empty, but has backups" in refusal
    assert "`ttr restore`" in refusal
