"""Fights in PostgreSQL, for any number of servers at once. Lines are kept as bytes, so every hash holds."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.json import Jsonb
from psycopg_pool import ConnectionPool

from events import limits
from events.errors import Refused, Replaced, StorageError
from events.log.keys import commitment_to
from events.stores.archive import Seats, require_id, taken

Connection = psycopg.Connection[tuple[Any, ...]]

_CHANNEL = "scuffle"
_MOST_CONNECTIONS = 10
_WAIT_SECONDS = 5
_TICK_SECONDS = 0.25
# Without these, a database that vanishes from the network holds a request, or the listener, for hours.
_DEFAULTS = {
    "application_name": "scuffle",
    "connect_timeout": _WAIT_SECONDS,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
_SESSION = """
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '30s';
    SET idle_in_transaction_session_timeout = '5min';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_TABLES = """
    SELECT pg_advisory_xact_lock(hashtext('scuffle_fights'));
    CREATE TABLE IF NOT EXISTS scuffle_fights (id text PRIMARY KEY, bytes bigint NOT NULL, seats jsonb NOT NULL);
    CREATE TABLE IF NOT EXISTS scuffle_entries (
        fight text REFERENCES scuffle_fights ON DELETE CASCADE, n integer, line bytea NOT NULL, PRIMARY KEY (fight, n)
    );
    CREATE TABLE IF NOT EXISTS scuffle_keys (
        fight text REFERENCES scuffle_fights ON DELETE CASCADE, key bytea, PRIMARY KEY (fight, key)
    )
"""


class PostgresArchive:
    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):  # whose message would quote the password
            raise Refused(
                "unreadable", "Write the store as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for any @"
            ) from None
        host = str(given.get("host", "")).rpartition("@")[2]  # a bare @ leaves the end of the password in the host
        self.name = f"PostgreSQL ({host or 'local'}/{given.get('dbname', '')})"
        self._hidden = str(given.get("host", "")).removesuffix(host)
        self._options: dict[str, Any] = {**_DEFAULTS, **given, "autocommit": True}
        with self._reporting(), psycopg.connect(**self._options) as connection:
            # Looking first lets a role that may not create tables use ones made for it.
            if connection.execute("SELECT to_regclass('scuffle_keys')").fetchall() == [(None,)]:
                connection.execute(_TABLES)
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            kwargs=self._options,
            min_size=1,
            max_size=_MOST_CONNECTIONS,
            timeout=_WAIT_SECONDS,
            reconnect_timeout=2,  # the next request starts afresh, so a long outage builds up no long backoff
            configure=_configure,
            check=self._check,
            open=True,
        )

    def add(self, fight: str, lines: Sequence[bytes], keys: Iterable[bytes], seats: Seats) -> None:
        with self.transaction() as connection:
            added = connection.execute(
                "INSERT INTO scuffle_fights VALUES (%s, 0, %s) ON CONFLICT DO NOTHING",
                (require_id(fight), Jsonb(seats)),
            )
            if not added.rowcount:
                raise taken(fight)
            for key in keys:
                _keep_key(connection, fight, key)
            _append(connection, fight, 0, lines)

    def store(self, fight: str) -> "PostgresStore":
        return PostgresStore(self, require_id(fight))

    def marks(self) -> dict[str, object]:
        with self.connection() as connection:
            return dict(connection.execute("SELECT id, bytes FROM scuffle_fights").fetchall())

    def seats(self, fight: str) -> Seats | None:
        with self.connection() as connection:
            row = connection.execute("SELECT seats FROM scuffle_fights WHERE id = %s", (require_id(fight),)).fetchone()
        return row[0] if row else None

    def change_seats(self, fight: str, change: Callable[[Seats], Seats]) -> None:
        with self.transaction() as connection:
            seats = change(_lock(connection, require_id(fight)))
            connection.execute("UPDATE scuffle_fights SET seats = %s WHERE id = %s", (Jsonb(seats), fight))
            connection.execute("SELECT pg_notify(%s, %s)", (_CHANNEL, fight))

    def watch(self, wanted: Callable[[], Collection[str]], stop: Event) -> Iterator[str]:
        while not stop.is_set():
            with suppress(psycopg.Error), psycopg.connect(**self._options) as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                yield from wanted()  # any of them may have changed while nobody listened
                while not stop.is_set():
                    yield from (notice.payload for notice in connection.notifies(timeout=_TICK_SECONDS))
            stop.wait(_TICK_SECONDS)

    def check(self) -> None:
        with self.connection() as connection:
            connection.execute("SELECT FROM scuffle_fights LIMIT 1")

    def close(self) -> None:
        self._pool.close()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        with self._reporting(), self._pool.connection() as connection:
            yield connection

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.connection() as connection, connection.transaction():
            yield connection

    def _check(self, connection: Connection) -> None:
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.Error:
            self._pool.check()  # after a restart the rest are dead too, and the pool would pause between each
            raise

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            cause = str(error).strip().partition("\n")[0].replace(self._hidden, "")
            raise StorageError(f"Cannot use {self.name}: {cause}") from error


