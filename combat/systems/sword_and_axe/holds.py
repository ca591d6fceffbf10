"""Grapples, and what can be done in them (H3.2, H3.3, H3.5)."""

from combat.lifecycles.grapple import GRAPPLE
from combat.lifecycles.strangle import STRANGLE
from combat.rules.effects import DEAD, PRONE
from combat.rules.table import Table
from combat.systems.sword_and_axe import health
from combat.systems.sword_and_axe.blows import land
from combat.systems.sword_and_axe.locations import aim, place_name
from combat.systems.sword_and_axe.means import Means, named_grips
from combat.systems.sword_and_axe.result import attack_roll
from events.inputs import Act
from events.systems.sword_and_axe.events import GrappleChanged, HitWasted, StrangleChanged
from events.systems.sword_and_axe.sheet import Hand
from projections.systems.sword_and_axe import limbs
from projections.systems.sword_and_axe.state import State, round_and_second

THROW_SUCCEEDS_AT = 25
STRANGLE_SUCCEEDS_AT = 0
RESULT_PER_SECOND = 5


def grapple(table: Table[State], act: Act, means: Means) -> None:
    """H3.2.1: one hand holds the head or a limb, and the body takes both."""
    foe = table.state.fighters[act.target or ""].sheet
    hit = land(table, act, means, aim(foe, act.at), lambda point: place_name(foe, point))
    if hit is None:
        return
    place, holder = place_name(foe, hit.point), table.state.fighters[act.actor]
    hand: Hand = "both" if place in ("chest", "abdomen") else means.side or holder.sheet.handed
    if hand == "both" and any(limbs.hand_busy(table.state, holder, side) for side in limbs.SIDES):
        table.emit(HitWasted(act.actor, act.verb, f"a grip on the {place} takes two free hands (H3.2.1)"))
        return
    grip = GrappleChanged(
        holder=act.actor, target=hit.foe, hand=hand, location=hit.point.location, place=place, result=hit.result
    )
    GRAPPLE.fire(table, grip, "grip")


def tighten(table: Table[State], act: Act, means: Means) -> None:
    """H3.2.2: a further Grapple keeps the lower Result."""
    grip = _grip(means)
    roll = attack_roll(table, act, means, reads=lambda result: result < grip.result)
    if roll.success and roll.result < grip.result:
        GRAPPLE.fire(table, grip, "tighten", result=roll.result)
    elif roll.success:
        table.emit(HitWasted(act.actor, act.verb, "the grip is already as strong as that (H3.2.2)"))


def break_free(table: Table[State], act: Act, means: Means) -> None:
    """H3.2.2: it breaks each of the holder's grips whose Result is higher."""
    held = limbs.grips(table.state, act.target, act.actor)

    def broken_by(result: int) -> tuple[GrappleChanged, ...]:
        return tuple(grip for grip in held if result < grip.result)

    weakest = max(grip.result for grip in held)
    roll = attack_roll(table, act, means, weakest - 1, verdicts=("breaks a grip", "still held"), reads=broken_by)
    health.end_grips(table, broken_by(roll.result), "break-free")


def let_go(table: Table[State], act: Act) -> None:
    health.end_grips(table, named_grips(table.state, table.state.fighters[act.actor], act))


def throw(table: Table[State], act: Act, means: Means) -> None:
    """H3.3.1: a Result of 25 or less floors a grappled foe."""
    foe = _grip(means).target
    if not attack_roll(table, act, means, THROW_SUCCEEDS_AT, verdicts=("thrown", "not thrown")).success:
        return
    health.afflict(table, foe, PRONE)
    if table.choose(act.actor, "grip", ("keep", "let-go"), prompt="what to do with the grip") == "let-go":
        health.end_grips(table, limbs.grips(table.state, act.actor, foe))


def strangle(table: Table[State], act: Act, means: Means) -> None:
    """H3.5: death comes in Co seconds, counting this one, less one for each full 5 under 0."""
    state, grip = table.state, _grip(means)
    earlier = next(iter(state.holds_of(StrangleChanged, act.actor, grip.target)), None)

    def seconds(result: int) -> int:
        return max(
            state.fighters[grip.target].sheet.co - -result // RESULT_PER_SECOND, state.rules.min_strangle_seconds
        )

    roll = attack_roll(table, act, means, STRANGLE_SUCCEEDS_AT, verdicts=("choking", "not choking"), reads=seconds)
    if not roll.success:
        return
    if earlier and seconds(roll.result) >= state.dies_in(earlier):
        table.emit(HitWasted(act.actor, act.verb, "it would kill no sooner than the Strangle in force (H3.5)"))
        return
    hand = limbs.hands_of(grip)[0]
    death_round, death_second = round_and_second(state.now + seconds(roll.result) - 1)
    if earlier:
        STRANGLE.fire(table, earlier, "hasten", hand=hand, death_round=death_round, death_second=death_second)
    else:
        hold = StrangleChanged(
            holder=act.actor, target=grip.target, hand=hand, death_round=death_round, death_second=death_second
        )
        STRANGLE.fire(table, hold, "strangle")


def asphyxiate(table: Table[State]) -> None:
    """Deaths in one second fall together, so no hold ends until all are dead."""
    due = [each for each in table.state.holds_of(StrangleChanged) if table.state.dies_in(each) <= 1]
    for each in due:
        STRANGLE.fire(table, each, "kill")
        health.afflict(table, each.target, DEAD, why="strangled")
    if due:
        health.reconcile(table)


def _grip(means: Means) -> GrappleChanged:
    assert means.grip is not None, "means_of gives every action through a grip its grip"
    return means.grip
