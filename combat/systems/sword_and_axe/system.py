"""Sword and Axe, as the referee sees it."""

from combat.rules.system import Actions, Lasting, Rulings, Sheets, System, Tactics, Trials, Turns
from combat.rules.table import Table
from combat.systems.sword_and_axe import checks, forms, health, reference, second, sheets, tactics
from combat.systems.sword_and_axe.actions import verbs_with
from combat.systems.sword_and_axe.checks import candidates
from combat.systems.sword_and_axe.result import BLIND, ONE_EYED
from events.inputs import Act
from events.systems.sword_and_axe.events import SecondBegan, StrangleChanged
from events.systems.sword_and_axe.sheet import Rules, Sheet
from projections.systems.sword_and_axe import limbs
from projections.systems.sword_and_axe.projection import PROJECTION
from projections.systems.sword_and_axe.state import State


def _on_leave(table: Table[State], who: str) -> None:
    his = [grip for grip in limbs.grips(table.state) if who in (grip.holder, grip.target)]
    health.end_grips(table, his, why=f"{table.state.name(who)} is leaving")


def _trial(table: Table[State], act: Act) -> None:
    table.emit(SecondBegan(table.state.round, table.state.second))
    second.resolve(table, act, checks.means_of(table.state, act))


def _lasting(state: State, who: str) -> Lasting[Sheet]:
    fighter = state.fighters[who]
    return Lasting(fighter.sheet, tuple(name for name in (ONE_EYED, BLIND) if health.has_for_good(fighter, name)))


SYSTEM = System[State, Sheet, Rules](
    name="sword-and-axe",
    title="Sword and Axe",
    credit="Section H of Sword and Axe, P.R. Wild's combat system for Anarea",
    revision=1,
    sealed=True,
    projection=PROJECTION,
    sheets=Sheets(
        read_rules=sheets.read_rules,
        read_sheet=sheets.read_sheet,
        as_written=sheets.as_written,
        derived=forms.derived,
        max_health=lambda sheet: sheet.hp,
        lasting=_lasting,
    ),
    actions=Actions(
        verbs=lambda rules: verbs_with(rules.actions),
        complete=checks.complete,
        check=checks.check,
        candidates=candidates,
        clauses=forms.clauses,
        places=forms.AIMS,
        act=second.plot,
    ),
    turns=Turns(
        go=second.play,
        acting=lambda state: tuple([who for who, fighter in state.fighters.items() if checks.can_act(fighter)]),
    ),
    rulings=Rulings(
        conditions=lambda _: health.CONDITIONS,
        set_health=health.set_health,
        afflict=health.afflict,
        release=lambda table, holder, target: health.end_grips(table, limbs.grips(table.state, holder, target)),
        on_leave=_on_leave,
        reconcile=health.reconcile,
    ),
    odds=Trials(
        trial=_trial,
        outcomes=("shielded", "parried", "disarmed", "grapple", "grapple-broken", "strangle", "strangle-escaped"),
    ),
    tactics=Tactics(
        worth=tactics.worth,
        in_peril=lambda state, who: "is being strangled" if state.holds_of(StrangleChanged, target=who) else "",
    ),
    reference=lambda _: reference.topics(),
)
