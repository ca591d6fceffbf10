"""Server-sent events. A stream reads only from the store, so it can tell of nothing that is not durable."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread

import orjson

from events.errors import ScuffleError, StorageError
from scuffle.fight import Fight
from scuffle.server.problems import Denied, busy
from scuffle.server.services.fight_cache import FightCache

MOST_PER_SEAT = 200

_HEARTBEAT_SECONDS = 15
_RETRY_SECONDS = 1
_PAGE = 200


class Streams:
    def __init__(self, fights: FightCache) -> None:
        self._fights = fights
        self._listeners: dict[str, dict[asyncio.Event, str]] = {}  # fight: what wakes each stream, and its seat
        self._stop = Event()

    def wake(self, name: str) -> None:
        for woken in self._listeners.get(name, ()):
            woken.set()

    def stop(self) -> None:
        self._stop.set()
        for name in self._listeners:
            self.wake(name)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Wake streams for what other servers and the command line write."""
        loop = asyncio.get_running_loop()

        def watch() -> None:
            for name in self._fights.archive.watch(self._listeners.copy, self._stop):
                if name in self._listeners:
                    loop.call_soon_threadsafe(self.wake, name)

        thread = Thread(target=watch, name="watch", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self.stop()
            thread.join(timeout=1)

    def require_room(self, name: str, seat: str) -> None:
        if list(self._listeners.get(name, {}).values()).count(seat) >= MOST_PER_SEAT:
            raise busy(f"Past the limit of {MOST_PER_SEAT} open streams for one seat")

    async def follow(self, name: str, seat: str, token: str, after: int) -> AsyncIterator[bytes]:
        """Every entry after that one, until the token is replaced or the server stops."""
        with self._listening(name, seat) as woken:
            yield b"retry: %d\n\n" % (_RETRY_SECONDS * 1000)
            while not self._stop.is_set():
                woken.clear()  # before reading, so that a waking during the read is not lost
                try:
                    messages = await self._fights.use(name, partial(_messages, seat, after))
                    await self._fights.seat_of(name, token)  # last, so that a replaced token gets nothing newer
                except (Denied, ScuffleError) as error:
                    if not _is_passing(error):
                        return
                    await asyncio.sleep(_RETRY_SECONDS)  # an EventSource would give up for good on a 503
                    yield b": waiting for the store\n\n"
                    continue
                if messages:
                    after += len(messages)
                    yield b"".join(messages)
                while len(messages) < _PAGE and not await _wait(woken):
                    yield b": still here\n\n"

    @contextmanager
    def _listening(self, name: str, seat: str) -> Iterator[asyncio.Event]:
        woken = asyncio.Event()
        self._listeners.setdefault(name, {})[woken] = seat
        try:
            yield woken
        finally:
            del self._listeners[name][woken]
            if not self._listeners[name]:
                del self._listeners[name]


def _is_passing(error: Exception) -> bool:
    return isinstance(error, StorageError) or (isinstance(error, Denied) and error.code == "rate-limited")


def _messages(seat: str, after: int, fight: Fight) -> list[bytes]:
    return [b"id: %d\ndata: %b\n\n" % (each.n, orjson.dumps(each.told())) for each in fight.entries(after, seat, _PAGE)]


async def _wait(woken: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_HEARTBEAT_SECONDS):
            await woken.wait()
    return woken.is_set()
