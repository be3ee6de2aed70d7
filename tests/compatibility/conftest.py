from tests.bot.chat.conftest import open_club

__all__ = ["open_club"]
