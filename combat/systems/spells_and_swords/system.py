"""Spells & Swords, as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence

from combat.reading import Reader
from combat.rules.system import System, Topic
from combat.rules.table import Table
from combat.rules.verbs import Verb
from combat.systems.spells_and_swords import (
    actions,
    amendments,
    checks,
    health,
    holds,
    reference,
    sheets,
    tactics,
    turns,
)
from combat.systems.spells_and_swords.candidates import candidates
from combat.systems.spells_and_swords.verbs import verbs_with
from events.common import ChoiceAsked
from events.immutable import evolve
from events.inputs import Act
from events.systems.spells_and_swords.rules import Rules
from events.systems.spells_and_swords.sheet import Sheet
from projections.systems.spells_and_swords.projection import PROJECTION
from projections.systems.spells_and_swords.state import State


class SpellsAndSwords(System[State]):
    name = "spells-and-swords"
    title = "Spells & Swords"
    credit = "The unarmed combat chapter of Spells & Swords, from Warpspawn Games"
    revision = 1
    sealed = False
    projection = PROJECTION
    outcomes = (
        *("brawl-attack", "weapon-attack", "no-attack", "kick-or-grab", "extra-attack", "saved"),
        *("takes-effect", "no-effect", "permanent", "this-fight-only", "disarmed", "disfigured", "flipped"),
        *(f"{kind}-{state}" for kind in ("grab", "subdual") for state in ("escaped", "released", "lapsed")),
        *("grab", "subdual", "subdual-killed"),
    )

    def read_rules(self, raw: object, reader: Reader) -> Rules:
        return amendments.read_rules(raw, reader)

    def read_sheet(self, raw: object, rules: Rules, reader: Reader) -> Sheet:
        return sheets.read_sheet(raw, reader)

    def max_health(self, sheet: Sheet) -> int:
        return sheet.wound_level

    def conditions(self, rules: Rules) -> Sequence[str]:
        return tuple(rules.condition_named)

    def verbs(self, rules: Rules) -> Mapping[str, Verb]:
        return verbs_with(rules.brawl_table)

    def complete(self, state: State, act: Act) -> Act:
        return checks.complete(state, act)

    def check(self, state: State, act: Act) -> None:
        checks.check(state, act)

    def candidates(self, state: State, who: str) -> Iterable[Act]:
        return candidates(state, who)

    def act(self, table: Table[State], act: Act) -> None:
        actions.resolve(table, act)
        turns.move_on(table, self.decided)

    def go(self, table: Table[State]) -> None:
        turns.go(table, self.decided)

    def acting(self, state: State) -> tuple[str, ...]:
        return turns.acting(state)

    def reconcile(self, table: Table[State]) -> None:
        for who in table.state.fighters:
            health.fit_hands(table, who)
        turns.resume(table, self.decided)

    def on_leave(self, table: Table[State], who: str) -> None:
        for hold in holds.every(table.state):
            if who in (hold.holder, hold.target):
                holds.step(table, hold, "lapse", why=f"{table.state.name(who)} is leaving")

    def set_health(self, table: Table[State], who: str, health_now: int, /) -> None:
        health.set_health(table, who, health_now)

    def afflict(self, table: Table[State], who: str, condition: str, remaining: int | None) -> None:
        health.afflict(table, who, condition, remaining)
        if remaining is None and table.state.rules.condition_named[condition].lasting:
            health.make_permanent(table, who, condition)

    def cure(self, table: Table[State], who: str, condition: str) -> None:
        health.cure(table, who, condition)

    def release(self, table: Table[State], holder: str, target: str) -> None:
        holds.lose_hold(table, holder, "the game master rules so")

    def readied(self, state: State, who: str) -> State:
        if who in state.acting:
            return state
        state = state.with_fighter(who, acted=False, turn_over=False, extra_attack=None, extras_earned=0)
        return evolve(state, side=state.fighters[who].side, in_turn=True)

    def trial(self, table: Table[State], act: Act) -> None:
        actions.resolve(table, act)

    def worth(self, state: State, act: Act) -> float:
        return tactics.worth(state, act)

    def advise(self, state: State, asked: ChoiceAsked) -> str:
        return tactics.advise(state, asked)

    def in_peril(self, state: State, who: str) -> str:
        if holds.CHOKING in state.fighters[who].conditions:
            return "is choking"
        return "is subdued" if holds.is_subdued(state, who) else ""

    def lasting(self, state: State, who: str) -> tuple[Sheet, tuple[str, ...]]:
        fighter = state.fighters[who]
        injuries = tuple(name for name in fighter.permanent for _ in range(fighter.times.get(name, 1)))
        return evolve(fighter.sheet, appearance=fighter.appearance), injuries

    def reference(self, rules: Rules) -> Iterable[Topic]:
        return reference.topics(rules)


SYSTEM = SpellsAndSwords()
