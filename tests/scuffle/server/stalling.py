"""Jobs for a worker process, apart from their tests so that the worker need not import them."""

import os
import signal
from pathlib import Path


def until_written(_, pipe, __):
    """The pipe comes as the `line` of odds, or the one receipt of an audit."""
    Path("".join(pipe)).read_bytes()
    return b'{"process": %d}' % os.getpid()


def interrupted(_, mark, __):
    """The first worker to run it dies. The next gets a Ctrl-C."""
    if not (died := Path(*mark)).exists():
        died.touch()
        os._exit(1)
    signal.raise_signal(signal.SIGINT)
    return b'{"finished": true}'
