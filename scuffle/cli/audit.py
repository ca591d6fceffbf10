"""The `audit` command."""

from pathlib import Path

import click

from scuffle import auditing
from scuffle.cli import output

EXIT_STATUS = {"verified": 0, "failed": 1, "unconfirmed": 3}


@click.command()
@output.log_argument
@output.json_option
def audit(log: Path, as_json: bool) -> None:
    """Run a log through the rules again, and give a verdict."""
    report = auditing.audit(log)
    if as_json:
        output.say_json(report.to_dict())
    else:
        output.say(report.text())
    raise SystemExit(EXIT_STATUS[report.verdict])
