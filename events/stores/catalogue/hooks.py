"""Webhooks, and how far each has been delivered."""

import json
from typing import Literal

import attrs

from events.immutable import frozen
from events.stores.catalogue.tables import Database, Sql

Format = Literal["json", "discord"]


@frozen
class Hook:
    """`after` is the last entry delivered, and `trail` tells whether the log still holds it. Times are Unix times."""

    fight: str
    id: str
    url: str
    format: Format
    secret: str
    after: int
    trail: str
    failures: int = 0
    failing_since: float | None = None
    retry_at: float | None = None
    error: str | None = None
    stopped: bool = False


class Hooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, fight: str) -> list[Hook]:
        with self._database.connection() as sql:
            rows = sql.execute("SELECT hook FROM scuffle_hooks WHERE fight = %s ORDER BY id", (fight,)).fetchall()
        return [Hook(**json.loads(hook)) for (hook,) in rows]

    def active(self) -> set[tuple[str, str]]:
        """The fight and id of each hook that has not been given up."""
        query = "SELECT fight, h.id FROM scuffle_hooks h JOIN scuffle_fights f ON f.id = fight"
        with self._database.connection() as sql:
            return set(sql.execute(f"{query} WHERE present AND NOT stopped").fetchall())

    def add(self, hook: Hook) -> None:
        with self._database.transaction() as sql:
            insert(sql, hook)

    def update(self, hook: Hook) -> None:
        """One that has been removed stays so."""
        with self._database.transaction() as sql:
            sql.execute("UPDATE scuffle_hooks SET stopped = %s, hook = %s WHERE fight = %s AND id = %s", _values(hook))

    def remove(self, hook: Hook) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM scuffle_hooks WHERE fight = %s AND id = %s", (hook.fight, hook.id))


def insert(sql: Sql, hook: Hook) -> None:
    sql.execute("INSERT INTO scuffle_hooks (stopped, hook, fight, id) VALUES (%s, %s, %s, %s)", _values(hook))


def _values(hook: Hook) -> tuple[bool, str, str, str]:
    return hook.stopped, json.dumps(attrs.asdict(hook)), hook.fight, hook.id
