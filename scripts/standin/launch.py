"""Runs `ttr` against the stand-in: `python -m scripts.standin.launch PORT [ARGUMENT…]`.

The bot has no setting for Discord's address, so none can send a token astray. This takes only a port.
"""

import sys

from bot.cli.main import main

# The bot's workers import this module too, and must not pay for discord.py.
if __name__ == "__main__":
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    port = int(sys.argv.pop(1))
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    main()
