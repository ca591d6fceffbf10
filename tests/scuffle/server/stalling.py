"""A job for a worker process, apart from its tests so that the worker need not import them."""

import os
from pathlib import Path


def until_written(_, pipe, __):
    """The pipe comes as the `line` of odds, or the one receipt of an audit."""
    Path("".join(pipe)).read_bytes()
    return b'{"process": %d}' % os.getpid()
