"""The d20 rolls and the percentages, each logged with its working."""

from collections.abc import Sequence

from combat.dice.formulas import D20, D100
from combat.rules.table import Table, terms, total
from combat.systems.spells_and_swords import health
from combat.systems.spells_and_swords.modifiers import wound_at
from events.common import Tallied, Term
from events.inputs import Act
from projections.systems.spells_and_swords.state import State

CHECK_NEEDS = 10
SAVE_NEEDS = 13


def attack(table: Table[State], act: Act, deed: str, modifiers: Sequence[Term]) -> bool:
    needs, verdicts = table.state.rules.attack_needs, ("hit", "miss")
    return _d20(table, act.actor, "attack", needs, deed, modifiers, verdicts, act.mod, act.target, house=True)


def check(table: Table[State], act: Act, deed: str, *skills: Term) -> bool:
    verdicts = ("success", "failure")
    return _d20(table, act.actor, "check", CHECK_NEEDS, deed, terms(*skills), verdicts, act.mod, act.target)


def save(table: Table[State], who: str, against: str, mod: int = 0) -> bool:
    bonus = terms(Term("save", table.state.fighters[who].sheet.save))
    return _d20(table, who, "save", SAVE_NEEDS, f"saves against {against}", bonus, ("saved", "failed"), mod)


def _d20(
    table: Table[State],
    who: str,
    purpose: str,
    needs: int,
    deed: str,
    modifiers: Sequence[Term],
    verdicts: tuple[str, str],
    mod: int,
    target: str | None = None,
    house: bool = False,
) -> bool:
    return table.check(
        who,
        purpose,
        D20,
        "at-least",
        needs,
        deed=deed,
        rule="",
        modifiers=modifiers,
        target=target,
        mod=mod,
        verdicts=verdicts,
        always_fails=1,
        always_succeeds=D20.sides,
        house=house,
    ).success


def percent(
    table: Table[State], who: str, purpose: str, chance: int, deed: str, verdicts: tuple[str, str], rule: str = ""
) -> bool:
    """At or under the chance gives the verdict named first."""
    return table.check(who, purpose, D100, "at-most", chance, deed=deed, rule=rule, mod=None, verdicts=verdicts).success


def damage(table: Table[State], who: str, foe: str, modifiers: Sequence[Term]) -> None:
    wounds, shift = table.state.rules.damage_table, total(modifiers)
    hope = f"{max(wounds[0].least - shift, 1)} or more to wound"
    roll = table.roll(who, "damage", D20, target=foe, needs=hope, reads=lambda roll: wound_at(wounds, roll + shift))
    wound = wound_at(wounds, roll + shift)
    meaning = f"{wound.name} wound" if wound else "no wound"
    table.emit(Tallied(who, "damage", roll, tuple(modifiers), roll + shift, "", foe, meaning, house=True))
    health.wound(table, foe, wound.markers if wound else 0)
