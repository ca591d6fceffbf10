"""A referee for tabletop unarmed combat, with undo, replay and audit."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from scuffle.shadowing import require_own_packages

require_own_packages()

if TYPE_CHECKING:
    from combat.audit.report import Report
    from combat.odds import Odds
    from events.errors import DamagedLog, NewerLog, Refused, ScuffleError, ScuffleWarning, StorageError
    from projections.status import Status
    from projections.transcript import Entry
    from scuffle.auditing import audit
    from scuffle.fight import Fight
    from scuffle.results import Action, Reply
    from scuffle.sheets import survivors
    from scuffle.simulation import Simulation, bot_fight, simulate

__all__ = [
    "Action",
    "DamagedLog",
    "Entry",
    "Fight",
    "NewerLog",
    "Odds",
    "Refused",
    "Reply",
    "Report",
    "ScuffleError",
    "ScuffleWarning",
    "Simulation",
    "Status",
    "StorageError",
    "audit",
    "bot_fight",
    "simulate",
    "survivors",
]

# Loaded on first use, so that a command pays only for what it needs.
_HOMES = {
    "Action": "scuffle.results",
    "Entry": "projections.transcript",
    "Fight": "scuffle.fight",
    "Odds": "combat.odds",
    "Reply": "scuffle.results",
    "Report": "combat.audit.report",
    "Simulation": "scuffle.simulation",
    "Status": "projections.status",
    "audit": "scuffle.auditing",
    "bot_fight": "scuffle.simulation",
    "simulate": "scuffle.simulation",
    "survivors": "scuffle.sheets",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'scuffle' has no attribute {name!r}")
        return getattr(import_module(_HOMES.get(name, "events.errors")), name)

    def __dir__() -> list[str]:
        return __all__
