"""Locks that keep one busy fight from taking every thread or worker."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio

from scuffle.server.problems import busy


class KeyedLocks:
    """A lock for each name, given in order of arrival. The rest wait, holding no thread."""

    def __init__(self, most: int, of: str) -> None:
        self._most = most
        self._of = of
        self._locks: dict[str, anyio.Lock] = {}
        self._lengths: Counter[str] = Counter()

    def __contains__(self, name: str) -> bool:
        return name in self._locks

    @asynccontextmanager
    async def hold(self, name: str) -> AsyncIterator[None]:
        if self._lengths[name] >= self._most:
            raise busy(f"Past the limit of {self._most:,} {self._of}")
        self._lengths[name] += 1
        try:
            async with self._locks.setdefault(name, anyio.Lock(fast_acquire=True)):
                yield
        finally:
            self._lengths[name] -= 1
            if not self._lengths[name]:
                del self._lengths[name], self._locks[name]
