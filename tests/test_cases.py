"""The worked fights in fixtures/cases."""

import tomllib

import pytest

from scuffle import Fight, audit
from tests.support import FIXTURES, play, state_of, typed_fight

BOOKS = [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted((FIXTURES / "cases").glob("*.toml"))]


@pytest.mark.parametrize(
    ("book", "case"),
    [pytest.param(book, case, id=f"{book['system']}: {case['title']}") for book in BOOKS for case in book["cases"]],
)
def test_a_worked_fight_plays_reopens_undoes_and_audits(book, case, log):
    sheets = {name: book["sheets"][name] | case.get("sheets", {}).get(name, {}) for name in case["cast"]}
    fight = play(typed_fight(book["system"], case.get("rules"), log, **sheets), case["script"])
    states = [state_of(fight, at=n) for n in range(fight.status().entry + 1)]

    reopened = Fight.open(log)
    for state in reversed(states[1:]):
        assert state_of(reopened) == state
        reopened.undo()
    for state in states[:-1]:
        assert state_of(reopened) == state
        reopened.redo()
    assert audit(log).verdict == "verified"
