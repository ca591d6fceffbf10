"""An audit's findings, for an arbiter who is no programmer."""

from collections.abc import Iterator, Sequence

from combat.audit.checks.fault import Fault
from combat.audit.checks.receipts import Witness
from combat.audit.conduct.acts import REPEATED, Discretion, Kind
from combat.audit.findings import Findings, Key, Proof
from combat.audit.reporting import trust
from combat.audit.reporting.lines import MOST_LINES, Line, entries_of, runs, span
from projections.disputes.luck import Luck
from projections.phrasing import counted, listed, some_of

_MOST_NAMES = 10
_MOST_DICE_LINES = 40

_TITLES: dict[Kind, str] = {
    "post": "Posts that differ from the log",
    "page": "Where the export's own text differs from its log",
    "overruled": "Signed inputs that the game master overruled",
    "unclaim": "Claims that the game master ended",
    "excuse": "Players excused from a cut",
    "open-cut": "Undos during an open cut",
    "terms": "The terms of the fight",
    "ruling": "Rulings and other interventions",
    "mod": "Modifiers that the game master gave",
    "undo": "Mendings and undos after dice or plots were seen",
    "for-player": "Inputs that the game master gave for a fighter",
    "plotted-after": "Plots that the game master gave after a player's",
    "passed-over": "Players passed over",
    "bot": "Fighters played by a bot",
    "typed": "Typed dice",
    "rolled-for": "Rolls made for an absent player",
    "key": "Changes of key",
    "clock": "Times out of order",
}

_PROOFS: dict[Proof, str] = {
    "revealed": "is revealed in the log, and every die from it is right",
    "seeded": "comes from a public seed: every die from it is right, but anyone could have known them beforehand",
    "key-file": "is not revealed in the log. Its dice are right by the host's key file, which others do not have",
    "lost": "was given up as lost, so its dice cannot be checked",
    "missing": "is not revealed in the log and is not to hand, so its dice are not checked",
}


def headline(found: Findings) -> str:
    return " ".join(
        [_verdict(found), *_cautions(found), *trust.cautions(found), *([] if found.fault else trust.footing(found))]
    )


def _cautions(found: Findings) -> Iterator[str]:
    """What leaves the verdict alone, and must not be missed."""
    if posts := found.acts("post"):
        yield f"But what was posted in the thread differs from the log, for {entries_of(posts)}. {posts[0].text}"
    if found.acts("page"):
        yield "The export's visible text was edited or damaged, and differs from the log inside it: go by the log."
    if found.witnesses_by("quoted"):
        yield "Some text in the thread that looks like a receipt was not counted as one."


def _verdict(found: Findings) -> str:
    subject = "This fork, a what-if and not the real fight," if found.forks else "This log"
    if found.fault:
        return f"{subject} fails the audit at entry {found.fault.entry}: {found.fault.cause.rstrip('.')}."
    if found.sealed_from == 0:
        return "This log is unconfirmed: this seat can check none of it until the screen is lifted or the fight ends."
    if found.verdict == "unconfirmed":
        doubts = ["some of its dice cannot be checked without their key"] * bool(found.keys_by("lost", "missing"))
        doubts += ["it claims another revision of the rules, and differs from this one"] * bool(found.revision)
        if found.sealed_from is not None and found.witnesses_by("unchecked", "quoted"):
            doubts.append("it stops before a sealed plot, so the receipts after that cannot be checked yet")
        elif any(each.standing == "unchecked" for each in found.testimony):
            doubts.append("it stops before a sealed plot, and a player's witness goes on: ask for the whole log")
        return f"{subject} is unconfirmed: nothing is shown to be wrong, but {', and '.join(doubts)}."
    checked = "its one entry follows" if found.entries == 1 else f"all {found.entries} entries follow"
    dice = ", and Scuffle's dice are those that their key gives" * bool(found.keys)
    leaning = ", going by a key file that the log has not revealed" * bool(found.keys_by("key-file"))
    standing = "is consistent, and rests on the host's word" if trust.is_bare(found) else "is verified"
    return f"{subject} {standing}: {checked} the rules{dice}{leaning}."


def the_fight(found: Findings) -> Iterator[Line]:
    if found.system:
        fighters = some_of(list(found.names.values()), _MOST_NAMES)
        yield Line(f"{found.title or 'A fight'}, under {found.system}, with {fighters}.")
    for fork in found.forks[:MOST_LINES]:
        yield Line(
            f"From entry {fork.entry} it is a fork: a what-if that left its parent at {fork.receipt}.", fork.entry
        )
    if found.sealed_from is not None:
        yield Line(f"This report stops before entry {found.sealed_from}, which is sealed or screened from this seat.")
    if found.torn and found.sound:
        yield Line("The file ends in a half-written line, which is left out.")
    if found.fault and found.sound < found.entries and found.sound:
        yield Line(f"The rest of this report covers only {span(0, found.sound - 1)}, before the first bad one.")


def the_fault(fault: Fault | None) -> Iterator[Line]:
    if fault:
        yield Line(f"Entry {fault.entry}: {fault.cause.rstrip('.')}.", fault.entry)
        if fault.recorded_text:
            yield Line(f"Recorded: {fault.recorded_text}", fault.entry)
            yield Line(f"Should be: {fault.expected_text}", fault.entry)
        if fault.fields and not _is_another_roll(fault):
            yield Line(f"In particular, {'; '.join(fault.fields)}.", fault.entry)


def _is_another_roll(fault: Fault) -> bool:
    """Then the words show the difference, and the fields would only repeat it."""
    logged, right = fault.recorded or {}, fault.expected or {}
    return right.get("type") == "rolled" and logged.get("total") != right["total"]


