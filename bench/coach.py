import json
import time
import timeit

import psutil

from blackjack.player.practice import choice_of
from blackjack.strategy.odds import house_edge, odds_of
from tests.rigs.programs import Server, blackjack
from tests.rigs.sockets import Socket


def speed():
    start = time.process_time()
    edge = house_edge()
    seconds = time.process_time() - start
    yield f"all hands and the edge ({edge:.7%}), with NumPy's import: {seconds:.2f} s of CPU"
    choice = choice_of(("TS", "6S"), "KS")
    yield f"a repeated question: {timeit.timeit(lambda: odds_of(choice), number=1000):.4f} ms"
    before = sum(psutil.Process().cpu_times()[2:4])
    result = json.loads(blackjack("simulate", "--rounds", 10**6, "--seed", 1, "--json").stdout)
    seconds = sum(psutil.Process().cpu_times()[2:4]) - before
    yield f"simulation: {result['rounds'] / seconds:,.0f} rounds a second of CPU"
    yield _while_preparing()


def _while_preparing():
    server = Server("--cards", "10 K 6 7", "--max-commands", 10**6)
    try:
        asker, other, waits = Socket(server), Socket(server), []
        asker.press("deal")
        asker.send(type="press", id="why", command="why")
        while True:
            start = time.perf_counter()
            other.press("lower" if len(waits) % 2 else "raise")
            waits.append(1000 * (time.perf_counter() - start))
            try:
                asker.receive(patience=0.01)
            except TimeoutError:
                continue
            return (
                f"slowest of {len(waits)} presses while the analyser prepares: {max(waits):.0f} ms"
            )
    finally:
        server.kill()
