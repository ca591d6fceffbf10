"""The `sheets` command."""

from pathlib import Path

import click

from scuffle.cli import output
from scuffle.fight import Fight
from scuffle.scenarios.sheets import as_toml, survivors


@click.command()
@output.log_argument
@output.seat_option
@output.json_option
def sheets(log: Path, seat: str, as_json: bool) -> None:
    """Print the survivors as a scenario for their next fight.

    They are healed, and keep their skill points and permanent injuries.
    """
    fight = Fight.open(log)
    scenario = survivors(fight, seat)
    if not fight.status(seat=seat).over:
        output.warn("The fight is not over, so these sheets lack anything that is awarded at its end. `end` ends it.")
    if as_json:
        output.say_json(scenario)
    else:
        click.echo(as_toml(scenario).encode(), nl=False)
