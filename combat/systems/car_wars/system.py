"""Car Wars, as the referee sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from combat.reading import Reader
from combat.rules.system import System, Topic
from combat.rules.table import Table
from combat.rules.verbs import Verb
from combat.systems.car_wars import health, plots, reference, sheets, skills, tactics, turn
from combat.systems.car_wars.weapons import BODY, WEAPONS, to_hand
from events.common import ChoiceAsked, Ruled
from events.inputs import Act
from events.systems.car_wars.sheet import Rules, Sheet
from projections.systems.car_wars.projection import PROJECTION
from projections.systems.car_wars.state import Fighter, State


class CarWars(System[State]):
    name = "car-wars"
    title = "Car Wars"
    credit = "Unarmed Combat School, a fan's rules for Car Wars by Steve Jackson Games"
    revision = 1
    sealed = True
    projection = PROJECTION
    outcomes = ("blocked",)

    def read_sheet(self, raw: object, rules: Rules, reader: Reader) -> Sheet:
        return sheets.read_sheet(raw, reader)

    def max_health(self, sheet: Sheet) -> int:
        return sheet.vehicle.body if sheet.vehicle else sheet.dp

    def conditions(self, rules: Rules) -> Sequence[str]:
        return health.CONDITIONS

    def verbs(self, rules: Rules) -> Mapping[str, Verb]:
        return plots.VERBS

    def complete(self, state: State, act: Act) -> Act:
        return plots.complete(act)

    def check(self, state: State, act: Act) -> None:
        plots.check(state, act)

    def candidates(self, state: State, who: str) -> Iterable[Act]:
        return plots.candidates(state, who)

    def act(self, table: Table[State], act: Act) -> None:
        plots.plot(table, act)

    def go(self, table: Table[State]) -> None:
        turn.play(table)

    def acting(self, state: State) -> tuple[str, ...]:
        return tuple([who for who, fighter in state.fighters.items() if plots.can_act(fighter)])

    def has_plotted(self, state: State, who: str) -> bool:
        return plots.has_plotted(state, who)

    def standing(self, state: State) -> Iterator[str]:
        for each in state.fighters.values():
            if not each.out and (not each.sheet.vehicle or any(_can_wreck(foe, each) for foe in state.others(each.id))):
                yield each.side

    def reconcile(self, table: Table[State]) -> None:
        for ruling in [each for each in table.events if isinstance(each, Ruled) and each.ruling == "set"]:
            health.refit(table, ruling)
        if table.state.over:  # the ruling may have brought someone back to life
            skills.improve(table)

    def on_end(self, table: Table[State]) -> None:
        skills.improve(table)

    def set_health(self, table: Table[State], who: str, health_now: int, /) -> None:
        health.set_health(table, who, health_now)

    def afflict(self, table: Table[State], who: str, condition: str, remaining: int | None) -> None:
        health.afflict(table, who, condition, remaining)

    def cure(self, table: Table[State], who: str, condition: str) -> None:
        health.cure(table, who, condition)

    def trial(self, table: Table[State], act: Act) -> None:
        turn.trial(table, act)

    def harm(self, before: State, after: State, who: str) -> int:
        was, now = before.fighters[who], after.fighters[who]
        return (was.health - now.health) + (was.armour - now.armour) + (was.tyres - now.tyres)

    def worth(self, state: State, act: Act) -> float:
        return tactics.worth(state, act)

    def advise(self, state: State, asked: ChoiceAsked) -> str:
        return tactics.advise(state, asked)

    def reference(self, rules: Rules) -> Iterable[Topic]:
        return reference.topics()


def _can_wreck(foe: Fighter, vehicle: Fighter) -> bool:
    """A power tool counts whether it is in hand or carried."""
    armed = any(WEAPONS[each].harms(BODY) for each in to_hand(foe.sheet))
    return armed and foe.side != vehicle.side and plots.can_act(foe)


SYSTEM = CarWars()
