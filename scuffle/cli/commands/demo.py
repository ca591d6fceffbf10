"""The `demo` command."""

import tempfile
from pathlib import Path

import click

from events.stores.native import native
from events.systems import SYSTEMS
from projections.phrasing import line_of, printable
from scuffle.cli import output
from scuffle.cli.commands.audit import EXIT_STATUS
from scuffle.cli.panel import panel
from scuffle.evidence.auditing import audit
from scuffle.scenarios import scenario
from scuffle.scenarios.documents import parse
from scuffle.scenarios.examples import example
from scuffle.simulation import bot_fight

SEED = "demo"


@click.command()
@output.system_argument(required=False)
@click.option("--log", type=click.Path(path_type=Path), help="Where to write it. The default is a temporary folder.")
def demo(system: str | None, log: Path | None) -> None:
    """Play a bundled fight, undo a step, then replay and audit it."""
    system = system or SYSTEMS[0]
    cast = scenario.load(parse(example(system)))
    log = log or Path(tempfile.mkdtemp(prefix="scuffle-"), "demo.jsonl")
    fight = bot_fight(cast, SEED, log=log)
    last = fight.replay()[-1]
    _heading(f"1. Two sides of bots have fought to entry {last.n}. Undo the last input, and give it again")
    for line in ("undo", line_of(last.input) if last.input else "redo"):
        output.tell(f"> {printable(line)}\n{fight.give(line).text(receipt=False)}")
    output.say("The dice fell as before: an undo is no reroll.")
    _heading("2. The replay")
    for entry in fight.replay():
        output.tell(entry.text(receipt=False))
    output.say("\n".join(["", *panel(fight.status())]))
    _heading("3. The audit")
    report = audit(log)
    output.say(report.text())
    _heading("Try next")
    name = printable(native.quote(str(log)))
    output.say(f"  scuffle replay {name} --all\n  scuffle export {name} demo.html")
    output.say(f"  scuffle init {system} > mine.toml\n  scuffle new mine.jsonl mine.toml\n  scuffle play mine.jsonl")
    raise SystemExit(EXIT_STATUS[report.verdict])


def _heading(text: str) -> None:
    output.say(click.style(f"\n{text}", bold=True))
