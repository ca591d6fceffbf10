"""The prompt's loop: show, ask, give."""

import sys
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from combat.names import slug
from combat.notation.parser import Amend, parse
from combat.notation.words import is_blank
from events.common import ChoiceAsked
from events.errors import Refused, StorageError
from events.immutable import evolve
from events.inputs import Act, Choose, Go, Roll, Undo
from projections.narration.transcript import Entry
from projections.phrasing import line_of, printable
from projections.status import WaitingForAction, status_of
from scuffle.cli import output
from scuffle.cli.commands.odds import odds_lines
from scuffle.cli.panel import panel
from scuffle.cli.repl.cautions import passed_over
from scuffle.cli.repl.completion import LegalLines
from scuffle.cli.repl.help import help_text
from scuffle.cli.repl.terminal import Pipe, Terminal
from scuffle.fight import Fight

_RECAP = 6
_REMEMBERED = 200


class Repl:
    def __init__(self, log: Path, seat: str) -> None:
        self._log = log
        self._seat = seat
        self._fight = Fight.open(log)
        self._seen = self._fight.status(seat=seat).entry
        self._amending = False
        self._postponed: list[str] = []
        self._recent = self._fight.entries(self._seen - _REMEMBERED, seat)
        actions = [line_of(each.input) for each in self._recent if isinstance(each.input, Act)]
        self._terminal = Terminal(actions) if sys.stdin and sys.stdin.isatty() else Pipe()

    def run(self) -> None:
        self._recap()
        while True:
            try:
                self._take_turn()
            except (Refused, StorageError) as error:
                output.report_error(error)
            except KeyboardInterrupt:
                self._fight = Fight.open(self._log)  # it may have struck between the file and memory
                output.say("Cancelled. `quit` or Ctrl-D leaves.")
            except EOFError:
                break
        output.say(f"Saved in {printable(str(self._log))}. Receipt {self._fight.status(seat=self._seat).receipt}")

    def _recap(self) -> None:
        with self._fight.view(self._seat) as view:
            undone = view.record.history.undone()
        self._show([each for each in self._recent if each.n not in undone][-_RECAP:])
        if not self._fight.has_key():
            output.warn(
                f"The key file {self._log}.key is missing, so Scuffle cannot roll. Put it back, "
                "or give `reveal` to log the key as lost and play on with a new one."
            )
        output.say("Type `help` for the commands. Tab completes.")

    def _take_turn(self) -> None:
        self._show(self._fight.entries(self._seen, self._seat))  # what others have logged meanwhile
        with self._fight.view(self._seat) as view:
            status, completer = status_of(view), LegalLines(view)
        self._seen = status.entry
        *lines, next_step = panel(status)
        asks = any(not isinstance(each, WaitingForAction) for each in status.waiting)
        typed = self._terminal.ask(
            lines if asks else [*lines, next_step], f"{next_step.removesuffix('.')} > " if asks else "> ", completer
        )
        for line in typed.split("\n"):  # a paste may hold several
            self._take(line)

    def _take(self, line: str) -> None:
        with self._fight.view(self._seat) as view:
            state = view.state()
        question = state.question
        if isinstance(question, ChoiceAsked) and not line.strip():
            line = f"choose {question.default}"
        elif isinstance(question, ChoiceAsked) and slug(line) in map(slug, question.options):
            line = f"choose {line}"
        if is_blank(line) or self._look(*line.strip().partition(" ")[::2]):
            return
        command = parse(line, state)
        if isinstance(command, Go) and not self._may_go(command):
            return
        if isinstance(command, Amend):
            if not self._may_amend(line):
                return
            self._amending, self._postponed = True, []
        self._give(line)
        if isinstance(command, Undo):
            self._amending = False
            if command.to is not None or not self._is_asking():  # taking back an answer leaves the rest waiting
                self._postponed = []
        self._carry_on(answered=isinstance(command, Roll | Choose))

    def _carry_on(self, answered: bool) -> None:
        """Take up what had to wait for an answer: the rest of an amendment, or of several actions."""
        if self._amending and answered:
            with suppress(Refused):  # there is nothing to take up while another new answer is wanted
                self._give("amend on")
        self._amending = self._amending and self._is_asking()
        while self._postponed and not self._is_asking():
            try:
                self._give(self._postponed.pop(0))
            except Refused as refusal:
                output.report_error(refusal)

    def _is_asking(self) -> bool:
        with self._fight.view(self._seat) as view:
            return view.state().question is not None

    def _give(self, line: str) -> None:
        reply = self._fight.give(line, self._seat, files=True)
        self._show(self._fight.entries(self._seen, self._seat, limit=reply.entries[0].n - self._seen - 1))
        self._seen = reply.entries[-1].n
        if reply.postponed:
            self._postponed += reply.postponed
            reply = evolve(reply, remarks=(*reply.remarks[:-1], f"After the answer: {'; '.join(reply.postponed)}."))
        # The open question is the next prompt, so a receipt waits until the step is over.
        shows_dice = any(event.type == "rolled" for entry in reply.entries for event in entry.events)
        output.tell(reply.text(receipt=shows_dice and not reply.entries[-1].events[-1].type.endswith("-asked")))

    def _may_go(self, go: Go) -> bool:
        with self._fight.view(self._seat) as view:
            cautions = " ".join(passed_over(view, go)) if view.seat.is_gm else ""
        return not cautions or self._terminal.confirm(f"{printable(cautions)} Go anyway?")

    def _may_amend(self, line: str) -> bool:
        output.tell(self._fight.preview(line, self._seat, files=True).text(receipt=False))
        agreed = self._terminal.confirm("That was a preview. Log it?")
        if not agreed:
            output.say("Nothing was logged.")
        return agreed

    def _look(self, word: str, rest: str) -> bool:
        """Carry out a command that logs nothing, if this is one."""
        fight, seat, rest = self._fight, self._seat, rest.strip()
        match word.lower():
            case "quit" | "exit" if not rest:
                raise EOFError
            case "help" | "?":
                with fight.view(seat) as view:
                    output.say(help_text(view.state(), rest))
            case "status" if not rest:
                output.say("\n".join(panel(fight.status(seat=seat))))
            case "odds":
                output.say("\n".join(odds_lines(fight.odds(rest, seat))))
            case "actions":
                if not (legal := fight.actions(rest or None, seat)):
                    output.say(f"No action is legal{' for him' * bool(rest)} now.")
                for actor, his in groupby(legal, key=lambda action: action.actor):
                    output.say(printable(f"{actor}: {', '.join(each.line.partition(' ')[2] for each in his)}"))
            case "replay" if not rest or (rest.isascii() and rest.isdigit()):
                self._show(fight.replay(int(rest or 0), seat=seat))
            case _:
                return False
        return True

    def _show(self, entries: list[Entry]) -> None:
        for entry in entries:
            output.tell(entry.text(receipt=False))
