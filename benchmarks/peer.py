"""The same events in the `eventsourcing` library, on its SQLite store, as its manual has it.

The peer runs no rule and checks no hash. Each event is one of its aggregate events, with the same fields.
"""

from pathlib import Path

import orjson
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Bout(Aggregate):
    @event("Opened")
    def __init__(self):
        self.health = {}

    @event("Happened")
    def record(self, fields):
        if fields["type"] in ("fighter-joined", "health-changed"):
            self.health[fields["who"]] = fields["health"]


def application(path: Path) -> Application:
    return Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})


def events_by_entry(log: Path) -> list[list[dict]]:
    return [orjson.loads(line)["events"] for line in log.read_bytes().splitlines()]


def save(app: Application, batches: list[list[dict]]) -> Bout:
    """One durable transaction for each batch."""
    bout = Bout()
    for batch in batches:
        for fields in batch:
            bout.record(fields)
        app.save(bout)
    return bout
