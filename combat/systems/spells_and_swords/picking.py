"""What an `attack` turns out to be (Hand to Hand Randomness; Brawling while Prone)."""

from collections.abc import Sequence

from combat.dice.formulas import Dice
from combat.rules.table import Table
from combat.systems.spells_and_swords import feasibility, rolls
from combat.systems.spells_and_swords.modifiers import Means
from events.common import Tallied
from events.inputs import GM
from events.systems.spells_and_swords.events import RowRuledOut
from events.systems.spells_and_swords.rules import ROWS, Row
from projections.systems.spells_and_swords.state import Fighter, State

D60 = Dice(1, 60)
BRAWL_CHANCE = 50
PRONE_CHANCE = 50
PRONE_ROWS = (35, 19)
"""Basic Kick and Basic Grab."""


def roll_means(table: Table[State], fighter: Fighter, foe: Fighter) -> Means | None:
    """None if no attack is possible."""
    if fighter.weapon:
        verdicts = ("brawl attack", "weapon attack")
        if not rolls.percent(table, fighter.id, "brawl-chance", BRAWL_CHANCE, "rolls for a brawl attack", verdicts):
            return fighter.weapon
    row = _roll_row(table, fighter, foe)
    if row is None:
        return _pick(table, fighter.id, "opportunity", feasibility.feasible(table.state, fighter, foe), "any row")
    if why := feasibility.obstacle(table.state, fighter, foe, row):
        table.emit(RowRuledOut(fighter.id, row.row, why))
        floored = "footing" in row.needs and feasibility.lacks_footing(fighter, foe)
        return _from_the_floor(table, fighter, foe) if floored else _substitute(table, fighter, foe, row)
    return row


def _roll_row(table: Table[State], fighter: Fighter, foe: Fighter) -> Row | None:
    """None for an Opportunity Attack."""
    roll = table.roll(fighter.id, "brawl-table", D60, target=foe.id, reads=lambda roll: min(roll, ROWS + 1))
    row = table.state.rules.brawl_table[roll - 1] if roll <= ROWS else None
    meaning = row.title if row else "Opportunity Attack"
    table.emit(Tallied(fighter.id, "brawl-table", roll, (), roll, "", meaning=meaning))
    return row


def _from_the_floor(table: Table[State], fighter: Fighter, foe: Fighter) -> Row | None:
    verdicts, rule = ("no attack", "kick or grab"), "Brawling while Prone"
    if rolls.percent(table, fighter.id, "prone", PRONE_CHANCE, "rolls for a lost attack", verdicts, rule):
        return None
    feasible = {row.row: row for row in feasibility.feasible(table.state, fighter, foe)}
    rows = [feasible[number] for number in PRONE_ROWS if number in feasible]
    return _pick(table, fighter.id, "prone-attack", rows, "another attack")


def _substitute(table: Table[State], fighter: Fighter, foe: Fighter, rolled: Row) -> Row | None:
    feasible = feasibility.feasible(table.state, fighter, foe)
    above = [row for row in feasible if row.row < rolled.row]
    below = [row for row in feasible if row.row > rolled.row]
    return _pick(table, GM, "substitute", above[-1:] + below[:1], f"a substitute for {rolled.title}")


def _pick(table: Table[State], who: str, purpose: str, rows: Sequence[Row], prompt: str) -> Row | None:
    if not rows:
        return None
    return table.state.rules.row_named[table.choose(who, purpose, [row.name for row in rows], prompt=prompt)]
