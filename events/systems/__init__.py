"""The one registration of a rule system.

A system named `a-b` is the package `systems.a_b` in each of `events`, `projections` and `combat`, loaded on first use.
"""

from importlib import import_module
from types import ModuleType

from events.errors import Refused, did_you_mean

SYSTEMS = ("sword-and-axe", "spells-and-swords", "car-wars")


def require_system(name: str) -> str:
    if name not in SYSTEMS:
        known = ", ".join(SYSTEMS)
        raise Refused("unreadable", f"No system is called {name!r}; there are {known}.{did_you_mean(name, SYSTEMS)}")
    return name


def load(layer: str, system: str, module: str) -> ModuleType:
    return import_module(f"{layer}.systems.{require_system(system).replace('-', '_')}.{module}")
