"""Fights with typed dice, begun so that the sides go in sheet order."""

from tests.support import play, typed_fight

SYSTEM = "spells-and-swords"

SWORD = {"name": "sword", "attack": 2, "damage": 2}
KNIGHT = {"weapon": SWORD, "shield": True}
TROLL = {
    "size": "large",
    "attacks": [{"name": "claw", "grab": True, "follow_up": "bite"}, {"name": "bite", "attack": 1, "damage": 2}],
}

HIT = "roll attack 20\nroll damage 1"
"""A hit that does no wound."""


def unbegun(rules=None, **sheets):
    """Ada and Bo, and any others named, each with 20 health unless his sheet says."""
    cast = {"Ada": {}, "Bo": {}} | sheets
    return typed_fight(SYSTEM, rules, **{name: {"wound_level": 20} | sheet for name, sheet in cast.items()})


def brawl(script="", rules=None, **sheets):
    fight = unbegun(rules, **sheets)
    fight.do("go")
    for face in range(20, 20 - len({each.side for each in fight.status().fighters}), -1):
        fight.do(f"roll initiative {face}")
    return play(fight, script)


def conditions(fight, who):
    """Each condition, with the turns that remain of it."""
    (fighter,) = (each for each in fight.status().fighters if each.id == who)
    return {each.name: each.remaining for each in fighter.conditions}


def asked(fight):
    (question,) = fight.status().waiting
    return question


def needs(fight, line):
    """The least face with which an action's first roll succeeds. The action is taken back."""
    fight.do(line)
    least = int(asked(fight).needs.removesuffix(" or more"))
    fight.undo()
    return least


def verbs(fight, who):
    return {each.verb for each in fight.actions(who)}
