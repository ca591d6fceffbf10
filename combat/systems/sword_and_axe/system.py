"""Sword and Axe, as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence

from combat.reading import Reader
from combat.rules.system import System, Topic
from combat.rules.table import Table
from combat.rules.verbs import Verb
from combat.systems.sword_and_axe import checks, health, limbs, reference, second, sheets, tactics
from combat.systems.sword_and_axe.actions import verbs_with
from combat.systems.sword_and_axe.candidates import candidates
from combat.systems.sword_and_axe.result import BLIND, ONE_EYED
from events.inputs import Act
from events.log.codec import Json
from events.systems.sword_and_axe.events import SecondBegan, StrangleChanged
from events.systems.sword_and_axe.sheet import Rules, Sheet
from projections.systems.sword_and_axe.projection import PROJECTION
from projections.systems.sword_and_axe.state import State


class SwordAndAxe(System[State]):
    name = "sword-and-axe"
    title = "Sword and Axe"
    credit = "Section H of Sword and Axe, P.R. Wild's combat system for Anarea"
    revision = 1
    sealed = True
    projection = PROJECTION
    outcomes = (
        *("shielded", "parried", "disarmed"),
        *("grapple", "grapple-broken", "strangle", "strangle-escaped"),
    )

    def read_rules(self, raw: object, reader: Reader) -> Rules:
        return sheets.read_rules(raw, reader)

    def read_sheet(self, raw: object, rules: Rules, reader: Reader) -> Sheet:
        return sheets.read_sheet(raw, rules, reader)

    def as_written(self, sheet: Sheet, rules: Rules) -> Json:
        return sheets.as_written(sheet, rules)

    def max_health(self, sheet: Sheet) -> int:
        return sheet.hp

    def conditions(self, rules: Rules) -> Sequence[str]:
        return health.CONDITIONS

    def verbs(self, rules: Rules) -> Mapping[str, Verb]:
        return verbs_with(rules.actions)

    def complete(self, state: State, act: Act) -> Act:
        return checks.complete(state, act)

    def check(self, state: State, act: Act) -> None:
        checks.check(state, act)

    def candidates(self, state: State, who: str) -> Iterable[Act]:
        return candidates(state, who)

    def act(self, table: Table[State], act: Act) -> None:
        second.plot(table, act)

    def go(self, table: Table[State]) -> None:
        second.play(table, self.decided)

    def acting(self, state: State) -> tuple[str, ...]:
        return tuple([who for who, fighter in state.fighters.items() if checks.can_act(fighter)])

    def reconcile(self, table: Table[State]) -> None:
        health.reconcile(table)

    def on_leave(self, table: Table[State], who: str) -> None:
        his = [grip for grip in limbs.grips(table.state) if who in (grip.holder, grip.target)]
        health.end_grips(table, his, why=f"{table.state.name(who)} is leaving")

    def set_health(self, table: Table[State], who: str, health_now: int, /) -> None:
        health.set_health(table, who, health_now)

    def afflict(self, table: Table[State], who: str, condition: str, remaining: int | None) -> None:
        health.afflict(table, who, condition, remaining)

    def release(self, table: Table[State], holder: str, target: str) -> None:
        health.end_grips(table, limbs.grips(table.state, holder, target))

    def trial(self, table: Table[State], act: Act) -> None:
        table.emit(SecondBegan(table.state.round, table.state.second))
        second.resolve(table, act, checks.means_of(table.state, act))

    def worth(self, state: State, act: Act) -> float:
        return tactics.worth(state, act)

    def in_peril(self, state: State, who: str) -> str:
        return "is being strangled" if state.holds_of(StrangleChanged, target=who) else ""

    def lasting(self, state: State, who: str) -> tuple[Sheet, tuple[str, ...]]:
        fighter = state.fighters[who]
        return fighter.sheet, tuple(name for name in (ONE_EYED, BLIND) if health.has_for_good(fighter, name))

    def reference(self, rules: Rules) -> Iterable[Topic]:
        return reference.topics()


SYSTEM = SwordAndAxe()
