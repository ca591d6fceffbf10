"""The lines that mend a mistake."""

from combat.notation.commands import Amend
from combat.notation.words import Words
from events.errors import Refused
from events.inputs import Undo
from projections.state.fight import AnyState


def read_undo(words: Words, _: AnyState) -> Undo:
    if words.at_number() or (words.tag() and words.tag_is_last()):
        raise Refused("ambiguous", "Write `undo to N` to go back to entry N, or `undo` once for each step")
    undo = Undo(words.entry() if words.take("to") else None, words.quoted())
    words.finish('Write: undo [to N] ["why"]')
    return undo


def read_amend(words: Words, _: AnyState) -> Amend:
    if words.take("on"):
        words.finish()
        return Amend()
    amend = Amend(words.entry(), words.quoted() or words.rest(), words.quoted())
    words.finish('Write: amend N "LINE" ["why"]')
    return amend
