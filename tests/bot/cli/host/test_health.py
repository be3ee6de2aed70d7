"""`ttr health` repeats what the running bot last found, and distrusts its silence."""

import os
import time

import pytest

from bot.cli.host.folder import claimed
from bot.cli.host.health import PULSE_FILE, record_pulse


@pytest.fixture(autouse=True)
def running(data_dir):
    with claimed(data_dir, ""):
        yield


async def test_it_is_green_only_with_no_trouble_reported(data_dir, ttr_beside):
    assert (await ttr_beside("health"))[0] == 1
    record_pulse(data_dir, ["its timers are not running", "a drawing worker does not answer"])
    line = "ttr: the bot is running, but its timers are not running; a drawing worker does not answer\n"
    assert await ttr_beside("health") == (1, "", line)
    record_pulse(data_dir, [])
    assert (await ttr_beside("health"))[0] == 0


@pytest.mark.parametrize("age", [300, -365 * 86_400])
async def test_a_hung_event_loop_is_red_whichever_way_the_clock_has_gone(data_dir, ttr_beside, age):
    record_pulse(data_dir, [])
    os.utime(data_dir / PULSE_FILE, (time.time() - age,) * 2)
    assert await ttr_beside("health") == (1, "", "ttr: the bot is running, but it has stopped responding\n")
