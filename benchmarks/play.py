"""The costliest odds, the sensible bot against the random one, and the deaths that a subduing bot saves."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.measure import Row, best_times, duration
from scuffle import Fight, simulate
from scuffle.scenarios import scenario
from scuffle.simulation import bot_fight, rate

_DUELS = 1000
_BRAWLS = 100
_MIXED_ARMOUR = {"head": "chain", "arms": "leather", "chest": "plate", "abdomen": "chain"}

# For each system: Ada's sheet, Bo's sheet, the lines that set the scene, and the action with the most ways to come out.
_COSTLIEST = {
    "sword-and-axe": (
        {"weapons": [{"name": "ram", "damage": "10d6"}]},
        {"ftl": 2, "ws": 2, "hp": 100, "shield": 30, "armour": _MIXED_ARMOUR},
        ("bo hand-parry", "go"),
        "ada strike bo at 35",
    ),
    "spells-and-swords": (
        {"weapon": {"name": "sword"}},
        {"weapon": {"name": "axe"}},
        ("go", "20", "1"),
        "ada attack bo",
    ),
    "car-wars": ({"weapon": "claymore"}, {"martial_arts": 3, "armour": 3}, (), "ada attack bo"),
}

_MIRRORS = {
    "sword-and-axe": {"default sheets": {}, "swords": {"ftl": 4, "weapons": [{"name": "sword", "damage": "1d8"}]}},
    "spells-and-swords": {"default sheets": {}, "swords": {"weapon": {"name": "sword", "attack": 1, "damage": 1}}},
    "car-wars": {
        "default sheets": {},
        "Martial Arts 2 and knives": {"martial_arts": 2, "weapon": "knife", "armour": 3},
    },
}


def _duel(system, ada, bo):
    return {"system": system, "fighters": [{"name": "Ada", **ada}, {"name": "Bo", **bo}]}


def odds(_):
    for system, (ada, bo, lines, action) in _COSTLIEST.items():
        fight = Fight.create(_duel(system, ada, bo), dice="typed")
        for line in lines:
            fight.do(line)
        (seconds,) = best_times(partial(fight.odds, action), repeats=3)
        yield Row(f"Costliest odds in {system}: seconds", seconds, "at most", 1, f"`{action}` in {duration(seconds)}")


def bots(_):
    with ProcessPoolExecutor() as pool:
        for system, mirrors in _MIRRORS.items():
            for name, sheet in mirrors.items():
                play = partial(simulate, _duel(system, sheet, sheet), _DUELS // 2, executor=pool)
                wins = sum(
                    play(bots={other: "random"}).wins[one].count for one, other in (("ada", "bo"), ("bo", "ada"))
                )
                won = rate(wins, _DUELS)
                interval = f"{won.low:.1%} to {won.high:.1%} over {_DUELS:,} duels"
                yield Row(f"Sensible bot's wins in {system}, {name}: %", 100 * won.share, "at least", 80, interval)


def subduing(_):
    """Three a side, against plain bots with the same sheets."""
    with ProcessPoolExecutor() as pool:
        for system, mirrors in _MIRRORS.items():
            name, sheet = list(mirrors.items())[-1]
            cast = [{"name": f"{side} {n}", "side": side, **sheet} for side in ("watch", "foes") for n in range(3)]
            play = partial(_deaths_and_win, {"system": system, "fighters": cast})
            (plain, won), (spared, won_sparing) = (
                map(sum, zip(*pool.map(partial(play, bot), range(_BRAWLS)), strict=True))
                for bot in ("sensible", "subdue")
            )
            detail = f"{spared} against {plain} in {_BRAWLS} fights; it won {won_sparing}, and the plain bot {won}"
            yield Row(
                f"Foes killed by `subdue` in {system}, {name}: % of plain",
                100 * spared / max(plain, 1),
                "at most",
                25,
                detail,
            )


def _deaths_and_win(cast, bot, seed):
    status = bot_fight(scenario.load(cast), str(seed), bots={"watch": bot}).status()
    dead = [each for each in status.fighters if any(condition.name == "dead" for condition in each.conditions)]
    return sum(each.side == "foes" for each in dead), status.winner == "watch"
