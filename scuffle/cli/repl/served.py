"""The prompt for one seat of a served fight. A player's seat is claimed, and a thread keeps its device in step."""

import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, RLock, Thread

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from combat.notation.words import Words, is_blank
from events.errors import Refused, Replaced, ScuffleError, ScuffleWarning, StorageError
from events.seats import seat_named
from projections.narration.transcript import Entry
from projections.phrasing import printable
from projections.status import Status, WaitingForChoice, WaitingForCut
from scuffle.cli import output
from scuffle.cli.repl.looks import LOOKS
from scuffle.cli.repl.terminal import Pipe, Terminal, prompt_for
from scuffle.client.fight import connect
from scuffle.device.links import player_for, remember
from scuffle.results import PartlyGiven, Reply
from scuffle.writing.lines import stopped

_RECAP = 6
_CUT_SECONDS = 10
_QUIET_SECONDS = 15


class ServedRepl:
    def __init__(self, link: str, keyring: Path | None) -> None:
        self._link = link
        self._fight = connect(link)
        self._seat = seat_named(self._fight.seat)
        self._player = player_for(link, self._fight, keyring) if self._seat.fighters else None
        self._terminal = Terminal(()) if sys.stdin and sys.stdin.isatty() else Pipe()
        self._lock = RLock()
        self._news: SimpleQueue[Entry | str] = SimpleQueue()
        self._seen = -1
        self._told = 0
        self._stop = Event()
        self._alarm: ScuffleError | None = None

    def run(self) -> None:
        warnings.simplefilter("ignore", ScuffleWarning)  # the device's notices are shown in their turn
        with self._fight:
            self._begin()
            Thread(target=self._follow, name="follow", daemon=True).start()
            try:
                while self._take_turn():
                    pass
            finally:
                with self._lock:
                    self._stop.set()
                    self._show_news()
            if self._alarm:
                raise self._alarm

    def _begin(self) -> None:
        recent = self._fight.entries(self._fight.status().entry - _RECAP)
        self._seen = recent[-1].n
        claim = []
        if self._player:
            claim.append(self._player.claim())
            remember(self._link, self._player)
        since = sorted((each for each in (*claim, *self._fetch()) if each.n > recent[-1].n), key=lambda each: each.n)
        self._queue([*recent, *since])
        self._show_news()
        signs = ", and this device signs what you give" * bool(self._player)
        output.say(printable(f"You are {self._seat.name}{signs}. Type `help` for the commands. Tab completes."))

    def _take_turn(self) -> bool:
        try:
            self._show_news()
            if self._alarm:
                return False
            for line in self._terminal.ask(*self._prompt(), _Lines(self), self._has_news):
                self._take(line)
        except (Refused, StorageError) as error:
            self._show_news()
            output.report_error(error)
        except KeyboardInterrupt:
            output.say("Cancelled. `quit` or Ctrl-D leaves.")
        except EOFError:
            with suppress(StorageError):
                self._catch_up()
            return False
        return True

    def _take(self, line: str) -> None:
        """The inputs between two looks are signed and given as one line."""
        looks, given = [each for each in LOOKS if each not in self._seat.fighters], list[str]()
        while True:
            words = Words(line)
            try:
                if look := words.take(*looks):
                    LOOKS[look](self._fight, self._seat.name, words.verbatim())
                    text, rest = words.cut()
                else:
                    text, rest = _up_to(looks, line)
                    self._take_inputs(text)
            except PartlyGiven as partly:
                raise (Refused(partly.code, f"{partly}; {rest}") if rest else partly) from None
            except Refused as refusal:
                raise (stopped(refusal, given, line) if given else refusal) from None
            if not rest:
                return
            given, line = [*given, text], rest

    def _take_inputs(self, line: str) -> None:
        for asked in (self._settled() if self._player else self._fight.status()).waiting:
            if isinstance(asked, WaitingForChoice) and self._seat.speaks_for(asked.who):
                line = f"choose {line.strip() or asked.default}" if line.strip() in ("", *asked.options) else line
        if not is_blank(line):
            self._give(line)

    def _give(self, line: str) -> None:
        with self._lock:
            try:
                reply = self._player.give(line) if self._player else self._fight.give(line)
            except PartlyGiven as partly:
                self._take_reply(partly.reply)
                raise
            self._take_reply(reply)
        self._show_news()

    def _take_reply(self, reply: Reply) -> None:
        self._queue(sorted({each.n: each for each in (*reply.entries, *self._fetch())}.values(), key=lambda e: e.n))
        for remark in reply.remarks:
            self._news.put(f"      {printable(remark)}")

    def _settled(self) -> Status:
        """A line typed hard on the heels of another would otherwise meet its cut."""
        deadline = time.monotonic() + _CUT_SECONDS
        while True:
            status = self._fight.status()
            if time.monotonic() > deadline or not any(isinstance(each, WaitingForCut) for each in status.waiting):
                return status
            time.sleep(0.05)

    def _prompt(self) -> tuple[list[str], str]:
        try:
            return prompt_for(self._fight.status())
        except StorageError:
            return ["The server cannot be reached."], "> "

    def _follow(self) -> None:
        while not self._stop.is_set():
            try:
                self._catch_up()
                for entry in self._fight.follow(self._seen, _QUIET_SECONDS):
                    if entry.n > self._seen:
                        self._catch_up()
            except Replaced:  # a player's device will find what differs
                self._seen = self._seen if self._player else -1
            except StorageError:
                self._stop.wait(1)
            except ScuffleError as error:
                if not self._stop.is_set():
                    self._alarm = error
                    if isinstance(self._terminal, Pipe):
                        output.report_error(error)
                return

    def _catch_up(self) -> None:
        with self._lock:
            if not self._stop.is_set():
                self._queue(self._fetch())
                if isinstance(self._terminal, Pipe):
                    self._show_news()

    def _fetch(self) -> list[Entry]:
        return self._player.sync() if self._player else self._fight.entries(self._seen)

    def _queue(self, entries: list[Entry]) -> None:
        for entry in (each for each in entries if not each.is_chore):
            self._news.put(self._player.retold(entry) if self._player else entry)
        self._seen = max([self._seen, *(each.n for each in entries)])
        notices = self._player.notices[self._told :] if self._player else []
        self._told += len(notices)
        for notice in notices:
            self._news.put(click.style(notice, fg="red", bold=True))
        if entries:
            self._news.put("")  # the panel has changed, even if there is nothing to tell

    def _has_news(self) -> bool:
        return not self._news.empty() or self._alarm is not None

    def _show_news(self) -> None:
        with self._lock, suppress(Empty):
            while True:
                if news := self._news.get_nowait():
                    output.tell(news if isinstance(news, str) else news.text(receipt=False))

    def legal_lines(self) -> list[str]:
        """With his name, and on a seat of one fighter without it."""
        try:
            lines = [action.line for action in self._fight.actions()]
        except ScuffleError:
            lines = []
        short = [line.partition(" ")[2] for line in lines] * (len(self._seat.fighters) == 1)
        return [*short, *lines, "again", "undo", "note", "roll auto", *(each for each in LOOKS if each.isalpha())]


def _up_to(looks: list[str], line: str) -> tuple[str, str]:
    """The inputs that come before the first of those looks, and the rest of the line."""
    rest = line
    while rest and not (words := Words(rest)).at(*looks):
        read = words.prose if words.take("note", "stir") else words.verbatim  # a `;` in prose is text
        read()
        rest = words.cut()[1]
    return (line.removesuffix(rest).rstrip("; \t"), rest) if rest else (line, "")


class _Lines(Completer):
    def __init__(self, repl: ServedRepl) -> None:
        self._repl = repl

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *typed, begun = document.text_before_cursor.rpartition(";")[2].lower().lstrip().split(" ")
        lines = [line.split()[len(typed) :] for line in self._repl.legal_lines() if line.split()[: len(typed)] == typed]
        for word in dict.fromkeys(line[0] for line in lines if line and line[0].startswith(begun)):
            yield Completion(f"{word} ", -len(begun), printable(word))
