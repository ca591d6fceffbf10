"""Jobs for a worker process, apart from their tests so that the worker need not import them."""

import os
import signal
import time
from pathlib import Path


def until_released(_, gate, __):
    """Makes a file, and waits for it to go. Its path comes as the `line` of odds, or the one receipt of an audit."""
    (path := Path("".join(gate))).touch()
    deadline = time.monotonic() + 120  # so that a failed test leaves no worker behind
    while path.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return b'{"process": %d}' % os.getpid()


def interrupted(_, mark, __):
    """The first worker to run it dies. The next gets a Ctrl-C."""
    if not (died := Path(*mark)).exists():
        died.touch()
        os._exit(1)
    signal.raise_signal(signal.SIGINT)
    return b'{"finished": true}'
