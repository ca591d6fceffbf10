"""The `odds` command."""

from fractions import Fraction
from pathlib import Path

import click

from combat.analysis.odds import Odds
from projections.phrasing import printable
from scuffle.cli import output
from scuffle.cli.charts import bars
from scuffle.fight import Fight

_LONGEST_FRACTION = 15


@click.command(context_settings={"ignore_unknown_options": True})  # as in `mod -5`
@output.log_argument
@click.argument("line", nargs=-1, required=True)
@output.seat_option
@output.json_option
def odds(log: Path, line: tuple[str, ...], seat: str, as_json: bool) -> None:
    """Show the exact chances of one action, such as "ada kick bo". It uses none of the fight's dice."""
    found = Fight.open(log).odds(output.as_typed(" ".join(line)), seat)
    if as_json:
        output.say_json(found.to_dict())
    else:
        output.say("\n".join(odds_lines(found)))


def odds_lines(found: Odds) -> list[str]:
    lines = [click.style(printable(found.line), bold=True)]
    lines += bars({name: _row(chance) for name, chance in found.chances.items()}) or ["  It makes no roll."]
    if found.mean_damage:
        lines.append(f"Damage, {float(found.mean_damage):.2f} on average")
        lines += bars({str(amount): _row(chance) for amount, chance in found.damage.items()})
    return lines


def _row(chance: Fraction) -> tuple[Fraction, str]:
    return chance, str(chance) if len(str(chance)) <= _LONGEST_FRACTION else ""
