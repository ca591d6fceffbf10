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
    click.echo(example(system).encode(), nl=False)


@click.command()
@output.log_argument
@click.argument("scenario", type=click.Path(path_type=Path))
@click.option(
    "--dice", type=click.Choice(["fair", "typed"]), help="typed: players roll real dice. The default is fair."
)
@click.option("--seed", metavar="TEXT", help="Public, repeatable dice, for tests and examples.")
@output.json_option
def new(log: Path, scenario: Path, dice: str | None, seed: str | None, as_json: bool) -> None:
    """Start a fight from a SCENARIO file. Never overwrites a LOG."""
    (entry,) = Fight.create(scenario, log, dice, seed).entries(limit=1)
    if as_json:
        output.say_json(Reply((entry,)).to_dict())
    else:
        output.say(entry.text())
