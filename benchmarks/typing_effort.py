"""How much a game master types in a three-a-side fight, one input a line and with the shortcuts."""

import tomllib
from contextlib import suppress
from itertools import groupby
from random import Random

from benchmarks.measure import Row
from combat.analysis.bots import SensibleBot
from combat.analysis.selfplay import next_input
from combat.rules.system import system_named
from events.inputs import Go
from events.systems import SYSTEMS
from projections.phrasing import line_of
from scuffle import Fight, PartlyGiven
from scuffle.scenarios.examples import example

_FIGHTS = 100
_ROUNDS = 100


def _three_a_side(system):
    """Three each of the bundled scenario's first fighter and of his first foe."""
    scenario = tomllib.loads(example(system))
    hero, *others = scenario["fighters"]
    foe = next(each for each in others if each.get("side") != hero.get("side") or "side" not in each)
    return scenario | {"fighters": [hero | {"side": "party", "count": 3}, foe | {"side": "foes", "count": 3}]}


def _next_line(system, state, bot):
    return line_of(next_input(system, state, lambda _: bot) or Go())


def _next_line_with_shortcuts(system, state, bot):
    """The party's actions as they would be chosen before any is resolved, and the `go` that plays sealed plots."""
    party = [who for who in state.acting if not state.fighters[who].bot and not system.turns.has_plotted(state, who)]
    if state.question is not None:
        return _next_line(system, state, bot)
    deeds = groupby(party, key=lambda who: line_of(bot.act(state, who)).partition(" ")[2])
    actions = [f"{','.join(actors)} {deed}" for deed, actors in deeds if not (system.sealed and deed == "wait")]
    return "; ".join(actions + ["go"] * (system.sealed or not actions))


def _typed(name, seed, shortcuts):
    system, fight = system_named(name), Fight.create(_three_a_side(name), seed=seed)
    bot, lines = SensibleBot(system, Random(seed)), ["auto side foes"] * shortcuts
    for line in lines:
        fight.do(line)
    while True:
        with fight.view() as view:
            state = view.state()
        if state.question is None and (state.over or state.round > _ROUNDS):
            return lines
        lines.append((_next_line_with_shortcuts if shortcuts else _next_line)(system, state, bot))
        with suppress(PartlyGiven):  # such as when a target has fallen: the rest is chosen anew, on another line
            fight.do(lines[-1])


def lines(_):
    for system in SYSTEMS:
        plain, short = ([line for n in range(_FIGHTS) for line in _typed(system, f"{n}", on)] for on in (False, True))
        counts = f"{len(short) / _FIGHTS:.1f} lines against {len(plain) / _FIGHTS:.1f}"
        keys = " against ".join(f"{sum(map(len, each)) / _FIGHTS:,.0f}" for each in (short, plain))
        work = f"Lines typed in {system} with the shortcuts: share"
        yield Row(work, len(short) / len(plain), "at most", 0.5, f"{counts}; characters, {keys}")
