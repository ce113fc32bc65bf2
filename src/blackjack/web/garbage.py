"""When the cycle collector runs.

Left to itself, with 5,000 players it stopped every table for up to half a second, several times
a minute, and found nothing: play makes no cycles, only connections that end do. So young objects
are looked at often, while they are few, and all of them only once memory has really grown.
"""

import asyncio
import gc
import sys

_YOUNG_SECONDS = 0.1
_YOUNG_ROUNDS = 50
_GROWTH = 1.5


async def collect_garbage() -> None:
    gc.disable()
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(_YOUNG_ROUNDS):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(0)
        if sys.getallocatedblocks() > _GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
