"""`ttr backup` and `ttr restore`."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.tables.storage.backups.backup import DATABASE_FILE, backups
from bot.tables.storage.database import migrate
from tests.support.terminal import ttr, ttr_refuses


@pytest.fixture
def database(data_dir):
    migrate(data_dir)
    run(data_dir / DATABASE_FILE, "INSERT INTO tables VALUES (1, 1, 1, 1, 0, 'early', NULL, NULL)")
    return data_dir / DATABASE_FILE


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def game(path):
    return run(path, "SELECT document FROM tables")[0][0]


def test_a_restore_goes_back_and_keeps_what_it_replaced(database, data_dir):
    assert "after 7 days" in ttr("backup")
    run(database, "UPDATE tables SET document = 'late'")
    name = ttr("restore").splitlines()[1].strip()
    assert game(database) == "late"
    assert "1 game, 1 of them open" in ttr("restore", name)
    (replaced,) = (path for _, path in backups(data_dir) if "before-restore" in path.name)
    assert (game(database), game(replaced)) == ("early", "late")


def test_a_backup_moves_the_games_to_a_new_computer(database, data_dir, tmp_path):
    (tmp_path / "stick #1").mkdir()
    ttr("backup", "stick #1")
    shutil.rmtree(data_dir)
    ttr("restore", *(tmp_path / "stick #1").iterdir())
    assert game(database) == "early"


def test_the_log_of_a_crashed_bot_is_not_replayed_into_the_restored_games(database, data_dir, tmp_path):
    ttr("backup", "copy")
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.execute("UPDATE tables SET document = 'late'")
        shutil.copytree(data_dir, tmp_path / "crashed")
    shutil.copytree(tmp_path / "crashed", data_dir, dirs_exist_ok=True)
    ttr("restore", "copy")
    assert (game(database), game(backups(data_dir)[0].path)) == ("early", "late")


def test_a_damaged_database_can_be_restored_over_and_is_kept_for_salvage(database, data_dir):
    ttr("backup", "copy")
    database.write_bytes(b"ruined" * 1000)
    ttr("restore", "copy")
    assert game(database) == "early"
    assert backups(data_dir)[0].path.read_bytes() == b"ruined" * 1000


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda copy: copy.unlink(), "there is no backup copy"),
        (lambda copy: copy.write_bytes(b""), "is not a ttr database"),
        (lambda copy: copy.write_text('{"board": "usa"}' * 20), "is not a ttr database"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:9000]), "is damaged"),
        (lambda copy: run(copy, "PRAGMA user_version = 999"), "from a newer version"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(database, tmp_path, spoil, cause):
    ttr("backup", "copy")
    spoil(tmp_path / "copy")
    before = database.read_bytes()
    assert cause in ttr_refuses("restore", "copy")
    assert database.read_bytes() == before


@pytest.mark.parametrize("target", [(), ("copy",)])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda raw: raw[:4096] + bytes(4096) + raw[8192:], "is damaged"),
        (lambda raw: bytes(4096) + raw[4096:], "is damaged"),
        (lambda raw: b"", "is empty"),
    ],
)
def test_a_damaged_database_is_not_backed_up(database, data_dir, tmp_path, target, spoil, cause):
    ttr("backup")
    database.write_bytes(spoil(database.read_bytes()))
    refusal = ttr_refuses("backup", *target)
    assert refusal.startswith(f"{database} {cause}")
    assert refusal.endswith("`ttr restore` lists the backups")
    assert (len(backups(data_dir, leftovers=True)), list(tmp_path.glob("copy*"))) == (1, [])


def test_the_list_marks_a_backup_that_cannot_be_restored(database, data_dir):
    ttr("backup")
    ttr("backup")
    backups(data_dir)[0].path.write_bytes(b"ruined" * 1000)
    assert ["damaged" in line for line in ttr("restore").splitlines()[1:3]] == [True, False]


def test_a_backup_says_why_not(database, data_dir):
    assert "already exists" in ttr_refuses("backup", database)
    assert "No such file or directory" in ttr_refuses("backup", "nowhere/copy")
    assert "there are no backups" in ttr_refuses("restore")
    database.unlink()
    assert "there are no games" in ttr_refuses("backup")
