"""Makes the commands that a message names tappable: a code span becomes Discord's mention of it."""

import re
from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from bot.chat.blocks import Heading, Screen, SmallPrint, Text

# Users' text has its backticks escaped, and matching the escapes too is what steps over them.
_ESCAPE_OR_SPAN = re.compile(r"\\.|`([^`\n]+)`")
_COMMAND = re.compile(r"/([\w-]+(?: [\w-]+)*)(?: (\w+:.*))?")


class CommandLinks:
    def __init__(self) -> None:
        self.ids: Mapping[str, int] = {}
        """By each command's full name, such as `ttr table move`. A group cannot be tapped, and is absent."""

    def linked(self, screen: Screen) -> Screen:
        linked = copy(screen)
        linked.blocks = tuple(
            replace(block, text=_ESCAPE_OR_SPAN.sub(self._link, block.text))
            if isinstance(block, Heading | Text | SmallPrint) and "`/" in block.text
            else block
            for block in screen.blocks
        )
        return linked

    def _link(self, span: re.Match[str]) -> str:
        command = _COMMAND.fullmatch(span[1] or "")
        if command is None or command[1] not in self.ids:
            return span[0]
        name, options = command.groups()
        mention = f"</{name}:{self.ids[name]}>"
        return f"{mention} `{options}`" if options else mention
