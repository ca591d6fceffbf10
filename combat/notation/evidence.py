"""The lines of claimed seats and joint dice. A device writes `claim` and `cut` by itself."""

from collections.abc import Callable

from combat.notation.commands import Command, for_each
from combat.notation.fighters import read_fighters
from combat.notation.words import Words
from events import inputs
from projections.state.fight import AnyState


def read_claim(words: Words, _: AnyState) -> inputs.Claim:
    claim = inputs.Claim(words.next("the device's key").text, words.next("the head of its chain").text)
    words.finish("A device claims its seat by itself: open the seat's link, or give it to `scuffle play`.")
    return claim


def read_cut(words: Words, _: AnyState) -> inputs.Cut:
    cut = inputs.Cut(words.next("the link").text)
    words.finish("A device gives its cuts by itself.")
    return cut


def with_reason(kind: type[inputs.Unclaim | inputs.Excuse]) -> Callable[[Words, AnyState], Command]:
    def read(words: Words, state: AnyState) -> Command:
        def then(fighters: tuple[str, ...]) -> Command:
            why = words.quoted()
            words.finish(f'Write: {kind.kind} FIGHTER "why"')
            return for_each(fighters, lambda who: kind(who, why))

        return read_fighters(words, state, then)

    return read
