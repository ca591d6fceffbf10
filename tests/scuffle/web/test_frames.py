"""An export's frames rebuild the status at every entry."""

import json

import pytest

from events.systems import SYSTEMS
from scuffle.scenarios import scenario
from scuffle.simulation import bot_fight
from scuffle.web.frames import frames


def changed(old, change):
    match change:
        case [value]:
            return value
        case [start, count, items]:
            return [*old[:start], *items, *old[start + count :]]
    copy = old.copy()
    for key, inner in change.items():
        place = int(key) if isinstance(old, list) else key
        copy[place] = changed(old[place], inner)
    return copy


@pytest.mark.parametrize("system", SYSTEMS)
def test_frames_give_every_status_through_holds_undos_joins_and_leavings(system):
    cast = [{"name": f"F{n}", "side": "ab"[n % 2]} for n in range(6)]
    fight = bot_fight(scenario.load({"system": system, "fighters": cast}), "frames", bots={"a": "random"})
    for line in (
        "undo to 7",
        "join 2 like f1",
        "leave f0",
        "auto f1",
        "rule f2 mark ill 2",
        "undo to 5",
        "restore 8",
    ):
        fight.do(line)
    with fight.view() as view:
        written = json.loads(json.dumps(list(frames(view))))
    shown = None
    for n, frame in enumerate(written):
        shown, status = changed(shown, frame), fight.status(at=n).to_dict()
        del status["entry"], status["receipt"]
        assert shown == status | {"not_ready": status["yet_to_plot"]}
    assert len(written) == len(fight.entries())
