"""The brawl table, the damage table and the conditions, before a scenario amends them.

The rows' modifiers and effects are the book's. What a row needs, beyond two hands, and the other two tables are house
rules.
"""

from events.systems.spells_and_swords.rules import Condition, Effect, Row, Wound

_DOWN = Effect(condition="prone")
_GRAB = Effect("grab")
_SUBDUE = Effect("subdue")
_DISTRACT = Effect(condition="distracted", lasts="1", house=True)

BRAWL_TABLE = (
    Row(1, "wild-swing", attack=-2, damage=1),
    Row(2, "basic-punch", effects=(Effect(condition="slowed", chance=50),)),
    Row(3, "foot-stomp-to-knee", needs=("footing", "legs"), effects=(Effect(condition="broken-leg"),)),
    Row(4, "dislocate-shoulder", effects=(Effect(condition="hurt-arm"),)),
    Row(5, "groin-shot", effects=(_DOWN, Effect(condition="distracted", lasts="1d6"))),
    Row(6, "poke-in-the-eye", hands=1, effects=(Effect(condition="partly-blind", permanent=50),)),
    Row(7, "thumbs-in-both-eyes", hands=2, effects=(Effect(condition="blind", permanent=100),)),
    Row(8, "solar-plexus", effects=(Effect(condition="stunned", lasts="1d4"),)),
    Row(9, "break-jaw", effects=(Effect(condition="broken-head"),)),
    Row(10, "foot-stomp", needs=("footing", "legs"), effects=(Effect(condition="broken-foot", otherwise="hurt-foot"),)),
    Row(11, "jab", attack=2, damage=-1),
    Row(12, "slap", hands=1, effects=(Effect(condition="stunned", lasts="1d3"),)),
    Row(13, "gut-punch", effects=(Effect(condition="winded", lasts="1"),)),
    Row(14, "choke-hold", attack=1, hands=2, effects=(Effect("subdue", chokes=True),)),
    Row(15, "bear-hug", damage=1, hands=2, needs=("footing",), effects=(_SUBDUE,)),
    Row(16, "head-butt", attack=1, effects=(Effect(condition="stunned", on="both", lasts="1d3"),)),
    Row(17, "disarm", attack=-1, no_damage=True, needs=("armed-foe",), effects=(Effect("disarm"),)),
    Row(18, "pommel-strike", damage=1, needs=("weapon",)),
    Row(19, "basic-grab", hands=1, effects=(_GRAB,)),
    Row(
        20,
        "bite",
        attack=-1,
        damage=1,
        effects=(Effect(chance=25, condition="lost-finger", otherwise="lost-ear", permanent=100),),
    ),
    Row(21, "break-nose", effects=(Effect(condition="broken-nose"), Effect("appearance", amount=-2))),
    Row(22, "black-eye", effects=(Effect(condition="partly-blind", lasts="1d10", unit="minute"),)),
    Row(23, "scratch", damage=1, hands=1, effects=(Effect("appearance", amount=-1),)),
    Row(24, "improvised-weapon", damage=1, hands=1),
    Row(25, "throw-sand-in-eyes", no_damage=True, hands=1, effects=(Effect(condition="blind", lasts="1d6"),)),
    Row(26, "push", needs=("footing",), effects=(Effect(condition="prone", otherwise="apart"),)),
    Row(27, "shove", attack=1, needs=("footing",), effects=(_DOWN,)),
    Row(28, "trip", damage=-1, needs=("footing",), effects=(_DOWN,)),
    Row(29, "pull-hair", attack=1, hands=1, effects=(_GRAB,)),
    Row(30, "arm-lock", hands=1, effects=(_SUBDUE, Effect(condition="hurt-arm"))),
    Row(31, "finger-lock", hands=1, effects=(_GRAB, Effect(condition="hurt-hand"))),
    Row(32, "flip", needs=("footing",), effects=(_DOWN, Effect("flip"))),
    Row(33, "throw", needs=("footing",), effects=(_DOWN, Effect("flip"))),
    Row(34, "bash-in-skull", damage=1, effects=(Effect(condition="skull-crack"),)),
    Row(35, "basic-kick", damage=1, needs=("legs",)),
    Row(36, "elbow-strike", effects=(Effect("extra-attack", always=True, amount=-1),)),
    Row(37, "leg-sweep", needs=("footing", "legs"), effects=(_DOWN,)),
    Row(38, "knee-strike", needs=("legs",), effects=(Effect("subdue-if-declared"),)),
    Row(39, "wrestle", hands=2, effects=(_SUBDUE,)),
    Row(40, "pick-up-and-throw", hands=2, needs=("footing", "might"), effects=(_DOWN,)),
    Row(41, "throat-punch", effects=(Effect("wound", amount=1), Effect(condition="choking"))),
    Row(42, "strangle", hands=1, effects=(Effect("grab", chokes=True),)),
    Row(
        43,
        "roundhouse-kick",
        attack=1,
        needs=("footing", "legs"),
        effects=(Effect("guard-until-attacking", always=True, amount=-1),),
    ),
    Row(44, "body-slam", attack=1, damage=1, needs=("footing",), effects=(_DOWN,)),
    Row(45, "intimidate", no_damage=True, roll="intimidate", effects=(_DISTRACT,)),
    Row(46, "taunt", no_damage=True, roll="taunt", needs=("voice",), effects=(_DISTRACT,)),
    Row(47, "wink", no_damage=True, effects=(Effect(condition="flustered"),)),
    Row(48, "drag", hands=1, effects=(_DOWN, _GRAB)),
    Row(
        49,
        "clinch",
        no_damage=True,
        roll="none",
        needs=("footing",),
        effects=(Effect("guard-until-attacked", amount=2),),
    ),
    Row(50, "headlock", hands=1, effects=(Effect(condition="knocked-out"),)),
    Row(51, "axe-kick", needs=("footing", "legs"), effects=(Effect(condition="dazed", lasts="1d6", house=True),)),
    Row(
        52, "face-claw", hands=1, effects=(Effect(condition="scarred", permanent=100), Effect("appearance", amount=-1))
    ),
    Row(53, "body-blow", effects=(Effect(condition="broken-rib"),)),
    Row(54, "box-ears", hands=1, effects=(Effect(condition="dizzy", lasts="1d6", house=True),)),
)

DAMAGE_TABLE = (Wound("minor", 6, 1), Wound("major", 15, 2), Wound("critical", 20, 3))

CONDITIONS = (
    Condition("stunned", bars=("acting", "defense", "holding")),
    *(Condition(name, attack=-2, defense=-2) for name in ("dazed", "dizzy", "distracted", "prone")),
    Condition("partly-blind", attack=-2, defense=-2, lasting=True),
    Condition("blind", attack=-4, defense=-4, replaces="partly-blind", lasting=True),
    *(Condition(name, attack=-1) for name in ("hurt-arm", "hurt-hand", "hurt-foot")),
    *(Condition(name, attack=-1, bars=("legs",)) for name in ("broken-foot", "broken-leg")),
    *(Condition(name, attack=-1, hands_lost=1, stacks=True) for name in ("broken-arm", "broken-hand")),
    Condition("winded", bars=("attacking",)),
    *(Condition(name) for name in ("choking", "flustered", "slowed", "apart")),
    *(Condition(name, out=True) for name in ("defeated", "knocked-out", "dead")),
    Condition("broken-head", bars=("voice",)),
    *(Condition(name) for name in ("broken-nose", "broken-rib", "skull-crack")),
    *(Condition(name, lasting=True) for name in ("scarred", "lost-finger", "lost-ear")),
)
