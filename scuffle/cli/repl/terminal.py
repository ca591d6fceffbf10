"""Asks for lines: at a terminal through prompt_toolkit, or plainly from a pipe."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedReader
from typing import cast

import click
from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.history import InMemoryHistory

from events.text import stream_lines
from scuffle.cli import output

_ROWS_FOR_MENU = 6


class Terminal:
    """The panel is drawn above the prompt and wiped with it, so the scrollback holds only the story."""

    def __init__(self, history: Iterable[str]) -> None:
        self._session: PromptSession[str] = PromptSession(
            history=InMemoryHistory(list(history)),
            erase_when_done=True,
            complete_while_typing=False,
            reserve_space_for_menu=0,
        )

    def ask(self, panel: Sequence[str], prompt: str, completer: Completer) -> str:
        """Raises EOFError on Ctrl-D, and KeyboardInterrupt on Ctrl-C."""
        room = max(shutil.get_terminal_size().lines - _ROWS_FOR_MENU - 4, 3)
        shown = panel if len(panel) <= room else [*panel[: room - 1], "  … `status` shows the rest"]
        message = "\n".join(["", *shown, click.style(prompt, bold=True)])
        plain = bool(os.environ.get("NO_COLOR"))
        line = self._session.prompt(ANSI(click.unstyle(message) if plain else message), completer=completer)
        output.say(click.style(f"> {output.safe(line)}", bold=True))
        return line

    def confirm(self, question: str) -> bool:
        return PromptSession[str]().prompt(f"{question} [y/N] ").strip().lower() in ("y", "yes")


class Pipe:
    """A script has nobody to ask, so it is taken at its word."""

    def __init__(self) -> None:
        self._lines = stream_lines(_arrivals(), "Standard input")

    def ask(self, panel: Sequence[str], prompt: str, completer: Completer) -> str:
        if (line := next(self._lines, None)) is None:
            raise EOFError
        output.say(f"> {output.safe(line)}")
        return line

    def confirm(self, question: str) -> bool:
        return True


def _arrivals() -> Iterator[bytes]:
    """What is piped in, as it comes."""
    while sys.stdin and (chunk := cast(BufferedReader, sys.stdin.buffer).read1()):
        yield chunk
