"""Prints each machine as a Mermaid diagram."""

from importlib import import_module
from pkgutil import iter_modules

from combat import lifecycles
from combat.lifecycles.lifecycle import Lifecycle


def diagrams() -> dict[str, str]:
    modules = (import_module(f"{lifecycles.__name__}.{each.name}") for each in iter_modules(lifecycles.__path__))
    machines = (each for module in modules for each in vars(module).values() if isinstance(each, Lifecycle))
    return {machine.kind: f"```mermaid\n{machine.diagram()}\n```" for machine in machines}


if __name__ == "__main__":
    print("\n\n".join(f"{kind}\n\n{diagram}" for kind, diagram in diagrams().items()))
