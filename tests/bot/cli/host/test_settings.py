"""Where the token and the data folder come from, however they were typed or saved."""

import pytest

from bot.cli.errors import BadInput
from bot.cli.host.settings import data_folder
from bot.cli.host.tokens import Token, find_token, store_token

SECRET = "MTIz.Ab-cd_.efGH"


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        'DISCORD_TOKEN="{}"',
        "  DISCORD_TOKEN  =  ' {} '  ",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=<{}>",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot  {}" # mine',
        "DISCORD_TOKEN={} # mine",
        "export DISCORD_TOKEN={}",
        "set discord_token={}",
        '$env:DISCORD_TOKEN = "{}"',
        '"DISCORD_TOKEN={}" ',
        "DISCORD_TOKEN: {}",
        "DISCORD_TOKEN=\xa0{}\u200b",
        "# DISCORD_TOKEN=old\r\nOTHER=é\r\n\r\nDISCORD_TOKEN={}\r\n",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}\n",
    ],
)
def test_a_dot_env_as_people_type_it(data_dir, tmp_path, line):
    (tmp_path / ".env").write_bytes(line.format(SECRET).encode())
    assert find_token(data_dir) == Token(SECRET, ".env")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", [".env", ".env.txt"])
def test_a_dot_env_as_editors_save_it(data_dir, tmp_path, encoding, name):
    (tmp_path / name).write_bytes(f"DISCORD_TOKEN={SECRET}\r\n# café\r\n".encode(encoding))
    assert find_token(data_dir).secret == SECRET


def test_the_environment_comes_before_dot_env_and_that_before_the_stored_token(
    data_dir, tmp_path, monkeypatch
):
    assert find_token(data_dir) is None
    data_dir.mkdir()
    store_token(data_dir, Token("stored", "a test"))
    (tmp_path / ".env").write_text("DISCORD_TOKEN= # paste it here\n")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    found = [find_token(data_dir).secret]
    (tmp_path / ".env").write_text("DISCORD_TOKEN=file\n")
    found.append(find_token(data_dir).secret)
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot environment"')
    assert [*found, find_token(data_dir).secret] == ["stored", "file", "environment"]


def test_a_virtual_environment_called_dot_env_is_passed_over(data_dir, tmp_path):
    (tmp_path / ".env").mkdir()
    assert find_token(data_dir) is None


def test_a_mangled_token_is_refused_without_being_repeated(data_dir, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f"{SECRET} {SECRET}")
    with pytest.raises(BadInput, match="DISCORD_TOKEN environment variable has spaces") as refusal:
        find_token(data_dir)
    assert SECRET not in str(refusal.value)
    assert SECRET not in repr(Token(SECRET, ".env"))


def test_the_data_folder_keeps_its_spaces_and_backslashes(data_dir, tmp_path, monkeypatch):
    monkeypatch.delenv("TTR_DATA_DIR")
    assert data_folder().name == "ttr"
    (tmp_path / ".env").write_text(r'TTR_DATA_DIR="my games\new #1"')
    assert data_folder() == tmp_path / r"my games\new #1"
