"""A large roster against a small one."""

from functools import partial
from itertools import count

from benchmarks.measure import tenfold
from events.systems import SYSTEMS
from scuffle import Fight, survivors

_NUMBERS = {"sword-and-axe": "hp,a", "spells-and-swords": "wound_level,attack", "car-wars": "dp,armour"}


def _roster(folder, system, rows):
    """No two sheets are alike, and each fighter is his own side."""
    file = folder / f"{system}-{rows}.csv"
    lines = [f"name,{_NUMBERS[system]}", *(f"Orc,{5 + n % 20},{1 + n // 20}" for n in range(rows))]
    file.write_text("\n".join(lines), encoding="utf-8")
    return file


def rosters(folder):
    runs = count()

    def start(system, file):
        return Fight.create(file, folder / f"roster-{next(runs)}.jsonl", system=system)

    def worst(work, job_of):
        title = f"{work}: 200 fighters over 20, in the worst game"
        jobs = ([job_of(system, _roster(folder, system, rows)) for rows in (20, 200)] for system in SYSTEMS)
        return max((tenfold(title, *pair) for pair in jobs), key=lambda row: row.figure)

    yield worst("Start from a roster", lambda system, file: partial(start, system, file))
    yield worst("`sheets`", lambda system, file: partial(survivors, start(system, file)))
