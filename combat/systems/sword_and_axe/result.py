"""The Result of a roll: d100 − A + D."""

from combat.dice.formulas import D100
from combat.rules.effects import PRONE
from combat.rules.table import Reads, Table, terms, total
from combat.systems.sword_and_axe.checks import STUNNED
from combat.systems.sword_and_axe.means import Means
from events.common import Checked, Term
from events.inputs import Aimed
from events.systems.sword_and_axe.sheet import Rules, Sheet
from projections.systems.sword_and_axe.limbs import partners
from projections.systems.sword_and_axe.state import State

ONE_EYED = "one-eyed"
BLIND = "blind"


def attack_of(sheet: Sheet, rules: Rules, means: Means) -> tuple[int, list[Term]]:
    """A, and the changes to it that follow from the sheet alone."""
    action = means.action
    base = sheet.a if means.weapon is None or means.weapon.a is None else means.weapon.a
    changes = []
    if action.stn is not None:
        changes.append(Term("St", (sheet.st - action.stn) * rules.attribute_bonus, True))
    if action.dxn is not None:
        changes.append(Term("Dx", (sheet.dx - action.dxn) * rules.attribute_bonus, True))
    if means.side not in (None, sheet.handed):
        changes.append(
            Term(f"the wrong {'foot' if action.limb == 'foot' else 'hand'}", -rules.wrong_hand_penalty, True)
        )
    return base, changes


def attack_term(state: State, who: str, means: Means) -> Term:
    """−A, with what makes it up."""
    fighter, rules = state.fighters[who], state.rules
    base, changes = attack_of(fighter.sheet, rules, means)
    if BLIND in fighter.conditions:
        changes.append(Term("blindness", -rules.blind_penalty, True))
    elif ONE_EYED in fighter.conditions:
        changes.append(Term("one eye", -rules.one_eyed_penalty, True))
    return _term("A", base, terms(*changes), -1)


def dodge_term(state: State, who: str, against: str, ranged: bool = False) -> Term:
    """D or RD, halved for a grapple (H3.2.3) and for being prone (H3.3.2), and rounded down once."""
    fighter, rules = state.fighters[who], state.rules
    name, base = ("RD", fighter.sheet.rd) if ranged else ("D", fighter.sheet.d)
    helpless = [
        (dodge, why)
        for applies, dodge, why in (
            (fighter.out, rules.out_dodge, "being out"),
            (STUNNED in fighter.conditions, rules.stunned_dodge, "being stunned"),
            (BLIND in fighter.conditions, rules.blind_dodge, "blindness"),
        )
        if applies
    ]
    if helpless:
        dodge, why = min(helpless)
        return _term(name, base, terms(Term(why, dodge - base, True)))
    locked = partners(state, who)
    halvings = ["a grapple"] * bool(locked and against not in locked) + ["being prone"] * (PRONE in fighter.conditions)
    return _term(name, base, terms(Term(" and ".join(halvings), base // 2 ** len(halvings) - base)))


def _term(name: str, base: int, changes: tuple[Term, ...], sign: int = 1) -> Term:
    return Term(name, sign * (base + total(changes)), parts=(Term(name, base), *changes) if changes else ())


def attack_roll(
    table: Table[State],
    act: Aimed,
    means: Means,
    needs: int | None = None,
    *,
    verdicts: tuple[str, str] = ("hit", "miss"),
    extra: tuple[Term, ...] = (),
    reads: Reads | None = None,
) -> Checked:
    """`needs` is the book's threshold, where it has one for the action."""
    state, action = table.state, means.action
    dodge = dodge_term(state, act.target, act.actor, ranged=action.limb == "missile")
    return table.check(
        act.actor,
        "attack",
        D100,
        "at-most",
        state.rules.hit_result if needs is None else needs,
        deed=action.deed,
        rule=action.rule,
        modifiers=(attack_term(state, act.actor, means), dodge, *extra),
        target=act.target,
        mod=act.mod,
        verdicts=verdicts,
        house=needs is None,
        reads=reads,
    )
