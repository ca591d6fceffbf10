"""The fights in memory. They are only a cache: the archive holds the truth, and each use catches up with it."""

import secrets
import time
from collections.abc import Callable
from typing import TypeVar

from anyio import to_thread

from events.errors import DamagedLog, NewerLog, ScuffleError, StorageError
from events.inputs import GM, SPECTATOR
from events.stores.archive import Archive, is_id
from scuffle.fight import Fight
from scuffle.server.messages import Listed, Started, Unreadable
from scuffle.server.problems import Denied
from scuffle.server.services import tokens
from scuffle.server.services.locks import KeyedLocks
from scuffle.server.settings import Settings

T = TypeVar("T")

MOST_OPEN = 500

_CHALLENGE = {"WWW-Authenticate": "Bearer"}


class FightCache:
    """Its coroutines run on the event loop, and do all that may block in threads."""

    def __init__(self, archive: Archive, settings: Settings) -> None:
        self.archive = archive
        self._host = {GM: tokens.digest(settings.host_token)}
        self._idle_seconds = settings.idle_seconds
        self._locks = KeyedLocks(1000, "requests waiting on one fight")
        self._open: dict[str, tuple[Fight, float]] = {}  # least recently used first
        self._listed: dict[str, tuple[object, Listed]] = {}

    def __len__(self) -> int:
        return len(self._open)

    def require_host(self, token: str) -> None:
        if not tokens.holder(token, self._host):
            raise Denied("unauthorized", "This needs the host token, as `Authorization: Bearer TOKEN`", _CHALLENGE)

    async def seat_of(self, name: str, token: str) -> str:
        """The host sits as game master. Nobody else learns whether a fight that is not his exists."""
        if not token:
            raise Denied("unauthorized", "This needs a seat's token, as `Authorization: Bearer TOKEN`", _CHALLENGE)
        seats = await to_thread.run_sync(self.archive.seats, name) if is_id(name) else None
        if tokens.holder(token, self._host):
            if seats is None:
                raise Denied("not-found", f"There is no fight called {name!r:.60}")
            return GM
        if seat := tokens.holder(token, seats or {}):
            return seat
        raise Denied("unauthorized", "This token is not for this fight, or a newer one has replaced it", _CHALLENGE)

    async def use(self, name: str, work: Callable[[Fight], T]) -> T:
        async with self._locks.hold(name):
            try:
                return await self._use(name, work)
            except (StorageError, DamagedLog, NewerLog):
                self._open.pop(name, None)  # the log may be mended or replaced, so read it afresh next time
                raise

    async def _use(self, name: str, work: Callable[[Fight], T]) -> T:
        kept = self._open.pop(name, None)
        fight = kept[0] if kept else await to_thread.run_sync(Fight.open, self.archive.store(name))
        self._open[name] = fight, time.monotonic()
        if len(self._open) > MOST_OPEN:
            del self._open[next(iter(self._open))]
        return await to_thread.run_sync(work, fight)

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
