"""Server-sent events. A stream reads only from the store, so it can tell of nothing that is not durable."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread

import orjson

from events.errors import ScuffleError, StorageError
from scuffle.fight import Fight
from scuffle.server.hall import Hall
from scuffle.server.problems import Denied, busy

MOST_PER_SEAT = 200

_HEARTBEAT_SECONDS = 15
_RETRY_SECONDS = 1
_PAGE = 200


class Streams:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._bells: dict[str, dict[asyncio.Event, str]] = {}  # fight: each stream's bell, and its seat
        self._stop = Event()

    def ring(self, name: str) -> None:
        for bell in self._bells.get(name, ()):
            bell.set()

    def stop(self) -> None:
        self._stop.set()
        for name in self._bells:
            self.ring(name)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Ring for what other servers and the command line write."""
        loop = asyncio.get_running_loop()

        def watch() -> None:
            for name in self._hall.archive.watch(self._bells.copy, self._stop):
                if name in self._bells:
                    loop.call_soon_threadsafe(self.ring, name)

        thread = Thread(target=watch, name="watch", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self.stop()
            thread.join(timeout=1)

    def require_room(self, name: str, seat: str) -> None:
        if list(self._bells.get(name, {}).values()).count(seat) >= MOST_PER_SEAT:
            raise busy(f"Past the limit of {MOST_PER_SEAT} open streams for one seat")

    async def follow(self, name: str, seat: str, token: str, after: int) -> AsyncIterator[bytes]:
        """Every entry after that one, until the token is replaced or the server stops."""
        with self._bell(name, seat) as bell:
            yield b"retry: %d\n\n" % (_RETRY_SECONDS * 1000)
            while not self._stop.is_set():
                bell.clear()  # before reading, so that a ring during the read is not lost
                try:
                    messages = await self._hall.use(name, partial(_messages, seat, after))
                    await self._hall.seat_of(name, token)  # last, so that a replaced token gets nothing newer
                except (Denied, ScuffleError) as error:
                    if not _is_passing(error):
                        return
                    await asyncio.sleep(_RETRY_SECONDS)  # an EventSource would give up for good on a 503
                    yield b": waiting for the store\n\n"
                    continue
                if messages:
                    after += len(messages)
                    yield b"".join(messages)
                while len(messages) < _PAGE and not await _rung(bell):
                    yield b": still here\n\n"

    @contextmanager
    def _bell(self, name: str, seat: str) -> Iterator[asyncio.Event]:
        bell = asyncio.Event()
        self._bells.setdefault(name, {})[bell] = seat
        try:
            yield bell
        finally:
            del self._bells[name][bell]
            if not self._bells[name]:
                del self._bells[name]


def _is_passing(error: Exception) -> bool:
    return isinstance(error, StorageError) or (isinstance(error, Denied) and error.code == "rate-limited")


def _messages(seat: str, after: int, fight: Fight) -> list[bytes]:
    return [b"id: %d\ndata: %b\n\n" % (each.n, orjson.dumps(each.told())) for each in fight.entries(after, seat, _PAGE)]


async def _rung(bell: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_HEARTBEAT_SECONDS):
            await bell.wait()
    return bell.is_set()
