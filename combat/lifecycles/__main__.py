"""Prints each machine as a Mermaid diagram."""

from collections import defaultdict
from importlib import import_module
from pkgutil import iter_modules

from combat import lifecycles
from combat.lifecycles.lifecycle import FREE, Lifecycle
from projections.state.fight import HoldT, StateT


def diagram(machine: Lifecycle[StateT, HoldT]) -> str:
    """Steps between the same two states share an arrow, as Mermaid draws only one loop on a state."""
    arrows = defaultdict(list)
    for step in machine.steps:
        guards = ", ".join(guard.__name__.replace("_", " ") for guard in step.guards)
        label = f"{f'{step.by} may ' if step.by else ''}{step.trigger}{guards and f' [{guards}]'}"
        for source in step.sources:
            arrows[source, step.dest or source].append(label)
    lines = (f"    {source} --> {dest}: {'<br>'.join(labels)}" for (source, dest), labels in arrows.items())
    return "\n".join(["```mermaid", "stateDiagram-v2", f"    [*] --> {FREE}", *lines, "```"])


def diagrams() -> dict[str, str]:
    modules = (import_module(f"{lifecycles.__name__}.{each.name}") for each in iter_modules(lifecycles.__path__))
    machines = (each for module in modules for each in vars(module).values() if isinstance(each, Lifecycle))
    return {machine.kind: diagram(machine) for machine in machines}


if __name__ == "__main__":
    print("\n\n".join(f"{kind}\n\n{text}" for kind, text in diagrams().items()))
