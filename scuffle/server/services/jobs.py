"""The costly work, as it runs in a worker process: on a copy of the log, with no store and no lock."""

import signal
import warnings
from collections.abc import Callable
from typing import Any

import orjson

from events.errors import ScuffleWarning
from events.immutable import frozen
from events.inputs import GM
from events.stores.memory import MemoryStore
from events.stores.native import native
from scuffle.fight import Fight


@frozen
class Copy:
    lines: list[bytes]
    keys: list[bytes]

    def open(self) -> Fight:
        return Fight.open(MemoryStore(self.lines, self.keys))


def run(job: Callable[..., bytes], *arguments: Any) -> bytes:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C to the workers too
    native.lower_priority()  # play comes first when the cores are full
    with warnings.catch_warnings(action="ignore", category=ScuffleWarning):
        return job(*arguments)


def odds(copy: Copy, line: str, seat: str) -> bytes:
    return orjson.dumps(copy.open().odds(line, seat).to_dict())


def audit(source: Copy | bytes, receipts: list[str], seat: str = GM) -> bytes:
    from scuffle.evidence import auditing

    log = source.open() if isinstance(source, Copy) else source
    return orjson.dumps(auditing.audit(log, receipts, seat).to_dict())


def replay(copy: Copy, seat: str) -> bytes:
    from scuffle.evidence.export import export_html

    return export_html(copy.open(), seat).encode()
