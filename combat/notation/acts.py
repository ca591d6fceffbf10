"""ACTOR VERB [TARGET] [at PLACE] [with WHAT] [mod ±N "why"]"""

from collections.abc import Callable, Mapping
from typing import TypeVar

from combat.notation.words import Words
from combat.rules.verbs import Verb
from events.errors import Refused
from events.immutable import evolve
from events.inputs import Act
from projections.state.fight import AnyState

T = TypeVar("T")

_CLAUSES = ("at", "with", "mod")


def read_fighter(words: Words, state: AnyState, then: Callable[[str], T]) -> T:
    """Those who have left are still known, so that the refusal can say so."""
    return words.one_of("fighter", state.names, then, offered=state.fighters)


def read_fighters(words: Words, state: AnyState, then: Callable[[tuple[str, ...]], T]) -> T:
    """One fighter, or several with commas between."""
    before = []
    while (listed := words.before_comma(state.names)) is not None:
        before.append(listed)

    def after(last: str) -> T:
        fighters = (*before, last)
        if len(set(fighters)) < len(fighters):
            raise Refused("unreadable", f"{max(fighters, key=fighters.count)} is named twice")
        return then(fighters)

    return read_fighter(words, state, after)


def read_act(words: Words, state: AnyState, verbs: Mapping[str, Verb], actor: str) -> Act:
    spellings = {alias: name for name, verb in verbs.items() for alias in verb.aliases}

    def after_verb(spelling: str) -> Act:
        name = spelling if spelling in verbs else spellings[spelling]
        act, verb = Act(actor, name), verbs[name]
        if verb.target == "none" and verb.with_ and words.left == 1 and not _at_clause(words, verb):
            return evolve(act, with_=words.rest())  # as in `drop shield`
        if verb.target == "none" or not words or _at_clause(words, verb, state):
            return _read_clauses(words, state, verb, act)
        words.take("of", "from", "on")
        return read_fighter(words, state, lambda target: _read_clauses(words, state, verb, evolve(act, target=target)))

    return words.one_of("action", {*verbs, *spellings}, after_verb, offered=verbs)


def _at_clause(words: Words, verb: Verb, state: AnyState | None = None) -> bool:
    """Whether a keyword comes next. With `state`, a fighter's name that begins with one wins over it."""
    word = words.peek()
    if word is None or word.quoted or (word.slug not in _CLAUSES and word.slug not in verb.extras):
        return False
    return state is None or not list(words.matches(state.names))


def _read_clauses(words: Words, state: AnyState, verb: Verb, act: Act) -> Act:
    while keyword := words.take(*_CLAUSES, *verb.extras):
        if {"at": act.at, "with": act.with_, "mod": act.mod or act.why}.get(keyword):
            raise Refused("ambiguous", f"`{keyword}` is given twice")
        if keyword == "mod":
            act = evolve(act, mod=words.number("the modifier"), why=words.quoted())
        elif keyword in _CLAUSES:
            text = words.phrase(until=lambda _: _at_clause(words, verb))
            if not text.strip():
                raise Refused("unreadable", f"Nothing follows `{keyword}`")
            act = evolve(act, at=text) if keyword == "at" else evolve(act, with_=text)
        else:
            act = evolve(act, extras=(*act.extras, (keyword, _read_extra(words, state, verb.extras[keyword]))))
    words.finish(f"Write: {act.actor} {verb.usage(act.verb)}")
    return act


def _read_extra(words: Words, state: AnyState, kind: str) -> str:
    if kind == "flag":
        return ""
    if kind == "word":
        return words.next("a number").text
    found = [(who, words.position) for who in words.matches(state.names)]
    if not found:
        return read_fighter(words, state, str)
    who, words.position = found[-1]
    return who
