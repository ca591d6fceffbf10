"""Every line but the body of an action."""

from collections.abc import Callable
from typing import get_args

from combat.names import COMMANDS, slug
from combat.notation.acts import read_act, read_fighter, read_fighters
from combat.notation.words import Words
from combat.reading import key_of
from combat.referee.answers import open_question
from combat.rules.system import system_named
from combat.rules.verbs import unknown
from events import inputs, limits
from events.common import ChoiceAsked, RollAsked
from events.errors import Refused
from events.immutable import evolve, frozen
from events.inputs import GM, Input, RulingKind
from projections.state.fight import AnyState


@frozen
class Several:
    """The same input for more than one fighter."""

    requests: tuple[Input, ...]


@frozen
class Again:
    who: tuple[str, ...] = ()


@frozen
class Amend:
    """With no entry, it takes up the last amendment where that stopped."""

    entry: int | None = None
    line: str = ""
    why: str = ""


@frozen
class Enlist:
    """A `join` whose fighter is yet to be read: from an inline `table`, `like` another, or by `name` from a `file`."""

    table: str = ""
    like: str = ""
    name: str = ""
    file: str = ""


Command = Input | Several | Again | Amend | Enlist


def parse(line: str, state: AnyState) -> Command:
    words = Words(line)
    first = words.peek()
    if first is None:
        raise Refused("unreadable", "The line is empty")
    if first.slug in state.names or list(words.matches(state.names)):
        try:
            return read_fighters(words, state, lambda actors: _for_fighters(words, state, actors))
        except Refused:
            words.position = 0
            if first.slug not in COMMANDS and not words.at_number():
                raise
    if words.at_number():
        return _roll(words, state)
    if words.take(GM) and (answer := words.take("roll", "choose")):
        return _ANSWERS[answer](words, state, GM)
    words.position = 0
    if command := words.take(*COMMANDS):
        return _COMMANDS[command](words, state)
    if first.slug in system_named(state.system).verbs(state.rules):
        raise Refused("unreadable", f"Begin with who does it, as in: {next(iter(state.names))} {line.strip():.60}")
    raise unknown("fighter or command", first.slug or first.text, [*state.fighters, *COMMANDS])


def _for_fighters(words: Words, state: AnyState, actors: tuple[str, ...]) -> Command:
    if len(actors) == 1 and (answer := words.take("roll", "choose")):
        return _ANSWERS[answer](words, state, actors[0])
    if words.take("again"):
        words.finish()
        return Again(actors)
    act = read_act(words, state, system_named(state.system).verbs(state.rules), actors[0])
    return act if len(actors) == 1 else Several(tuple(evolve(act, actor=actor) for actor in actors))


def _for_each(fighters: tuple[str, ...], make: Callable[[str], Input]) -> Command:
    return make(fighters[0]) if len(fighters) == 1 else Several(tuple(map(make, fighters)))


def _roll(words: Words, state: AnyState, who: str | None = None) -> inputs.Roll:
    def at_faces(_: Words) -> bool:
        word = words.peek()
        return words.at_number() or (word is not None and word.slug == "auto")

    purpose = "" if at_faces(words) else slug(words.phrase(until=at_faces))
    question = open_question(state)
    percentile = isinstance(question, RollAsked) and question.dice.endswith("d100")
    numbers: list[int] = []
    if not words.take("auto"):
        while not numbers or words:
            hundred = percentile and words.take("00")
            numbers.append(100 if hundred else words.number("the number rolled, or `auto`,"))
            words.take(",", "+")
    words.finish()
    limits.DICE.enforce(len(numbers))
    return inputs.Roll(who or question.who, purpose or question.purpose, tuple(numbers))


def _choose(words: Words, state: AnyState, who: str | None = None) -> inputs.Choose:
    text = words.rest()
    if not text:
        raise Refused("unreadable", "Name the option after `choose`")
    question = open_question(state)
    options = {slug(each): each for each in question.options} if isinstance(question, ChoiceAsked) else {}
    word = text if text.startswith(("-", "−")) else slug(text)
    option = options.get(word) or options.get(word.removeprefix(f"{question.purpose}-"), word)
    return inputs.Choose(who or question.who, question.purpose, option)


def _go(words: Words, _: AnyState) -> inputs.Go:
    go = inputs.Go(round=True) if words.take("round") else inputs.Go(words.number("a count or `round`") if words else 1)
    words.finish()
    return go


