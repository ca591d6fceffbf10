"""What signatures, witnesses and joint dice add to a verdict, for an arbiter who has never met them."""

from collections.abc import Iterable, Iterator

from combat.audit.checks.witnesses import Testimony
from combat.audit.conduct.assurance import Claim, was_claimed
from combat.audit.findings import Findings
from combat.audit.reporting.lines import MOST_LINES, Line, entries_of, runs
from projections.phrasing import counted, listed


def is_bare(found: Findings) -> bool:
    """Whether nothing but the host speaks for the log."""
    return not found.assurance.inputs.signed and found.witnessed_to is None


def footing(found: Findings) -> Iterator[str]:
    """For the headline of a log that has passed."""
    if is_bare(found):
        yield "No signature, receipt or witness ties it to the fight that was played."
        return
    signed, unsigned = found.assurance.inputs.signed, found.assurance.inputs.unsigned
    if not signed:
        yield "No input is signed, so only the host says who gave each."
    else:
        yield f"The players signed {f'{signed} of their {signed + unsigned}' if unsigned else 'all their'} inputs."
    vouched = {claim.seat for claim in found.claims if _is_vouched_for(found, claim)}
    if whom := _whom(found, [claim.seat for claim in found.claims if claim.seat not in vouched]):
        yield f"No witness shows that it was a player, and not the host, who signed as {whom}."
    if (upto := found.witnessed_to) is None:
        yield "With no witness or receipt, the host could have cut it short."
    elif upto < found.played_to:
        yield f"What they kept confirms it only up to entry {upto}."
    else:
        yield "What they kept confirms it to the end."
    yield from _dice(found)


def _dice(found: Findings) -> Iterator[str]:
    dice = found.assurance.dice
    kinds = {
        "joint, so that nobody alone could foresee {them}": dice.joint,
        "stirred, so that the host could foresee {them} but not pick the key": dice.stirred,
        "from the host's key alone, which he could have picked": dice.host,
        "typed in": dice.typed,
    }
    parts = [
        f"{counted(count, 'roll was', 'rolls were')} {text.format(them='it' if count == 1 else 'them')}"
        for text, count in kinds.items()
        if count
    ]
    if parts:
        yield f"{'; '.join(parts)}."


def cautions(found: Findings) -> Iterator[str]:
    """What the host may do within the rules, and a player may well dispute."""
    if acts := found.acts("overruled"):
        yield f"The game master overruled {_whom(found, [act.who for act in acts])}, in {entries_of(acts)}."
    overruling = {n for act in acts for n in act.entries}
    given = [
        (n, act.who)
        for act in (*found.acts("for-player"), *found.acts("bot"))
        for n in act.entries
        if n not in overruling and was_claimed(found.claims, act.who or "", n)
    ]
    if given:
        whom, where = _whom(found, [who for _, who in given]), runs(sorted({n for n, _ in given}))
        yield f"The game master acted for {whom}, unsigned, in {where}."
    if acts := found.acts("unclaim"):
        yield f"The game master ended the claim of {_whom(found, [act.who for act in acts])}, in {entries_of(acts)}."
    if whom := _whom(found, _second_devices(found)):
        yield f"More than one device claimed {whom}: ask that player which keys were really hers."
    if acts := found.acts("excuse"):
        yield f"The game master excused {_whom(found, [act.who for act in acts])} from a cut, in {entries_of(acts)}."
    last_stirred = max((key.first for key in found.keys if key.stir_signed), default=0)
    changes = [n for act in found.acts("key") for n in act.entries if n <= last_stirred]
    if changes and found.assurance.dice.stirred:
        yield f"The game master dropped a key whose dice he could foresee, in {runs(changes)}, so he had a choice."
    if found.assurance.dice.joint and (acts := found.acts("undo")):
        yield f"The game master took back play whose dice he had seen, in {entries_of(acts)}."
    if acts := found.acts("open-cut"):
        yield f"The game master undid an input while a cut was open, in {entries_of(acts)}."
    if unlogged := [each.seat for each in found.testimony if each.unlogged]:
        yield f"The device of {_whom(found, unlogged)} says that it sent a cut which was never logged."
    for each in [each for each in found.testimony if each.standing == "set-aside"][:3]:
        yield f"The witness of {_whom(found, [each.seat])} is set aside: {each.reason}."


def the_signatures(found: Findings) -> Iterator[Line]:
    for claim in found.claims[:MOST_LINES]:
        until = f", until entry {claim.ended_in}" if claim.ended_in else ""
        vouched = _is_vouched_for(found, claim)
        whose = "A witness says that it is that player's." if vouched else "No witness says whose key that is."
        whose += f" It gave {counted(claim.cuts, 'cut')}." * bool(found.assurance.dice.joint)
        yield Line(
            f"Key {claim.key[:16]} claimed {_whom(found, [claim.seat])} in entry {claim.entry}{until}. {whose}",
            claim.entry,
        )
    if len(found.claims) > MOST_LINES:
        yield Line(f"There are {counted(len(found.claims) - MOST_LINES, 'more claim')}. The JSON report has all.")
    for each in found.testimony:
        yield Line(f"The witness of {_whom(found, [each.seat])} {_standing(each)}.")
        if each.unlogged:
            yield Line(
                f"Its cut for {runs(each.unlogged)} was never logged. It may have been lost on the way.",
                each.unlogged[0],
            )


def _is_vouched_for(found: Findings, claim: Claim) -> bool:
    return any(each.key == claim.key and each.standing != "set-aside" for each in found.testimony)


def _standing(testimony: Testimony) -> str:
    return {
        "matches": f"matches the log, up to entry {testimony.entry}",
        "contradicts": "contradicts the log",
        "unchecked": f"cannot be checked to its end: {testimony.reason}",
        "set-aside": f"is set aside: {testimony.reason}",
    }[testimony.standing]


def _second_devices(found: Findings) -> list[str]:
    keys: dict[str, set[str]] = {}
    forked_in = max((fork.entry for fork in found.forks), default=0)  # a fork's seats are all claimed anew
    for claim in (each for each in found.claims if each.entry > forked_in):
        for who in claim.seat.split(","):
            keys.setdefault(who, set()).add(claim.key)
    return [who for who, each in keys.items() if len(each) > 1]


def _whom(found: Findings, seats: Iterable[str | None]) -> str:
    return listed(dict.fromkeys(found.names.get(who, who) for seat in seats for who in (seat or "").split(",")))
