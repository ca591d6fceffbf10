"""The lines that change who is in the fight."""

from combat.notation.commands import Command, Enlist, for_each
from combat.notation.fighters import read_fighter, read_fighters
from combat.notation.words import Words
from events.errors import Refused
from events.inputs import Leave
from projections.state.fight import AnyState


def read_join(words: Words, state: AnyState) -> Enlist:
    def like(who: str) -> Enlist:
        name = words.rest() if words.take("as") else ""
        words.finish("Write: join like FIGHTER [as NAME]")
        return Enlist(like=who, name=name)

    if words.take("like"):
        return read_fighter(words, state, like)
    text = words.phrase(until=lambda _: bool(words.at("from")))
    if text.startswith("{") and not words:
        return Enlist(table=text)
    if words.take("from") and words:
        return Enlist(name=text, file=words.rest())
    raise Refused("unreadable", 'Write: join {name = "Cy", side = "watch"}, join like orc, or join cy from party.toml')


def read_leave(words: Words, state: AnyState) -> Command:
    def then(fighters: tuple[str, ...]) -> Command:
        words.finish()
        return for_each(fighters, Leave)

    return read_fighters(words, state, then)