def _undo(words: Words, _: AnyState) -> inputs.Undo:
    if words.at_number():
        raise Refused("ambiguous", "Write `undo to N` to go back to entry N, or `undo` once for each step")
    undo = inputs.Undo(words.number("an entry's number") if words.take("to") else None, words.quoted())
    words.finish('Write: undo [to N] ["why"]')
    return undo


def _amend(words: Words, _: AnyState) -> Amend:
    if words.take("on"):
        words.finish()
        return Amend()
    entry = words.number("an entry's number")
    amend = Amend(entry, words.quoted() or words.rest(), words.quoted())
    words.finish('Write: amend N "LINE" ["why"]')
    return amend


def _text(make: Callable[[str], Input]) -> Callable[[Words, AnyState], Input]:
    def read(words: Words, _: AnyState) -> Input:
        text = words.rest()
        if not text.strip():
            raise Refused("unreadable", "It needs some text, in quotes")
        return make(text)

    return read


def _alone(request: Input) -> Callable[[Words, AnyState], Input]:
    def read(words: Words, _: AnyState) -> Input:
        words.finish(f"`{request.kind}` stands alone.")
        return request

    return read


def _rule(words: Words, state: AnyState) -> inputs.Rule:
    def finished(ruling: inputs.Rule) -> inputs.Rule:
        why = words.quoted()
        words.finish("Put the reason in quotes.")
        return evolve(ruling, why=why)

    def after_fighter(who: str) -> inputs.Rule:
        match words.take(*get_args(RulingKind)):
            case "health" | "next" as ruling:
                return finished(inputs.Rule(who, ruling, number=words.number("a number")))
            case "add" | "remove" as ruling:
                condition = slug(words.phrase(until=Words.at_number))
                length = words.number("a length") if ruling == "add" and words.at_number() else None
                return finished(inputs.Rule(who, ruling, condition, length))
            case "release":
                return read_fighter(words, state, lambda target: finished(inputs.Rule(who, "release", target)))
            case "set":
                path = ".".join(map(key_of, words.next("a field").text.split(".")))
                words.take("=", "to")
                return finished(inputs.Rule(who, "set", path, value=words.next("its value").text))
        raise unknown("ruling", words.next("a ruling").slug, list(get_args(RulingKind)))

    return read_fighter(words, state, after_fighter)


def _join(words: Words, state: AnyState) -> Enlist:
    def like(who: str) -> Enlist:
        name = words.rest() if words.take("as") else ""
        words.finish("Write: join like FIGHTER [as NAME]")
        return Enlist(like=who, name=name)

    if words.take("like"):
        return read_fighter(words, state, like)
    text = words.phrase(until=lambda _: (word := words.peek()) is not None and word.slug == "from")
    if text.startswith("{") and not words:
        return Enlist(table=text)
    if words.take("from") and words:
        return Enlist(name=text, file=words.rest())
    raise Refused("unreadable", 'Write: join {name = "Cy", side = "watch"}, join like orc, or join cy from party.toml')


def _leave(words: Words, state: AnyState) -> Command:
    def then(fighters: tuple[str, ...]) -> Command:
        words.finish()
        return _for_each(fighters, inputs.Leave)

    return read_fighters(words, state, then)


def _auto(words: Words, state: AnyState) -> Command:
    def then(fighters: tuple[str, ...]) -> Command:
        on = words.take("on", "off") != "off"
        words.finish("Write: auto FIGHTER [off]")
        return _for_each(fighters, lambda who: inputs.Automate(who, on))

    return read_fighters(words, state, then)


def _again(words: Words, state: AnyState) -> Again:
    def then(fighters: tuple[str, ...]) -> Again:
        words.finish()
        return Again(fighters)

    return read_fighters(words, state, then) if words else Again()


_ANSWERS: dict[str, Callable[[Words, AnyState, str], Input]] = {"roll": _roll, "choose": _choose}
_COMMANDS: dict[str, Callable[[Words, AnyState], Command]] = {
    "go": _go,
    "roll": _roll,
    "choose": _choose,
    "undo": _undo,
    "redo": _alone(inputs.Redo()),
    "amend": _amend,
    "note": _text(inputs.Note),
    "end": _alone(inputs.End()),
    "stir": _text(inputs.Stir),
    "reveal": _alone(inputs.Reveal()),
    "rule": _rule,
    "join": _join,
    "leave": _leave,
    "again": _again,
    "auto": _auto,
}
