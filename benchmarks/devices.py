"""What signatures and joint dice cost, with a device for each of six fighters."""

import time
from functools import partial
from statistics import median

from benchmarks.measure import Row, best_times, duration
from benchmarks.workload import brawl, verify
from scuffle import Fight, Player

_SECONDS = 60
_SEATS = [f"fighter-{n + 1}" for n in range(6)]
_PLOTS = {seat: f"{seat} kick {_SEATS[n ^ 1]}" for n, seat in enumerate(_SEATS)}


def _table(folder, name, dice):
    fight = Fight.create(brawl(), folder / f"{name}.jsonl", dice=dice)
    players = [Player(fight, seat, folder / f"{name}-{seat}.keyring") for seat in _SEATS]
    for player in players:
        player.claim()
    return fight, players


def signed(folder):
    (fight, players), unsigned = _table(folder, "signed", "fair"), Fight.create(brawl())
    for _ in range(_SECONDS):
        for player in players:
            player.do(_PLOTS[player.seat])
            unsigned.do(_PLOTS[player.seat], player.seat)
        fight.do("go")
        unsigned.do("go")
    for each in (fight, unsigned):
        each.reveal()
    slow, quick = best_times(partial(verify, fight.log()), partial(verify, unsigned.log()), repeats=15)
    detail = f"{duration(slow)} against {duration(quick)}"
    yield Row("Audit of a fully signed log: time over an unsigned one", slow / quick, "at most", 2, detail)


def _go(fight, players):
    """Seconds until every device has the result. The devices take turns."""
    for player in players:
        player.do(_PLOTS[player.seat])
    for player in players:
        player.sync()
    began = time.perf_counter()
    question = fight.do("go").events[-1]
    for ask in getattr(question, "asks", ()):
        players[_SEATS.index(ask.who)].sync()
    for player in players:
        player.sync()
    return time.perf_counter() - began


def joint(folder):
    tables = [_table(folder, dice, dice) for dice in ("joint", "fair")]
    slow, quick = map(median, zip(*([_go(*table) for table in tables] for _ in range(_SECONDS)), strict=True))
    detail = f"{duration(slow)} against {duration(quick)}"
    yield Row("A joint `go`, until six devices have it: time over a fair one", slow / quick, "at most", 6, detail)
