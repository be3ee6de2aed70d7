"""The order in which pictures are drawn when there are more than the painters can take."""

import asyncio
import threading
import time
from contextlib import closing
from functools import partial

from bot.chat.outgoing.painters import Painters


async def test_an_answer_overtakes_waiting_notices_and_a_cancelled_one_blocks_nobody():
    painters, drawn, go = Painters(), [], threading.Event()

    def ask(name, *, urgent=False):
        return asyncio.create_task(painters.paint(lambda: go.wait(60) and drawn.append(name), urgent=urgent))

    hold = threading.Event()
    blocker = asyncio.create_task(painters.paint(lambda: hold.wait(60), urgent=False))
    asked = [ask("in hand"), ask("notice"), ask("cancelled"), ask("board"), ask("answer", urgent=True)]
    await asyncio.sleep(0)
    asked.pop(2).cancel()
    go.set()
    await asyncio.gather(*asked)
    hold.set()
    await blocker
    assert drawn == ["in hand", "answer", "notice", "board"]


async def test_a_tap_waits_for_only_the_picture_in_hand_when_a_table_opens():
    with closing(Painters(1)) as painters:
        names = ["board", "panel", "other panel", "tap"]
        drawn_at = await asyncio.gather(
            *(painters.paint(partial(time.monotonic_ns), name, urgent=name == "tap") for name in names)
        )
    assert [name for _, name in sorted(zip(drawn_at, names, strict=True))] == [
        "board",
        "tap",
        "panel",
        "other panel",
    ]
