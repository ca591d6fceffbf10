"""What a game master should be asked about before a line is given."""

from collections.abc import Iterator

from combat.notation.commands import Command
from combat.referee.legality import legal_actions
from combat.rules.system import system_named
from events.inputs import Act, Go
from projections.state.view import View
from scuffle.writing.lines import sets_below_zero


def caution(view: View, command: Command) -> str:
    """The question to ask, or nothing."""
    if not view.seat.is_gm:
        return ""
    if isinstance(command, Go) and (passed := " ".join(passed_over(view, command))):
        return f"{passed} Go anyway?"
    return (warning := sets_below_zero(command)) and f"{warning} Set it anyway?"


def passed_over(view: View, go: Go) -> Iterator[str]:
    """Each fighter in peril, and each whole side, that could still do something and would lose the chance."""
    state = view.state()
    system = system_named(state.system)
    acted = _acted_this_step(view)
    able = [
        who
        for who in state.acting
        if not state.fighters[who].bot and any(act.verb != "wait" for act in legal_actions(system, state, who))
    ]
    for who in able:
        if (peril := system.tactics.in_peril(state, who)) and (who not in acted or go.round or go.count > 1):
            yield f"{state.name(who)} {peril} and would be passed over."
    busy = {state.fighters[who].side for who in acted if who in state.fighters}
    for side in dict.fromkeys(state.fighters[who].side for who in able):
        if side not in busy:
            yield f"{state.name(side)} has not acted." if side in state.fighters else f"Nobody of {side} has acted."


def _acted_this_step(view: View) -> set[str]:
    record = view.record
    clock, acted = record.projection.clock, set()
    for n in view.in_force():
        if clock(record.state_at(record.history.parents[n])) != clock(record.state):
            break
        request = record.entry(n)["input"]
        if request["kind"] == Act.kind:
            acted.add(request["actor"])
    return acted
