"""`amend`: an undo, the corrected input, and then the later inputs again.

Each entry that it gives again names its original in `repeats`, so `amend on` can take up one that had to stop.
"""

from collections.abc import Callable, Iterator

from attrs import define, field

from combat.notation.parser import Amend
from events.common import RollAsked
from events.errors import Refused, illegal
from events.inputs import Choose, Cut, Excuse, Input, Roll, Undo
from events.log.codec import Json, read_input
from projections.disputes.differences import differences
from projections.narration.sentences import question_text
from projections.phrasing import counted, line_of
from projections.state.record import Record
from scuffle.writing.draft import Draft


@define
class _Step:
    """An input of the old branch, and the answers that it was given there."""

    n: int
    request: Input
    answers: dict[int, Roll | Choose] = field(factory=dict)


def amend(draft: Draft, command: Amend, read: Callable[[str], tuple[Input, ...]]) -> None:
    """`read` turns the corrected line into inputs, in the state that the draft then has."""
    if not draft.seat.is_gm:
        raise Refused("forbidden", "Only the game master can amend")
    if command.entry is None:
        _take_up(draft)
        return
    record, n = draft.record, draft.record.require(command.entry)
    if n not in record.history.parents:
        raise illegal(f"Entry {n} is a {record.entry(n)['input']['kind']}, which is never undone and cannot be amended")
    parent, old_head = record.history.parents[n], record.history.head
    branch = record.history.between(old_head, parent)[::-1]
    if branch[:1] != [n]:
        raise illegal(f"Entry {n} has been undone, so there is nothing of it to amend")
    first, *later = _steps(record, branch)
    why = f"amending entry {n}{f', {command.why}' if command.why else ''}"
    draft.give(Undo(parent, why, amends=n), prelude=True)
    draft.give_all(read(command.line), repeats=n)
    _repeat(draft, first, later, old_head)


def _take_up(draft: Draft) -> None:
    record = draft.record
    repeated = {}
    for undo in range(record.last, 0, -1):
        entry = record.entry(undo)
        if entry["input"].get("amends") is not None:
            break
        if "repeats" in entry:
            repeated[undo] = entry["repeats"]
    else:
        raise illegal("There is no amendment to take up")
    old_head, history = record.history.heads[undo - 1], record.history
    done = {repeated[n] for n in history.between(history.head, history.heads[undo]) if n in repeated}
    steps = _steps(record, history.between(old_head, history.heads[undo])[::-1])
    reached = max((index for index, step in enumerate(steps) if step.n in done), default=None)
    if reached is None:
        raise illegal("The last amendment has been undone, so there is none to take up")
    current, *later = steps[reached:]
    current.answers = {n: answer for n, answer in current.answers.items() if n not in done}
    _repeat(draft, current, later, old_head, skipping=True)
    if not draft.lines:
        raise illegal(" ".join(["The amendment can go no further.", *draft.remarks[:1]]))


def _steps(record: Record, branch: list[int]) -> list[_Step]:
    steps: list[_Step] = []
    for n in branch:
        request = read_input(record.entry(n)["input"])
        if steps and isinstance(request, Cut | Excuse):
            continue  # the same dice need no new cut
        if steps and isinstance(request, Roll | Choose):
            steps[-1].answers[n] = request
        else:
            steps.append(_Step(n, request))
    return steps


def _repeat(draft: Draft, current: _Step, later: list[_Step], old_head: int, skipping: bool = False) -> None:
    """Stops at the first input that no longer fits. `skipping` drops the one that it stopped at last time."""
    began = draft.record.last + 1
    _answer(draft, current)
    for index, step in enumerate(later):
        left = counted(len(later) - index, "input")
        if draft.state.question is not None:
            break
        try:
            draft.give(step.request, repeats=step.n)
        except Refused as refusal:
            cause = f"entry {step.n} ({line_of(step.request)}): {refusal}"
            if skipping and draft.record.last < began:
                draft.remarks.append(f"Dropped {cause}")
                continue
            draft.remarks += [
                f"Stopped at {cause}",
                f"{left} not given again; `amend on` drops what is refused and goes on.",
            ]
            break
        _answer(draft, step)
    else:
        index = len(later)
    _report(draft, began, old_head, later[index:])


def _answer(draft: Draft, step: _Step) -> None:
    """Typed dice and choices are matched by fighter and purpose, within the step that they were given for."""
    while (asked := draft.state.question) is not None:
        kind = Roll if isinstance(asked, RollAsked) else Choose
        wanted = (kind, asked.who, asked.purpose)
        n = next((n for n, each in step.answers.items() if (type(each), each.who, each.purpose) == wanted), None)
        if n is None:
            return
        answer = step.answers.pop(n)
        if isinstance(asked, RollAsked) and draft.record.entry(n)["events"][0]["dice"] != asked.dice:
            return
        try:
            draft.give(answer, repeats=n)
        except Refused:
            return


def _report(draft: Draft, began: int, old_head: int, left: list[_Step]) -> None:
    record, state = draft.record, draft.state
    if left and state.question is not None:
        draft.remarks.append(
            f"Stopped for a new answer: {question_text(state, state.question)}. "
            f"After it, `amend on` gives the other {counted(len(left), 'input')} again."
        )
    if changed := list(_changed_entries(record, began)):
        draft.remarks.append(f"Came out differently: {', '.join(changed)}.")
    reached = record.history.parents[left[0].n] if left else old_head
    draft.remarks += list(differences(record.projection, record.state_at(reached), state)) or [
        "The fighters stand as they did."
    ]


def _changed_entries(record: Record, began: int) -> Iterator[str]:
    def gist(entry: Json) -> list[Json]:
        return [
            event for event in entry["events"] if event["type"] not in ("plots-shown", "roll-asked", "choice-asked")
        ]

    for n in range(began, record.last + 1):
        entry = record.entry(n)
        if "repeats" in entry and gist(entry) != gist(record.entry(entry["repeats"])):
            yield f"{entry['repeats']} (now {n})"
