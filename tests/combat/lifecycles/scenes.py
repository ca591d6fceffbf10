"""Short fights that between them take every step of the four machines and meet every guard.

Each is a script for `tests.support.play`, with `;` between lines.
"""

from tests.support import play, typed_fight


def sword_and_axe():
    """A Result is the roll less 50. Ada acts first, and a strangle at Result 0 kills in 3 seconds."""
    sheet = {"a": 50, "d": 0, "co": 3, "hp": 20, "ftl": 9, "ws": 4, "amr": 6}
    rules = {"attribute_bonus": 0, "wrong_hand_penalty": 0}
    return typed_fight("sword-and-axe", rules, Ada=sheet | {"dx": 12}, Bo=sheet, Cy=sheet | {"dx": 8})


def spells_and_swords():
    """The watch has the first turn. The troll is of the watch, and Bo alone is armed."""
    troll = {"size": "large", "attacks": [{"name": "claw", "grab": True, "follow_up": "bite"}, {"name": "bite"}]}
    watch, raiders = {"side": "watch"}, {"side": "raiders"}
    fight = typed_fight(
        "spells-and-swords", Ada=watch, Cy=watch, Troll=watch | troll, Bo=raiders | {"weapon": "axe"}, Di=raiders
    )
    return play(fight, "go\nroll 20\nroll 1")


NECK = "ada grapple bo at neck; go; roll 60"
STRANGLING = f"{NECK}; ada strangle bo; go; roll 50"
TWO_GRIPS = f"{NECK}; ada grapple bo at left leg; go; roll 70; ada strangle; go; roll 50"
BOTH = '["grapple ada bo", "strangle ada bo"]'

_SWORD_AND_AXE = {
    "grapple": {
        "nobody grapples one who is out": "rule bo health 0; ! illegal ada grapple bo",
        "the body takes two hands": f'{NECK}; ada grapple cy at chest; go; roll 60; ? holds = ["grapple ada bo"]',
        "only a lower Result tightens": f"{NECK}; ada tighten; go; roll 70; ? holds.0.details.result = 10;"
        "ada tighten; go; roll 55; ? holds.0.details.result = 5",
        "a throw floors him": f"{NECK}; ada throw; go; roll 75; choose keep; ? bo.is.prone = true",
        "nothing goes through a held arm": f"{NECK}; cy grapple ada at right arm; go; roll 60;"
        "! illegal ada tighten; ! illegal ada throw; ! illegal ada strangle",
        "a strangle needs the neck": "ada grapple bo at left leg; go; roll 60; ! illegal ada strangle",
        "a neck grip opens a strangle": f"{STRANGLING}; ? holds = {BOTH}",
        "neither has room": f"{NECK}; ! illegal ada somersault; ! illegal bo acrobatic-parry; bo bite ada",
        "only the holder can get up": f"{NECK}; rule ada add prone; rule bo add prone; ! illegal bo get-up; ada get-up",
        "he breaks free": f"{NECK}; bo break-free; go; roll 59; ? holds = []",
        "she lets go": f"{NECK}; ada let-go; go; ? holds = []",
    },
    "strangle": {
        "it kills in its last second": f"{STRANGLING}; go; ? bo.is.dead = false; go; ? bo.is.dead = true",
        "a better roll hastens it": f"{STRANGLING}; ada strangle; go; roll 40; ? bo.is.dead = true",
        "a worse roll does not put it off": f"{STRANGLING}; ada strangle; go; roll 50; go; ? bo.is.dead = true",
        "it ends when its own grip is let go": f"{STRANGLING}; ada let-go; go; ? holds = []",
        "it ends when its own grip is broken": f"{STRANGLING}; bo break-free; go; roll 1; ? holds = []",
        "it outlasts another grip let go": f"{TWO_GRIPS};ada let-go with left; go; ? holds = {BOTH}",
        "it outlasts another grip broken": f"{TWO_GRIPS};bo break-free; go; roll 65; ? holds = {BOTH}",
    },
}

HIT = "roll 19; roll 1"
GRABBED = f"ada basic-grab bo; {HIT}"
KEEPS_DI = f"ada basic-grab di; {HIT}; go; go; rule bo health 1"
THIRD_SIDE = "join like di as Ed; rule ed set side ed; roll 10"
THROTTLED = f"ada strangle bo; {HIT}"

# A subdual in each state, with the holder to act, and then with the target to act. The hold chokes.
_HOLDER_TO_ACT = {
    # Only a change of sides brings her turn round again before his.
    "held": f"go; di choke-hold ada; {HIT}; rule di set side watch; rule ada set side raiders; go",
    "contested": f"ada choke-hold cy; {HIT}; go; go",
    "secured": f"ada choke-hold bo; {HIT}; go; go",
}
_PARTIES = {"held": ("di", "ada"), "contested": ("ada", "cy"), "secured": ("ada", "bo")}
_TARGET_TO_ACT = {
    "held": (f"ada wrestle cy; {HIT}", "cy"),
    "contested": (f"ada wrestle bo; {HIT}; go", "bo"),
    "secured": (f"ada wrestle bo; {HIT}; go; go; go", "bo"),
}
SECURED = _HOLDER_TO_ACT["secured"]


