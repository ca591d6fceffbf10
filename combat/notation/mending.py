"""The lines that mend a mistake."""

from combat.notation.commands import Amend
from combat.notation.words import Words
from events.errors import Refused
from events.inputs import Mod, Restore, Undo
from projections.state.fight import AnyState


def read_undo(words: Words, _: AnyState) -> Undo:
    if words.at_number() or (words.tag() and words.tag_is_last()):
        raise Refused("ambiguous", "Write `undo to N` to go back to entry N, or `undo` once for each step")
    undo = Undo(words.entry() if words.take("to") else None, words.quoted())
    words.finish('Write: undo [to N] ["why"]')
    return undo


def read_amend(words: Words, _: AnyState) -> Amend:
    hint = 'Write: amend N "LINE" ["why"], amend N nothing, amend on or amend off'
    if word := words.take("on", "off"):
        words.finish(hint)
        return Amend(how="on" if word == "on" else "off")
    entry, start = words.entry(), words.position
    if words.take("nothing"):
        why = words.quoted()
        if not words:
            return Amend(entry, "", why, "drop")
    words.position = start  # a fighter may be called Nothing
    line, why = _line_and_reason(words, hint)
    return Amend(entry, "", why, "drop") if line.strip().lower() == "nothing" else Amend(entry, line, why, "replace")


def read_insert(words: Words, _: AnyState) -> Amend:
    words.take("before")
    return Amend(words.entry(), *_line_and_reason(words, 'Write: insert N "LINE" ["why"]'), "insert")


def _line_and_reason(words: Words, hint: str) -> tuple[str, str]:
    line, why = words.quoted() or words.rest(), words.quoted()
    words.finish(hint)
    if not line.strip():
        raise Refused("unreadable", f"The line is missing. {hint}")
    return line, why


def read_restore(words: Words, _: AnyState) -> Restore:
    words.take("to")
    restore = Restore(words.entry(), words.quoted())
    words.finish('Write: restore N ["why"]')
    return restore


def read_mod(words: Words, _: AnyState) -> Mod:
    mod = Mod(words.number("the modifier"), words.quoted())
    words.finish('Write: mod +5 "why"')
    return mod
