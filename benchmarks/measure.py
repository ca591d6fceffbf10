"""Timing, and the rows that a benchmark reports."""

import gc
import subprocess
import sys
import time
from typing import NamedTuple


class Row(NamedTuple):
    """`figure` must be at least, or at most, `target`."""

    work: str
    figure: float
    compare: str
    target: float
    detail: str

    @property
    def met(self):
        return self.figure >= self.target if self.compare == "at least" else self.figure <= self.target


def best_times(*jobs, repeats=5):
    """The best time of each. They take turns, so that a busy moment falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            gc.collect()
            began = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def tenfold(work, small, large, repeats=5):
    """The small job runs ten times over, so that a busy machine interrupts the two alike."""
    ten, once = best_times(lambda: [small() for _ in range(10)], large, repeats=repeats)
    return Row(work, 10 * once / ten, "at most", 12, f"{duration(once)} against {duration(ten / 10)}")


def peak_megabytes(code, *arguments):
    """The most memory that a fresh Python holds while it runs `code`."""
    report = "\nprint(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"
    done = subprocess.run([sys.executable, "-c", code + report, *map(str, arguments)], capture_output=True, check=True)
    return int(done.stdout.split()[-1]) * 1024 / 1e6


def duration(seconds):
    return (
        f"{seconds:.2f} s"
        if seconds >= 1
        else f"{seconds * 1e3:.3g} ms"
        if seconds >= 1e-3
        else f"{seconds * 1e6:.0f} µs"
    )
