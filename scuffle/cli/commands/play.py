"""The `play` command."""

from pathlib import Path

import click

from scuffle.cli import output


@click.command()
@output.log_argument
@output.seat_option
def play(log: Path, seat: str) -> None:
    """Run a fight at a prompt, with completion, help and a panel of the fighters."""
    from scuffle.cli.repl.loop import Repl

    Repl(log, seat).run()
