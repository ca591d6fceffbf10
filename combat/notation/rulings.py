"""The game master's rulings."""

from typing import get_args

from combat.names import slug
from combat.notation.fighters import read_fighter
from combat.notation.words import Words
from combat.reading import key_of
from combat.rules.verbs import unknown
from events.immutable import evolve
from events.inputs import Rule, RulingKind
from projections.state.fight import AnyState


def read_rule(words: Words, state: AnyState) -> Rule:
    def finished(ruling: Rule) -> Rule:
        why = words.quoted()
        words.finish("Put the reason in quotes.")
        return evolve(ruling, why=why)

    def after_fighter(who: str) -> Rule:
        match words.take(*get_args(RulingKind)):
            case "health" | "next" as ruling:
                return finished(Rule(who, ruling, number=words.number("a number")))
            case "add" | "remove" as ruling:
                condition = slug(words.phrase(until=Words.at_number))
                length = words.number("a length") if ruling == "add" and words.at_number() else None
                return finished(Rule(who, ruling, condition, length))
            case "release":
                return read_fighter(words, state, lambda target: finished(Rule(who, "release", target)))
            case "set":
                path = ".".join(map(key_of, words.next("a field").text.split(".")))
                words.take("=", "to")
                return finished(Rule(who, "set", path, value=words.phrase() if words else words.next("its value").text))
        raise unknown("ruling", words.next("a ruling").slug, list(get_args(RulingKind)))

    return read_fighter(words, state, after_fighter)
