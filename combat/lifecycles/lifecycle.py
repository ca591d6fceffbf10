"""One kind of hold as a state machine."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from transitions import Machine

from combat.rules.table import Table
from events.immutable import evolve
from projections.state.fight import HoldT

FREE = "free"


class Lifecycle:
    """`steps` are (trigger, source, destination). A hold starts `free`, and ends in a state with no exit."""

    def __init__(self, kind: str, steps: Sequence[tuple[str, str, str]]) -> None:
        self.kind = kind
        self.machine = Machine(
            model=None,
            states=list(dict.fromkeys(state for _, *states in steps for state in states)),
            transitions=[list(step) for step in steps],
            initial=FREE,
            auto_transitions=False,
        )
        self._in_force = {source for _, source, _ in steps} - {FREE}

    def fire(self, table: Table[Any], hold: HoldT, trigger: str, **changes: Any) -> HoldT:
        """Take one step, log it, and return the hold as it now stands."""
        # Frozen records cannot be models, and a shared cursor would go wrong under threads.
        cursor = SimpleNamespace(state=hold.state)
        self.machine.events[trigger].trigger(cursor)
        fields: dict[str, Any] = {"why": "", **changes}
        moved = evolve(hold, trigger=trigger, state=cursor.state, in_force=cursor.state in self._in_force, **fields)
        table.emit(moved)
        return moved

    def diagram(self) -> str:
        """The machine in Mermaid."""
        steps = [
            f"    {_node(step.source)} --> {_node(step.dest)}: {trigger}"
            for trigger, event in self.machine.events.items()
            for steps in event.transitions.values()
            for step in steps
        ]
        return "\n".join(["stateDiagram-v2", f"    [*] --> {FREE}", *steps])


def _node(state: object) -> str:
    return str(state).replace("-", "_")
