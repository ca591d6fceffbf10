from collections.abc import Iterator

from events.systems.pillow_fight.events import BoutEnded
from events.systems.pillow_fight.sheet import Rules, Sheet
from projections.systems.pillow_fight.projection import PROJECTION, State

from combat.dice.formulas import D6
from combat.rules import effects
from combat.rules.system import Actions, Rulings, Sheets, System, Tactics, Topic, Trials, Turns
from combat.rules.table import Table, terms
from combat.rules.verbs import Verb
from events.common import ConditionGained, Plotted, Term
from events.errors import illegal
from events.inputs import Act, aimed

GIGGLING, ASLEEP = "giggling", "asleep"
CONDITIONS = {GIGGLING: "He cannot swing", ASLEEP: "Out, at 0 health"}
VERBS = {"swing": Verb(about="Swing a pillow", target="required", mod=True), "wait": Verb(about="Do nothing")}


def check(state: State, act: Act) -> None:
    if act.verb == "swing" and GIGGLING in state.fighters[act.actor].conditions:
        raise illegal(f"{state.name(act.actor)} is giggling, and cannot swing")


def candidates(state: State, who: str) -> Iterator[Act]:
    yield from (Act(who, "swing", foe.id) for foe in effects.foes_of(state, who))
    yield Act(who, "wait")


def go(table: Table[State]) -> None:
    for (act,) in effects.show_plots(table).values():
        resolve(table, act)
    for who in table.state.fighters:
        effects.run_timers(table, who)
    table.emit(BoutEnded(table.state.round + 1))


def resolve(table: Table[State], act: Act) -> None:
    state = table.state
    if act.target not in state.fighters or state.fighters[act.actor].out:
        return
    foe, aim = state.fighters[aimed(act).target], terms(Term("aim", state.fighters[act.actor].sheet.aim))
    needs = state.rules.hits_on
    swing = table.check(
        act.actor, "attack", D6, "at-least", needs, deed="swings at", rule="", modifiers=aim, target=foe.id, mod=act.mod
    )
    if swing.success:
        set_health(table, foe.id, foe.health - 1)


def set_health(table: Table[State], who: str, health: int) -> None:
    effects.change_health(table, who, health)
    if health > 0:
        effects.lose(table, who, ASLEEP)
    else:
        afflict(table, who, ASLEEP, None)


def afflict(table: Table[State], who: str, name: str, remaining: int | None) -> None:
    effects.gain(table, ConditionGained(who, name, remaining, out=name == ASLEEP))


SYSTEM = System[State, Sheet, Rules](
    name="pillow-fight",
    title="Pillow Fight",
    credit="The smallest game that Scuffle can referee",
    revision=1,
    projection=PROJECTION,
    sheets=Sheets(
        read_rules=lambda raw, reader: reader.record(Rules, raw),
        read_sheet=lambda raw, _, reader: reader.record(Sheet, raw),
        max_health=lambda sheet: sheet.puff,
    ),
    actions=Actions(
        verbs=lambda _: VERBS,
        check=check,
        candidates=candidates,
        act=lambda table, act: table.emit(Plotted(act.actor, (act,))),
    ),
    turns=Turns(go=go, acting=lambda state: tuple(who for who, each in state.fighters.items() if not each.out)),
    rulings=Rulings(conditions=lambda _: tuple(CONDITIONS), set_health=set_health, afflict=afflict),
    odds=Trials(trial=resolve),
    tactics=Tactics(worth=lambda _, act: act.verb == "swing"),
    reference=lambda _: [Topic("conditions", "Conditions", ("Condition", "Effect"), tuple(CONDITIONS.items()))],
)
