"""Times each job that is named on standard input. It imports only what every release has, from the one on its path.

A job makes ready, and returns the work to time.
"""

import gc
import shutil
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from random import Random
from uuid import uuid4

from benchmarks.play import _COSTLIEST, _duel
from benchmarks.workload import SEED, Sampler, brawl, record_fight
from scuffle import Fight, audit, simulate

FOLDER = Path(sys.argv[1])
LONG, CROWD, SHORT, LINES = (FOLDER / f"release-{name}" for name in ("long", "crowd", "short", "lines"))
_PICKER = Random(SEED)


def record():
    lines = record_fight(LONG, 100_000)
    LINES.write_text("\n".join(lines[:1400]))
    SHORT.write_bytes(b"".join(LONG.read_bytes().splitlines(keepends=True)[:200]))
    return partial(record_fight, CROWD, rounds=2, fighters=200, bot=Sampler)


def opening():
    return partial(Fight.open, LONG)


def auditing():
    return partial(_verify, LONG)


def crowd():
    return lambda: (Fight.open(CROWD), _verify(CROWD))


def durable():
    fight, lines = Fight.create(brawl(), _new_log(), seed=SEED), LINES.read_text().splitlines()
    return lambda: [fight.do(line) for line in lines]


def inputs():
    fight = _long_fight()
    return lambda: [fight.do(line) for line in ("fighter-1 wait", "go") * 30]


def undos():
    fight = _long_fight()
    return lambda: [fight.undo() for _ in range(60)]


def earlier():
    fight = _long_fight()
    return lambda: [fight.status(at=_PICKER.randrange(10_000)) for _ in range(60)]


def startup():
    return partial(subprocess.run, [sys.executable, "-m", "scuffle", "status", SHORT], capture_output=True, check=True)


def odds():
    asks = []
    for system, (ada, bo, lines, action) in _COSTLIEST.items():
        fight = Fight.create(_duel(system, ada, bo), dice="typed")
        for line in lines:
            fight.do(line)
        asks.append(partial(fight.odds, action))
    return lambda: [ask() for ask in asks]


def duels():
    return lambda: [simulate(_duel(system, {}, {}), 20, seed=SEED, bots={"bo": "random"}) for system in _COSTLIEST]


def _verify(log):
    if audit(log).verdict != "verified":
        raise RuntimeError(f"{log} does not audit")


def _new_log():
    return FOLDER / f"{uuid4()}.jsonl"


@cache
def _long_fight():
    return Fight.open(shutil.copy(LONG, _new_log()))


if __name__ == "__main__":
    for name in sys.stdin:
        work = globals()[name.strip()]()
        gc.collect()
        began = time.perf_counter()
        work()
        print(time.perf_counter() - began, flush=True)
