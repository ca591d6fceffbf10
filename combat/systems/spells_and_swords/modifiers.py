"""The named numbers that go into an attack roll and a damage roll."""

from combat.rules.table import terms
from combat.systems.spells_and_swords import holds
from events.common import Term
from events.systems.spells_and_swords.events import GrabChanged
from events.systems.spells_and_swords.rules import Row, Wound
from events.systems.spells_and_swords.sheet import MonsterAttack, Weapon
from projections.systems.spells_and_swords import body
from projections.systems.spells_and_swords.state import Fighter, State

BRAWL_PENALTY = -3
GAUNTLET_PENALTY = -1

Means = Row | Weapon | MonsterAttack
"""What an attack is made with."""


def attack_terms(state: State, fighter: Fighter, foe: Fighter, means: Means) -> tuple[Term, ...]:
    brawling = isinstance(means, Row)
    his, on_him = holds.held_by(state, fighter.id), holds.between(state, foe.id, fighter.id)
    return terms(
        Term("Attack", fighter.sheet.attack),
        Term("brawl", fighter.sheet.brawl * state.rules.brawl_bonus * brawling, house=True),
        Term(_label(means), means.attack),
        Term("extra attack", fighter.extra_attack or 0),
        Term("grab", his.holder_bonus if isinstance(his, GrabChanged) else 0),
        Term("grabbed", on_him.target_bonus if isinstance(on_him, GrabChanged) else 0),
        *(Term(each.name, each.attack * times, house=True) for each, times in body.afflictions(state, fighter)),
        *_defense_terms(state, foe),
    )


def _defense_terms(state: State, foe: Fighter) -> list[Term]:
    """As they bear on the attacker's roll."""
    helpless = body.barred(state, foe, "defense") or ("subdued" if holds.is_subdued(state, foe.id) else "")
    return [
        Term("Defense", -foe.sheet.defense),
        Term(f"foe {helpless}", max(foe.sheet.defense, 0) if helpless else 0, house=True),
        Term("foe off balance", -foe.guard_until_attacking),
        Term("foe's clinch", -foe.guard_until_attacked),
        *(Term(f"foe {each.name}", -each.defense * times, house=True) for each, times in body.afflictions(state, foe)),
    ]


def damage_terms(fighter: Fighter, foe: Fighter, means: Means) -> tuple[Term, ...]:
    own = Term(_label(means), means.damage)
    return brawl_damage_terms(fighter, foe, own) if isinstance(means, Row) else _damage_terms(fighter, foe, own)


def brawl_damage_terms(fighter: Fighter, foe: Fighter, *more: Term) -> tuple[Term, ...]:
    penalty = Term("gauntlets", GAUNTLET_PENALTY) if fighter.sheet.gauntlets else Term("brawling", BRAWL_PENALTY)
    return _damage_terms(fighter, foe, penalty, *more)


def _damage_terms(fighter: Fighter, foe: Fighter, *more: Term) -> tuple[Term, ...]:
    return terms(Term("Damage", fighter.sheet.damage), *more, Term("Armor", -foe.sheet.armor))


def _label(means: Means) -> str:
    return means.title if isinstance(means, Row) else means.name


def wound_at(damage_table: tuple[Wound, ...], result: int) -> Wound | None:
    for wound in reversed(damage_table):
        if result >= wound.least:
            return wound
    return None
