"""Carries out a command, which may take several entries."""

from combat.names import slug, twin_name
from combat.notation.parser import Again, Amend, Command, Enlist, Several, parse
from combat.reading import Reader
from combat.referee.legality import require_fighter
from combat.referee.rights import require_right
from events import inputs, limits
from events.errors import Refused
from events.inputs import Input, Recruit
from events.log.codec import plain
from scuffle.scenarios.documents import parse_fighter
from scuffle.scenarios.fighters import Written, recruits_of
from scuffle.scenarios.picking import picked
from scuffle.writing import autoplay
from scuffle.writing.again import again
from scuffle.writing.amendment import amend
from scuffle.writing.draft import Draft


def perform(draft: Draft, command: Command, files: bool) -> None:
    """`files` says whether the line may name a file of this machine."""
    match command:
        case Amend():
            amend(draft, command, lambda line: _requests(draft, parse(line, draft.state), files))
            return
        case Again(who):
            again(draft, who)
        case inputs.Go():
            autoplay.go(draft, command)
        case Input() if not command.undoable:
            draft.give(command)
            return
        case _:
            draft.give_all(_requests(draft, command, files))
    autoplay.respond(draft)


def _requests(draft: Draft, command: Command, files: bool) -> tuple[Input, ...]:
    match command:
        case Several(requests):
            return requests
        case Enlist():
            require_right(draft.record, draft.seat, inputs.Join(Recruit("", {})))
            return (inputs.Join(_recruit(draft, command, files)),)
        case Input() if command.undoable:
            return (command,)
    raise Refused("illegal", "An amendment must be an action, a go, an answer, a ruling, a join or a leave")


def _recruit(draft: Draft, command: Enlist, files: bool) -> Recruit:
    state, reader = draft.state, Reader()
    if command.like:
        return _twin(draft, command)
    if command.file and not files:
        raise Refused("forbidden", "`join … from FILE` works only on the command line; give the fighter as a table")
    if command.file:
        return picked(draft.system, state.rules, command.file, [command.name])[0]
    recruit, *_ = recruits_of(draft.system, state.rules, Written(parse_fighter(command.table)), reader)
    reader.finish("The join")
    return recruit


def _twin(draft: Draft, command: Enlist) -> Recruit:
    """Fresh and unhurt, on the same side."""
    require_fighter(draft.state, command.like)
    model = draft.state.fighters[command.like]
    limits.NAME.enforce(max(len(command.name), len(slug(command.name))))
    name = command.name or twin_name(model.name, draft.state.names)
    return Recruit(name, plain(model.sheet), model.side, "typed" if model.typed else "fair")
