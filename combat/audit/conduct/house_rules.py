"""The house rules that are not at their default, in words."""

from collections.abc import Iterator

from combat.reading import Reader
from combat.rules.system import system_named
from events.log.codec import plain
from projections.disputes.discrepancy import field_changes
from projections.phrasing import listed
from projections.state.fight import AnyState


def departures(state: AnyState) -> Iterator[str]:
    usual = plain(system_named(state.system).sheets.read_rules({}, Reader()))
    for option, value in plain(state.rules).items():
        if rows := _amended_rows(value, usual.get(option)):
            yield f"The house rules amend the table {option}: {listed(rows)}."
        else:
            for name, chosen, default in field_changes({option: value}, {option: usual.get(option)}):
                yield f"House rule {name} is {chosen}, where the default is {default}."


def _amended_rows(table: object, usual: object) -> list[str]:
    if isinstance(table, dict):
        return [name for name, row in table.items() if not isinstance(usual, dict) or row != usual.get(name)]
    rows = enumerate(table if isinstance(table, list) else (), 1)
    new = (
        (place, row)
        for place, row in rows
        if isinstance(row, dict) and row not in (usual if isinstance(usual, list) else ())
    )
    return [str(row.get("name") or f"row {place}") for place, row in new]
