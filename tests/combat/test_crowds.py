"""Bots in a crowd weigh only a few of it."""

from random import Random

import pytest

from combat.analysis import bots
from combat.rules.system import system_named
from events.systems import SYSTEMS
from scuffle import Fight, audit


def crowd(system, size, **sheet):
    cast = [{"name": f"F{n}", "side": "ab"[n * 2 // size], **sheet} for n in range(size)]
    return Fight.create({"system": system, "fighters": cast}, seed="crowd")


def choices(fight, who, times=20):
    with fight.view() as view:
        state = view.state()
    return [bots.SensibleBot(system_named(state.system), Random(seed)).act(state, who) for seed in range(times)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_bot_of_a_crowd_attacks_a_foe_and_the_log_audits(system):
    fight = crowd(system, 24)
    acts = [each.input for each in fight.give("auto side a; auto side b; go 2").entries if each.input.kind == "act"]
    attacks = [(int(act.actor[1:]), int(act.target[1:])) for act in acts if act.target]
    assert len({actor for actor, _ in attacks}) >= 12
    assert all((actor < 12) != (target < 12) for actor, target in attacks)
    assert audit(fight).verdict == "verified"


def test_a_bot_weighs_no_more_actions_among_a_hundred_than_among_twenty(monkeypatch):
    weighed = []
    monkeypatch.setattr(bots.SensibleBot, "_favourites", lambda _, __, acts: weighed.append(len(acts)) or acts)
    for size in (20, 100):
        choices(crowd("sword-and-axe", size), "f0", times=1)
    assert weighed[0] == weighed[1]


def test_a_bot_finds_the_last_foe_standing():
    fight = crowd("sword-and-axe", 40)
    fight.do(f"rule {','.join(f'f{n}' for n in range(20, 39))} add unconscious")
    assert {act.target for act in choices(fight, "f0")} == {"f39"}


def test_a_bot_always_notices_who_is_strangling_him():
    fight = crowd("sword-and-axe", 40, a=200, amr=6, co=500, hp=20)
    fight.do("f39 grapple f0 at neck; go; f39 strangle; go; rule f0 set a 900")
    assert {(act.verb, act.target) for act in choices(fight, "f0")} == {("break-free", "f39")}
