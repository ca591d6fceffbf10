"""Commands that start a fight."""

from pathlib import Path

import click

from scuffle.cli import output
from scuffle.fight import Fight
from scuffle.results import Reply
from scuffle.scenarios.examples import example


@click.command()
@output.system_argument()
def init(system: str) -> None:
    """Print a commented scenario file to start from."""
    output.say_toml(example(system))


@click.command()
@output.log_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--system", metavar="SYSTEM", help="The game, if no file names it.")
@click.option(
    "--dice",
    type=click.Choice(["fair", "typed", "joint"]),
    help="typed: players roll real dice. joint: their devices share in each die. The default is fair.",
)
@click.option("--seed", metavar="TEXT", help="Public, repeatable dice, for tests and examples.")
@output.json_option
def new(
    log: Path, files: tuple[Path, ...], system: str | None, dice: str | None, seed: str | None, as_json: bool
) -> None:
    """Start a fight from scenarios and rosters. Never overwrites a LOG.

    A FILE is TOML, JSON, CSV, .xlsx or .ods. Their fighters join in the order given.
    """
    (entry,) = Fight.create(files, log, dice, seed, system=system).entries(limit=1)
    if as_json:
        output.say_json(Reply((entry,)).to_dict())
    else:
        output.say(entry.text())
