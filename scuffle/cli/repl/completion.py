"""Completes only what is legal now, a word at a time."""

from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from combat.referee.legality import legal_actions
from combat.referee.rights import require_right
from combat.rules.system import system_named
from events import inputs
from events.common import ChoiceAsked
from events.errors import Refused
from projections.phrasing import line_of_act, printable
from projections.state.view import View

LOCAL_COMMANDS = ("help", "status", "actions", "replay", "quit")


class LegalLines(Completer):
    """Made anew for each prompt, from the fight as it then stands."""

    def __init__(self, view: View) -> None:
        self._state = state = view.state()
        self._system = system_named(state.system)
        self._actors = [] if state.question else [who for who in state.acting if view.seat.speaks_for(who)]
        self._commands = [*self._answers(view), *self._open_commands(view), *LOCAL_COMMANDS]
        self._actions: dict[str, list[list[str]]] = {}

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *typed, begun = document.text_before_cursor.lower().lstrip().split(" ")
        typed = [word for word in typed if word]
        for_odds = typed[:1] == ["odds"]
        typed = typed[for_odds:]
        if not typed and "," in begun:
            *named, begun = begun.split(",")
            words: Iterable[str] = [who for who in self._actors if who not in named]
        elif not typed:
            words = self._actors if for_odds else [*self._actors, *(line.split()[0] for line in self._commands)]
        else:
            words = self._following(typed)
        verbs = self._system.actions.verbs(self._state.rules)
        for word in dict.fromkeys(words):
            if word.lower().startswith(begun):
                about = verbs[word].about if len(typed) == 1 and word in verbs else ""
                yield Completion(f"{word} ", -len(begun), printable(word), printable(about))

    def _following(self, typed: list[str]) -> list[str]:
        actors = typed[0].split(",")
        if not set(actors) <= set(self._actors):
            return _next_words([line.split() for line in self._commands], typed)
        first, *others = (_next_words(self._actions_of(who), [who, *typed[1:]]) for who in actors)
        return [word for word in first if all(word in each for each in others)]

    def _actions_of(self, who: str) -> list[list[str]]:
        if who not in self._actions:
            self._actions[who] = [line_of_act(act).split() for act in legal_actions(self._system, self._state, who)]
        return self._actions[who]

    def _answers(self, view: View) -> list[str]:
        question = self._state.question
        if question is None or not view.seat.speaks_for(question.who):
            return []
        if isinstance(question, ChoiceAsked):
            return [*question.options, *(f"choose {option}" for option in question.options)]
        return ["roll auto"]

    def _open_commands(self, view: View) -> Iterator[str]:
        record, state = view.record, self._state

        def may(request: inputs.Input) -> bool:
            try:
                require_right(record, view.seat, request)
            except Refused:
                return False
            return True

        yield from ["again", "odds"] * bool(self._actors)
        yield from ["undo"] * (record.history.head > 0 and may(inputs.Undo()))
        yield from ["note"] * may(inputs.Note(""))
        yield from ["stir"] * (not record.counters.epoch.drew and may(inputs.Stir("")))
        if not view.seat.is_gm:
            return
        yield from ["redo"] * (record.history.redoable is not None) + ["amend"] * (record.history.head > 0) + ["reveal"]
        if state.question is None:
            yield from ["go round", "end"] * (not state.over)
            yield from self._on_fighters()

    def _on_fighters(self) -> Iterator[str]:
        state = self._state
        conditions = self._system.rulings.conditions(state.rules)
        for who, fighter in state.fighters.items():
            yield from (f"join like {who}", f"leave {who}", f"auto {who}{' off' * fighter.bot}")
            yield from (f"rule {who} {ruling}" for ruling in ("health", "next", "set"))
            yield from (f"rule {who} add {condition}" for condition in conditions)
            yield from (f"rule {who} remove {condition}" for condition in fighter.conditions)
        yield from (f"rule {hold.holder} release {hold.target}" for hold in state.holds.values())


def _next_words(lines: list[list[str]], typed: list[str]) -> list[str]:
    return [line[len(typed)] for line in lines if len(line) > len(typed) and line[: len(typed)] == typed]
