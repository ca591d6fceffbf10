"""Which rows of the brawl table one fighter can use on another."""

from typing import get_args

from combat.rules.effects import PRONE
from combat.systems.spells_and_swords import body
from events.systems.spells_and_swords.rules import Need, Row
from projections.phrasing import counted
from projections.systems.spells_and_swords.state import Fighter, State

THROWING_STRENGTH = 2

_NEEDS = get_args(Need)


def obstacle(state: State, fighter: Fighter, foe: Fighter, row: Row) -> str:
    """Why the row is not feasible, or nothing if it is."""
    for need in row.needs:
        if lack := _lack(state, fighter, foe, need):
            return f"{row.title} {lack}"
    if row.hands and (free := body.free_hands(state, fighter)) < row.hands:
        return f"{row.title} needs {counted(row.hands, 'free hand')}, and {state.name(fighter.id)} has {free or 'none'}"
    return ""


def feasible(state: State, fighter: Fighter, foe: Fighter) -> list[Row]:
    hands, lacking = max(body.free_hands(state, fighter), 0), {n for n in _NEEDS if _lack(state, fighter, foe, n)}
    return [row for row in state.rules.brawl_table if row.hands <= hands and lacking.isdisjoint(row.needs)]


def lacks_footing(fighter: Fighter, foe: Fighter) -> bool:
    return PRONE in fighter.conditions or PRONE in foe.conditions


def may_pick(state: State, fighter: Fighter) -> bool:
    """Whether the house rule `free_pick` lets him name a row."""
    return state.rules.free_pick == "anyone" or (state.rules.free_pick == "unarmed" and not fighter.weapon)


def _lack(state: State, fighter: Fighter, foe: Fighter, need: Need) -> str:
    name = state.name(fighter.id)
    match need:
        case "footing" if lacks_footing(fighter, foe):
            return f"cannot be done while {name if PRONE in fighter.conditions else state.name(foe.id)} is prone"
        case "legs" | "voice" if condition := body.barred(state, fighter, need):
            return f"needs {'sound legs' if need == 'legs' else 'a voice'}, and {name} has {condition}"
        case "weapon" if not fighter.weapon:
            return f"needs a weapon, and {name} has none in hand"
        case "armed-foe" if not foe.weapon:
            return f"needs an armed foe, and {state.name(foe.id)} has no weapon in hand"
        case "might" if fighter.sheet.strength < THROWING_STRENGTH and not body.is_larger(fighter, foe):
            return f"needs a smaller foe or strength {THROWING_STRENGTH}, and {name} has neither"
    return ""