def the_revision(found: Findings) -> Iterator[Line]:
    if revision := found.revision:
        yield Line(
            f"The log says that it was played under another revision of the rules than this Scuffle's, which is "
            f"{revision.own}. That could explain {runs(revision.entries)}, but so could a forgery."
        )
        for difference in revision.differences:
            yield from the_fault(difference)


def the_receipts(found: Findings) -> Iterator[Line]:
    if not found.witnesses:
        untied = ", so nothing ties this log to the fight that the players saw" * trust.is_bare(found)
        yield Line(f"No receipt was given{untied}.")
    if matching := found.witnesses_by("matches"):
        upto, receipts = matching[-1].entry, counted(len(matching), "receipt")
        yield Line(f"The log matches {receipts}, bearing witness up to entry {upto}.{_uncovered(found, upto)}", upto)
    if wrong := found.witnesses_by("contradicts"):
        yield Line(f"The log does not match {_held(wrong)}.", wrong[0].entry)
    if beyond := found.witnesses_by("beyond-the-end"):
        yield Line(f"The players hold {_held(beyond)}, past the end of this log.")
    if unchecked := found.witnesses_by("unchecked"):
        yield Line(f"The audit stopped before it could check {_held(unchecked)}.")
    if quoted := found.witnesses_by("quoted"):
        yield Line(
            f"Not counted: what looks like {_held(quoted)}, but stands only as somebody's text, such as a note or a "
            "name. If a player was really given it, audit again with it on a line of its own."
        )
    if found.cut_short:
        entries = sorted({int(each.partition(":")[0]) for each in found.cut_short})
        yield Line(f"Left out as cut short: the receipt for {runs(entries)}. Ask for it whole.")


def _uncovered(found: Findings, upto: int) -> str:
    if found.witnesses_by("matches", "contradicts", "beyond-the-end", "unchecked")[-1].standing != "matches":
        return ""
    if upto == found.entries - 1:
        return " That is the whole log."
    if upto >= found.played_to:
        return " After that, the log only reveals its dice key."
    return f" No receipt covers {span(upto + 1, found.entries - 1)}."


def _held(witnesses: Sequence[Witness]) -> str:
    if len(witnesses) == 1:
        return f"the receipt {witnesses[0].receipt}"
    return f"{len(witnesses)} receipts, for {runs(sorted({each.entry for each in witnesses}))}"


def the_keys(found: Findings) -> Iterator[Line]:
    """The doubtful ones first."""
    keys = sorted(found.keys, key=lambda key: key.proof in ("revealed", "seeded"))
    for key in keys[:MOST_LINES]:
        text = f"The key in use for {span(key.first, key.last)} ({key.commitment[:16]}) {_PROOFS[key.proof]}."
        yield Line(f"{text} {_stirring(found, key)}".strip(), key.first)
    if rest := keys[MOST_LINES:]:
        stirred = sum(key.stirred_by is not None for key in rest)
        yield Line(f"There are {counted(len(rest), 'more key')}, {stirred} of them stirred. The JSON report has all.")


def _stirring(found: Findings, key: Key) -> str:
    if key.stirred_by is None:
        return "" if key.proof == "seeded" else "Nobody stirred it."
    stirrers = listed(found.names.get(who, who) for who in key.stirred_by.split(","))
    signed = ", with a signed stir before its first die" if key.stir_signed else ". That stir is not signed"
    return f"{stirrers} stirred it last, in entry {key.stirred_in}{signed}."


def the_discretion(found: Findings) -> Iterator[tuple[str, list[Line]]]:
    for kind, title in _TITLES.items():
        acts = found.acts(kind)
        lines = [_act_line(act) for act in acts[:MOST_LINES]]
        if rest := acts[MOST_LINES:]:
            lines.append(Line(f"And {len(rest)} more, in {entries_of(rest)}. The JSON report has all."))
        yield title if kind in ("post", "page") else f"Discretion: {title[0].lower()}{title[1:]}", lines


def _act_line(act: Discretion) -> Line:
    if act.kind not in REPEATED:
        return Line(f"{runs(act.entries).capitalize()}: {act.text}{' (later undone)' * act.undone}", act.entries[0])
    return Line(f"{act.text.removesuffix('.')}: {runs(act.entries)}.", act.entries[0])


def the_dice(found: Findings) -> Iterator[Line]:
    rows = list(found.dice)
    if len(rows) > _MOST_DICE_LINES:
        rows = [row for row in rows if row.unusual][:_MOST_DICE_LINES]
        yield Line(f"Of {len(found.dice)} sets of dice, these {len(rows)} stand out. The JSON report has all.")
    yield from (Line(_luck_text(found, row)) for row in rows)
    if any(row.unusual for row in rows):
        yield Line("Honest dice fall outside the usual range about one time in twenty, so that alone proves nothing.")


def _luck_text(found: Findings, row: Luck) -> str:
    rolled = f"{row.dice} {'typed ' * row.typed}d{row.sides} {'came to' if row.dice == 1 else 'averaged'}"
    chance = f"chance gives {row.expected:g}"
    if row.low > 1:  # with too few dice, any result is usual
        chance += f", and usually {round(row.low, 1):g} to {round(row.high, 1):g}"
    unusual = f" That is unusually {'low' if row.average < row.expected else 'high'}." * row.unusual
    return f"{found.names.get(row.who, row.who)}, {row.purpose}: {rolled} {round(row.average, 1):g}; {chance}.{unusual}"
