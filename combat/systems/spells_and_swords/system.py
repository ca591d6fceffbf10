"""Spells & Swords, as the referee sees it."""

from collections.abc import Iterable

from combat.rules.system import Actions, Lasting, Rulings, Sheets, System, Tactics, Trials, Turns
from combat.rules.table import Table
from combat.systems.spells_and_swords import (
    actions,
    amendments,
    checks,
    forms,
    health,
    holds,
    reference,
    sheets,
    tactics,
    turns,
)
from combat.systems.spells_and_swords.checks import candidates
from combat.systems.spells_and_swords.verbs import verbs_with
from events.immutable import evolve
from events.inputs import Act
from events.systems.spells_and_swords.rules import Rules
from events.systems.spells_and_swords.sheet import Sheet
from projections.systems.spells_and_swords.projection import PROJECTION
from projections.systems.spells_and_swords.state import State

_INJURIES = ("broken-", "hurt-", "skull-crack")


def _act(table: Table[State], act: Act) -> None:
    actions.resolve(table, act)
    turns.move_on(table)


def _reconcile(table: Table[State]) -> None:
    for who in table.state.fighters:
        health.fit_hands(table, who)
    turns.resume(table)


def _on_leave(table: Table[State], who: str) -> None:
    for hold in holds.every(table.state):
        if who in (hold.holder, hold.target):
            holds.step(table, hold, "lapse", why=f"{table.state.name(who)} is leaving")


def _afflict(table: Table[State], who: str, condition: str, remaining: int | None) -> None:
    health.afflict(table, who, condition, remaining)
    if remaining is None and table.state.rules.condition_named[condition].lasting:
        health.make_permanent(table, who, condition)


def _readied(state: State, who: str) -> State:
    if who in state.acting:
        return state
    state = state.with_fighter(who, acted=False, turn_over=False, extra_attack=None, extras_earned=0)
    return evolve(state, side=state.fighters[who].side, in_turn=True)


def _in_peril(state: State, who: str) -> str:
    if holds.CHOKING in state.fighters[who].conditions:
        return "is choking"
    return "is subdued" if holds.is_subdued(state, who) else ""


def _lasting(state: State, who: str) -> Lasting[Sheet]:
    fighter = state.fighters[who]
    untimed = [name for name, each in fighter.conditions.items() if each.remaining is None]
    injuries = [name for name in untimed if name.startswith(_INJURIES) and name not in fighter.permanent]

    def repeated(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in names for _ in range(fighter.times.get(name, 1)))

    return Lasting(
        evolve(fighter.sheet, appearance=fighter.appearance), repeated(fighter.permanent), repeated(injuries)
    )


SYSTEM = System[State, Sheet, Rules](
    name="spells-and-swords",
    title="Spells & Swords",
    credit="The unarmed combat chapter of Spells & Swords, from Warpspawn Games",
    revision=1,
    sealed=False,
    projection=PROJECTION,
    sheets=Sheets(
        read_rules=amendments.read_rules,
        read_sheet=lambda raw, _, reader: sheets.read_sheet(raw, reader),
        derived=forms.derived,
        max_health=lambda sheet: sheet.wound_level,
        lasting=_lasting,
    ),
    actions=Actions(
        verbs=lambda rules: verbs_with(rules.brawl_table),
        complete=checks.complete,
        check=checks.check,
        candidates=candidates,
        clauses=forms.clauses,
        places=forms.PLACES,
        act=_act,
    ),
    turns=Turns(go=turns.go, acting=turns.acting),
    rulings=Rulings(
        conditions=lambda rules: tuple(rules.condition_named),
        set_health=health.set_health,
        afflict=_afflict,
        cure=health.cure,
        release=lambda table, holder, _: holds.lose_hold(table, holder, "the game master rules so"),
        on_leave=_on_leave,
        reconcile=_reconcile,
    ),
    odds=Trials(
        trial=actions.resolve,
        readied=_readied,
        outcomes=(
            *("brawl-attack", "weapon-attack", "no-attack", "kick-or-grab", "extra-attack", "saved"),
            *("takes-effect", "no-effect", "permanent", "this-fight-only", "disarmed", "disfigured", "flipped"),
            *(f"{kind}-{state}" for kind in ("grab", "subdual") for state in ("escaped", "released", "lapsed")),
            *("grab", "subdual", "subdual-killed"),
        ),
    ),
    tactics=Tactics(worth=tactics.worth, advise=tactics.advise, in_peril=_in_peril),
    reference=reference.topics,
)
