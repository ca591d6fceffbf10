"""How much a game master types in a three-a-side fight, one input a line and with the shortcuts."""

from contextlib import suppress
from itertools import groupby
from random import Random

from benchmarks.measure import Row
from combat.analysis.bots import SensibleBot
from combat.analysis.selfplay import next_input
from combat.rules.system import system_named
from events.inputs import Go
from projections.phrasing import line_of
from scuffle import Fight, PartlyGiven

_FIGHTS = 30
_ROUNDS = 100

# For each system: the house rules, and the sheet of all six.
_CASTS = {
    "sword-and-axe": ({}, {"ftl": 4, "weapons": [{"name": "sword", "damage": "1d8"}]}),
    "spells-and-swords": ({"free_pick": "nobody"}, {}),
    "car-wars": ({}, {"brawling": 1, "weapon": "club", "armour": 3}),
}


def _three_a_side(system):
    rules, sheet = _CASTS[system]
    sides = ({"name": "Guard", "side": "party"}, {"name": "Orc", "side": "foes"})
    return {"system": system, "rules": rules, "fighters": [{**side, **sheet, "count": 3} for side in sides]}


def _next_line(system, state, bot):
    is_idle = system.sealed and state.question is None and not state.plots and _all_wait(state, bot)
    return "go round" if is_idle else line_of(next_input(system, state, lambda _: bot) or Go())


def _all_wait(state, bot):
    """Whether all whom the game master types for would wait, as they do once their actions for the round are spent."""
    typed_for = (who for who in state.acting if not state.fighters[who].bot)
    return all(bot.act(state, who).verb == "wait" for who in typed_for)


def _next_line_with_shortcuts(system, state, bot):
    """The party's actions as they would be chosen before any is resolved, and the `go` that plays sealed plots."""
    party = [who for who in state.acting if not state.fighters[who].bot and not system.turns.has_plotted(state, who)]
    if state.question is not None or (system.sealed and _all_wait(state, bot)):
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
            return [line for line in lines if not (system.sealed and line.endswith(" wait"))]  # nobody types those
        lines.append((_next_line_with_shortcuts if shortcuts else _next_line)(system, state, bot))
        with suppress(PartlyGiven):  # such as when a target has fallen: the rest is chosen anew, on another line
            fight.do(lines[-1])
        if shortcuts and lines[-1] == "go round" and lines[-2].endswith("; go"):
            lines[-2:] = [f"{lines[-2]} round"]  # he knew, as they plotted, that those were their last actions


def lines(_):
    for system in _CASTS:
        plain, short = ([line for n in range(_FIGHTS) for line in _typed(system, f"{n}", on)] for on in (False, True))
        counts = f"{len(short) / _FIGHTS:.1f} lines against {len(plain) / _FIGHTS:.1f}"
        keys = " against ".join(f"{sum(map(len, each)) / _FIGHTS:,.0f}" for each in (short, plain))
        work = f"Lines typed in {system} with the shortcuts: share"
        yield Row(work, len(short) / len(plain), "at most", 0.5, f"{counts}; characters, {keys}")
