"""A large roster against a small one."""

from functools import partial
from itertools import count

from benchmarks.measure import Row, best_times, duration
from events.systems import SYSTEMS
from scuffle import Fight, survivors

_NUMBERS = {"sword-and-axe": "hp,a", "spells-and-swords": "wound_level,attack", "car-wars": "dp,armour"}


def _roster(folder, system, rows):
    """No two sheets are alike, and each fighter is his own side."""
    file = folder / f"{system}-{rows}.csv"
    lines = [f"name,{_NUMBERS[system]}", *(f"Orc,{5 + n % 20},{1 + n // 20}" for n in range(rows))]
    file.write_text("\n".join(lines), encoding="utf-8")
    return file


def _times(small, large):
    """The small job runs ten times over, so that a busy machine interrupts the two alike."""
    tenfold, once = best_times(lambda: [small() for _ in range(10)], large, repeats=15)
    return tenfold / 10, once


def rosters(folder):
    runs, starting, printing = count(), [], []

    def start(system, file):
        return Fight.create(file, folder / f"roster-{next(runs)}.jsonl", system=system)

    for system in SYSTEMS:
        files = [_roster(folder, system, rows) for rows in (20, 200)]
        starting.append(_times(*(partial(start, system, file) for file in files)))
        printing.append(_times(*(partial(survivors, start(system, file)) for file in files)))
    for work, times in (("Start from a roster", starting), ("`sheets`", printing)):
        small, large = max(times, key=lambda pair: pair[1] / pair[0])
        detail = f"{duration(large)} against {duration(small)}"
        yield Row(f"{work}: 200 fighters over 20, in the worst game", large / small, "at most", 12, detail)
