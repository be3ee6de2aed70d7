"""What the simulator's log of the bot's requests tells that its messages do not."""

import base64
from collections import defaultdict

import discord
import simcord


class Traffic:
    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._read = 0
        self.writes = 0
        """How many requests may have changed what somebody sees."""
        self.emojis: dict[str, bytes] = {}
        """By name. The simulator keeps an uploaded emoji's name but not its picture."""
        self._pinged: defaultdict[str, set[int]] = defaultdict(set)
        """By a message's text, whom it was allowed to ping."""

    def follow(self) -> None:
        requests = self._env.http_requests[self._read :]
        self._read += len(requests)
        for request in requests:
            body = request.json if isinstance(request.json, dict) else {}
            body = body.get("data") or body
            if request.method == "GET" or "choices" in body:
                continue
            self.writes += 1
            if request.method != "POST":
                continue
            if request.path.endswith("/emojis"):
                self.emojis[body["name"]] = base64.b64decode(body["image"].partition(",")[2])
            for user in (body.get("allowed_mentions") or {}).get("users", ()):
                self._pinged[body.get("content") or ""].add(int(user))

    def sounded(self, message: discord.Message, user_id: int, *, in_dm: bool) -> bool:
        """Whether it would sound for someone who is notified of DMs and mentions only."""
        if message.flags.silent or message.flags.ephemeral or not message.author.bot:
            return False
        if in_dm:
            return message.interaction_metadata is None
        mentioned = any(user.id == user_id for user in message.mentions)
        return mentioned and user_id in self._pinged.get(message.content, ())