class PostgresStore:
    """A commit that fails may still have happened. So the handle moves past its own lines only once they are
    known to be stored; otherwise it reads them back, if they are there, like another writer's."""

    def __init__(self, archive: PostgresArchive, fight: str) -> None:
        self._archive = archive
        self._fight = fight
        self._locked: Connection | None = None
        self._count = 0
        self._last = b""  # to notice a database that was put back to an earlier time
        self._uncommitted: list[bytes] = []

    def create(self, lines: Sequence[bytes], keys: Iterable[bytes]) -> None:
        self._archive.add(self._fight, lines, keys, {})

    @contextmanager
    def lock(self) -> Iterator[None]:
        try:
            with self._archive.transaction() as self._locked:
                _lock(self._locked, self._fight)
                yield
            self._advance(self._uncommitted)
        finally:
            self._locked, self._uncommitted = None, []

    def read_new(self) -> Iterable[bytes]:
        if self._uncommitted:
            return []
        query = "SELECT line FROM scuffle_entries WHERE fight = %s AND n >= %s ORDER BY n"
        lines = self._column(query, self._fight, self._count - 1)
        if not self._count and not lines:
            raise StorageError(f"There is no fight called {self._fight} in {self._archive.name}")
        if self._count and (not lines or lines.pop(0) != self._last):
            raise Replaced(f"The fight {self._fight} was replaced or cut short while it was open; open it again")
        self._advance(lines)
        return lines

    def append(self, lines: Sequence[bytes]) -> None:
        assert self._locked is not None, "append needs the lock"
        _append(self._locked, self._fight, self._count + len(self._uncommitted), lines)
        self._uncommitted += lines

    def keep_key(self, key: bytes) -> None:
        assert self._locked is not None, "keep_key needs the lock"
        _keep_key(self._locked, self._fight, key)

    def keys(self) -> dict[str, bytes]:
        keys = self._column("SELECT key FROM scuffle_keys WHERE fight = %s", self._fight)
        return {commitment_to(key): key for key in keys}

    def _column(self, query: str, *values: object) -> list[bytes]:
        if self._locked is not None:
            return [value for (value,) in self._locked.execute(query, values, binary=True)]
        with self._archive.connection() as connection:
            return [value for (value,) in connection.execute(query, values, binary=True)]

    def _advance(self, lines: list[bytes]) -> None:
        if lines:
            self._count, self._last = self._count + len(lines), lines[-1]


def _configure(connection: Connection) -> None:
    connection.execute(_SESSION)


def _lock(connection: Connection, fight: str) -> Seats:
    row = connection.execute("SELECT seats FROM scuffle_fights WHERE id = %s FOR UPDATE", (fight,)).fetchone()
    if row is None:
        raise StorageError(f"There is no fight called {fight} in the database")
    return dict(row[0])


def _append(connection: Connection, fight: str, first: int, lines: Sequence[bytes]) -> None:
    added = sum(map(len, lines)) + len(lines)
    grow = "UPDATE scuffle_fights SET bytes = bytes + %s WHERE id = %s RETURNING bytes, pg_notify(%s, id)"
    ((size, _),) = connection.execute(grow, (added, fight, _CHANNEL))
    limits.LOG_BYTES.enforce(size)
    rows = [(fight, n, line) for n, line in enumerate(lines, first)]
    connection.cursor().executemany("INSERT INTO scuffle_entries VALUES (%s, %s, %s)", rows)


def _keep_key(connection: Connection, fight: str, key: bytes) -> None:
    connection.execute("INSERT INTO scuffle_keys VALUES (%s, %s) ON CONFLICT DO NOTHING", (fight, key))
