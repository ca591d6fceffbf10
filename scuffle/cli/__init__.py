"""The `scuffle` command."""

import sys
import warnings
from importlib import import_module
from typing import Any

import click

from events.errors import DamagedLog, ScuffleError, ScuffleWarning, did_you_mean
from scuffle.cli import output

# Each command's module is loaded only when it runs.
COMMANDS = {
    "demo": "demo",
    "init": "starting",
    "new": "starting",
    "play": "play",
    "do": "giving",
    "undo": "giving",
    "redo": "giving",
    "reveal": "giving",
    "status": "looking",
    "actions": "looking",
    "replay": "looking",
    "odds": "odds",
    "explain": "disputes",
    "export": "export",
    "audit": "audit",
    "compare": "disputes",
    "fork": "disputes",
    "simulate": "simulate",
    "rules": "rules",
    "sheets": "sheets",
    "serve": "serve",
    "move": "move",
    "schema": "schema",
}


class _Scuffle(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(f"No such command {cmd_name!r}.{did_you_mean(cmd_name, COMMANDS)}")
        command: click.Command = getattr(import_module(f"scuffle.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("default", ScuffleWarning)
            warnings.showwarning = lambda message, *_, **__: output.warn(str(message))
            try:
                return super().invoke(ctx)
            except ScuffleError as error:
                output.report_error(error, as_json=ctx.meta.get(output.WANTS_JSON, False))
                ctx.exit(1 if isinstance(error, DamagedLog) else 2)


@click.group(cls=_Scuffle, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scuffle")
def cli() -> None:
    """A referee for tabletop unarmed combat, with undo, replay and audit. Start with `scuffle demo`.

    Exit status: 0 done, 1 audit failed or log damaged, 2 refused, 3 audit unconfirmed.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a name in any script must not crash a narrow terminal encoding
    cli(prog_name="scuffle")
