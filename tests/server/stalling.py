"""A job for a worker process, apart from its tests so that the worker need not import them."""

import os
from pathlib import Path


def until_written(_, pipe, __):
    Path(pipe).read_bytes()
    return b'{"process": %d}' % os.getpid()
