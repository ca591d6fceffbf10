"""The fights in memory. They are only a cache: the archive holds the truth, and each use catches up with it."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from events.errors import DamagedLog, NewerLog, Replaced, ScuffleError, StorageError
from events.inputs import GM, SPECTATOR
from events.stores.archive import Archive
from scuffle.fight import Fight
from scuffle.server.messages import Listed, Started, Unreadable
from scuffle.server.services import tokens
from scuffle.server.services.locks import KeyedLocks
from scuffle.server.settings import Settings

T = TypeVar("T")

MOST_OPEN = 500

_MOST_BOT_SECONDS = 5
_LEAST_BOT_SECONDS = 0.5
_MOST_WRITERS = 8  # each holds one of PostgreSQL's ten connections, and readers need the rest


class FightCache:
    """Its coroutines run on the event loop, and do all that may block in threads."""

    def __init__(self, archive: Archive, settings: Settings) -> None:
        self.archive = archive
        self._bot_seconds = min(settings.job_seconds, _MOST_BOT_SECONDS)
        self._writers = CapacityLimiter(_MOST_WRITERS)
        self._idle_seconds = settings.idle_seconds
        self._locks = KeyedLocks(1000, "requests waiting on one fight")
        self._open: dict[str, tuple[Fight, float]] = {}  # least recently used first
        self._listed: dict[str, tuple[object, Listed]] = {}

    def __len__(self) -> int:
        return len(self._open)

    async def use(self, name: str, work: Callable[[Fight], T]) -> T:
        async with self._locks.hold(name):
            return await self._use(name, work)

    async def write(self, name: str, work: Callable[[Fight, float], T]) -> T:
        """`work` is told how many seconds bots may play: the fewer, the more inputs are at work beside it."""
        async with self._locks.hold(name), self._writers:
            share = self._bot_seconds / 2 ** (self._writers.borrowed_tokens - 1)
            seconds = max(share, min(self._bot_seconds, _LEAST_BOT_SECONDS))
            return await self._use(name, lambda fight: work(fight, seconds))

    async def _use(self, name: str, work: Callable[[Fight], T]) -> T:
        try:
            if name in self._open:
                with suppress(Replaced):  # which comes before anything is written, so the work can be done again
                    return await to_thread.run_sync(work, self._keep(name, self._open[name][0]))
            fight = await to_thread.run_sync(Fight.open, self.archive.store(name))
            return await to_thread.run_sync(work, self._keep(name, fight))
        except (StorageError, DamagedLog, NewerLog):
            self._open.pop(name, None)  # the log may be mended, so read it afresh next time
            raise

    def _keep(self, name: str, fight: Fight) -> Fight:
        self._open.pop(name, None)
        self._open[name] = fight, time.monotonic()
        if len(self._open) > MOST_OPEN:
            del self._open[next(iter(self._open))]
        return fight

    def sweep(self) -> None:
        since = time.monotonic() - self._idle_seconds
        self._open = {name: kept for name, kept in self._open.items() if kept[1] > since or name in self._locks}

    def admit(self, fight: Fight) -> Started:
        """Store a fight that is in memory, with a token for each seat. Blocks."""
        name = secrets.token_hex(8)
        with fight.view() as view:
            lines, issued = view.lines(), tokens.new_tokens([GM, *view.state().fighters, SPECTATOR])
        self.archive.add(name, lines, fight.secret_keys().values(), tokens.digests(issued))
        return Started(name, issued)

    def describe(self, name: str, mark: object) -> Listed | Unreadable:
        """A line of the host's list, without keeping the fight in memory. Blocks."""
        kept = self._listed.get(name)
        if kept is None or kept[0] != mark:
            try:
                status = Fight.open(self.archive.store(name)).status()
            except ScuffleError as error:
                return Unreadable(name, str(error))
            kept = self._listed[name] = mark, Listed(name, status.title, status.system, status.entry, status.over)
        return kept[1]
