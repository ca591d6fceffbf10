"""This checkout against the first release, on the same logs and lines. It needs the project's git history."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from shutil import unpack_archive

from benchmarks.measure import Row, duration

RELEASE = "4275ae7"
_REPEATS = 15
_JOBS = {
    "opening": "Open 100,000 events",
    "auditing": "Audit them",
    "crowd": "Open and audit 200 fighters",
    "durable": "Durable inputs",
    "inputs": "Sixty inputs at 100,000 events",
    "undos": "Sixty undos at 100,000 events",
    "earlier": "Status at sixty earlier entries",
    "startup": "`scuffle status` on 200 entries",
    "odds": "The costliest odds of each game",
    "duels": "Twenty duels of bots in each game",
}


def release(folder):
    here, old = Path(__file__).parents[1], folder / "release"
    subprocess.run(["git", "archive", "-o", folder / "release.zip", RELEASE], cwd=here, check=True)
    unpack_archive(folder / "release.zip", old)
    with ExitStack() as stack:
        workers = [stack.enter_context(_worker(tree, folder)) for tree in (old, here)]
        _time(workers[0], "record")  # in format 1, which both read
        for job, work in _JOBS.items():
            turns = [[_time(worker, job) for worker in workers] for _ in range(_REPEATS)]
            then, now = map(min, zip(*turns, strict=True))
            yield Row(f"{work}: time over 1.0's", now / then, "at most", 1, f"{duration(now)} against {duration(then)}")


def _worker(tree, folder):
    # Both run from compiled bytecode, as an installed package does.
    paths = {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    command = [sys.executable, Path(__file__).with_name("release_jobs.py"), folder]
    return subprocess.Popen(
        command, cwd=tree, env=os.environ | paths, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def _time(worker, job):
    print(job, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())