def _in_each_state():
    for state, script in _HOLDER_TO_ACT.items():
        (holder, target), start = _PARTIES[state], f'{script}; ? holds.0.state = "{state}"'
        still = f'? holds = ["subdual {holder} {target}"]'
        yield (
            f"{state}: she holds, and cannot attack",
            f"{start}; ! illegal {holder} attack troll; {holder} hold; {still}",
        )
        yield f"{state}: she talks", f"{start}; {holder} talk; {still}"
        yield f"{state}: talk needs a voice", f"{start}; rule {holder} add broken-head; ! illegal {holder} talk"
        yield f"{state}: she lets go", f"{start}; {holder} let-go; ? holds = []"
        yield f"{state}: it eases", f"{start}; rule {target} remove choking; ? holds.0.details.chokes = false"
        yield f"{state}: it lapses", f"{start}; rule {holder} add stunned; ? holds = []"
        if state != "secured":
            yield (
                f"{state}: it is too soon to hurt him",
                f"{start}; ! illegal {holder} pressure; ! illegal {holder} kill",
            )
    for state, (script, target) in _TARGET_TO_ACT.items():
        start = f'{script}; ? holds.0.state = "{state}"'
        yield f"{state}: he waits, and cannot attack", f"{start}; ! illegal {target} attack troll; {target} wait"
        yield (
            f"{state}: only the check frees him",
            f"{start}; ! illegal {target} break-free with grease; {target} break-free; roll 20; ? holds = []",
        )


_SPELLS_AND_SWORDS = {
    "subdual": {
        **dict(_in_each_state()),
        "nobody out is subdued": f'{KEEPS_DI}; ada arm-lock bo; roll 19; roll 20; ? holds = ["grab ada di"]',
        "only the foe's own turn begins it": f'{THIRD_SIDE}; ada wrestle bo; {HIT};go; ? holds.0.state = "held"',
        "only the foe's own turn secures it": f"{THIRD_SIDE}; ada wrestle ed; {HIT};"
        'go; rule ed set side raiders; ? holds.0.state = "contested"',
        "pressure wounds": f"{SECURED}; ada pressure; roll 10; ? bo.health = 2",
        "a limb is hurt": f"{SECURED}; ada hurt-limb; ? bo.is.hurt-arm = true",
        "a limb is broken": f"{SECURED}; ada break-limb; ? bo.is.broken-arm = true",
        "he is disarmed once": f"{SECURED}; ada disarm; ? bo.weapons = []; go; go; ! illegal ada disarm",
        "he is killed": f"{SECURED}; ada kill; roll 2; ? bo.is.dead = true",
    },
    "grab": {
        "nobody out is grabbed": f'{KEEPS_DI}; ada basic-grab bo; roll 19; roll 20; ? holds = ["grab ada di"]',
        "a bonus serves once": f"{GRABBED}; go; go; ada jab bo; roll 1; ? holds.0.details.holder_bonus = 0",
        "a follow-up is owed": f"troll attack bo; {HIT}; go; go; ! illegal troll wait; troll attack bo with bite",
        "a monster never lets go": f"troll attack bo; {HIT}; go; go; troll attack bo with bite; roll 1; go; go;"
        "! illegal troll let-go",
        "he cannot stand": f"{GRABBED}; rule bo add prone; go; ! illegal bo stand",
        "she hauls him": f"{GRABBED}; go; go; ada haul",
        "but not a larger foe": f"ada basic-grab troll; {HIT}; go; go; ! illegal ada haul",
        "she lets go": f"{GRABBED}; go; go; ada let-go; ? holds = []",
        "he breaks free": f"{GRABBED}; go; bo break-free; roll 20; ? holds = []",
        "it eases": f"{THROTTLED}; rule bo remove choking; ? holds.0.details.chokes = false",
        "it lapses": f"{GRABBED}; rule ada add stunned; ? holds = []",
    },
}

SCENES = {
    kind: {title: (start, script) for title, script in scenes.items()}
    for start, kinds in ((sword_and_axe, _SWORD_AND_AXE), (spells_and_swords, _SPELLS_AND_SWORDS))
    for kind, scenes in kinds.items()
}


def perform(start, script):
    """Whatever action is accepted was listed, and whatever is refused was not."""
    fight = start()
    for line in map(str.strip, script.split(";")):
        who, verb, *clauses = [*line.removeprefix("! illegal ").split(), ""]
        if who in ("ada", "bo", "cy", "di", "troll") and clauses == [""]:
            assert (verb in {each.verb for each in fight.actions(who)}) != line.startswith("!"), line
        play(fight, line)
