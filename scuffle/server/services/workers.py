"""Runs costly work in other processes, where it cannot hold up play and can be stopped."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import anyio
from anyio import to_process

from events.errors import Refused
from scuffle.server.services import jobs
from scuffle.server.services.locks import KeyedLocks
from scuffle.server.settings import Settings

Run = Callable[..., Awaitable[bytes]]


class Workers:
    """Each kind of job has its own workers, so audits never hold up odds, nor strangers' uploads a table's audit.

    Within a kind, each fight or uploader has one job running at a time.
    """

    def __init__(self, settings: Settings) -> None:
        self._seconds = settings.job_seconds
        self._locks = KeyedLocks(200, "audits, replays or odds waiting for one fight or address")
        self._limiters: dict[str, anyio.CapacityLimiter] = {}

    @asynccontextmanager
    async def turn(self, kind: str, whose: str) -> AsyncIterator[Run]:
        """Load what the job needs inside the block, so that those who wait take no memory."""

        async def run(job: Callable[..., bytes], *arguments: Any) -> bytes:
            async with self._limiters.setdefault(kind, anyio.CapacityLimiter(max(os.cpu_count() or 1, 2))):
                with anyio.move_on_after(self._seconds):
                    alone = anyio.CapacityLimiter(1)
                    return await to_process.run_sync(jobs.run, job, *arguments, cancellable=True, limiter=alone)
            limit = f"Past this server's limit of {self._seconds:g} seconds for one request"
            raise Refused("too-large", f"{limit}; the command line has no such limit")

        async with self._locks.hold(f"{kind}:{whose}"):
            yield run
