"""Three fighters whose numbers are easy to work by hand. All have St 10, A 50, D 20, Co 10 and Sz 10.

They act in the order Ada (Dx 12), Bo (Dx 10), Cy (Dx 8). Against D 20, a Result is the die less:

                                  Ada  Bo  Cy
    punch                          36  36  36
    grapple, tighten, break-free   34  32  30
    strangle                       31  31  31
    throw                          28  26  24
    kick                           39  37  35
    claw                           41  39  37
    chop, disarm                   38  36  34
    strike, shoot, bite            30  30  30

Locations: head 1-10 (eyes 5, neck 10), arms 11-30, chest 31-60, abdomen 61-80, legs 81-100.
"""

from tests import support

_COMMON = {"a": 50, "d": 20, "ws": 4, "amr": 6, "hp": 30}
_DX = {"Ada": 12, "Bo": 10, "Cy": 8}

AXE = {"name": "axe", "damage": "2d6"}
KNIFE = {"name": "knife", "damage": "1d4", "hand": "left"}
BOW = {"name": "bow", "damage": "1d6", "hand": "both", "ranged": True}


def play(fight, script):
    """As `support.play`, where `;` also ends a line."""
    lines = (line.partition("#")[0].replace(";", "\n") for line in script.splitlines())
    return support.play(fight, "\n".join(lines))


def brawl(script="", rules=None, **changes):
    """All three, each his own side, with typed dice. `changes` amends sheets by name."""
    sheets = {name: {**_COMMON, "dx": dx, **changes.get(name, {})} for name, dx in _DX.items()}
    return play(support.typed_fight("sword-and-axe", rules, **sheets), script)


def grip(place, who="ada", foe="bo"):
    """A script for one second that takes a grip: Result 10 for Ada's good hand, and 20 for her other."""
    return f"{who} grapple {foe} at {place}; go; {who} roll attack 44\n"


def last(fight, tag):
    return support.events_of(fight, tag)[-1]


def result_of(fight, script, die=100):
    """The Result of the first roll after the script's plots."""
    return last(play(fight, f"{script}\ngo; roll {die}"), "checked").result


def dodge_against(fight, line):
    """The D or RD in an attack's working."""
    result_of(fight, line)
    return last(fight, "checked").modifiers[1].value


def grips(fight):
    holds = [hold for hold in fight.status().to_dict()["holds"] if hold["kind"] == "grapple"]
    return sorted((hold["details"]["hand"], hold["details"]["place"], hold["details"]["result"]) for hold in holds)


def sheet_of(rules=None, **fields):
    """A sheet with its defaults filled in."""
    return support.shown(support.typed_fight("sword-and-axe", rules, Ada=fields, Bo={}), "ada.sheet")
