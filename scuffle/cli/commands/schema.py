"""The `schema` command."""

import click

from scuffle.cli import output


@click.command()
@click.argument("name", required=False)
@click.option("--json", is_flag=True, hidden=True, expose_value=False)  # as other reports take it
def schema(name: str | None) -> None:
    """Print the JSON Schema of every event, input and status.

    With a NAME, such as LogEntry, Event or Status, the schema validates that one thing.
    """
    from scuffle.schema import json_schema

    output.say_json(json_schema(name))
