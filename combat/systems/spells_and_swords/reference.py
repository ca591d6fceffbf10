"""The tables of Spells & Swords, for `scuffle rules`."""

from collections.abc import Iterator

from combat.rules.system import Topic
from combat.systems.spells_and_swords.describing import condition_text, effects_text, needs_text
from combat.systems.spells_and_swords.picking import D60
from combat.systems.spells_and_swords.rolls import CHECK_NEEDS, SAVE_NEEDS
from events.systems.spells_and_swords.rules import ROWS, Row, Rules
from projections.narration.working import HOUSE
from projections.phrasing import signed


def topics(rules: Rules) -> Iterator[Topic]:
    opportunity = (f"{ROWS + 1}–{D60.sides}", "Opportunity Attack", "", "", "", "he picks any feasible row")
    yield Topic(
        "brawl-table",
        "Random brawl attacks (d60)",
        ("Row", "Verb", "Attack", "Damage", "Needs", "On a hit"),
        (*map(_row, rules.brawl_table), opportunity),
        f"Damage adds to the brawl −3, or −1 in gauntlets. {HOUSE} marks a house rule, as is a strike's free hand.",
    )
    yield Topic(
        "rolls", "Rolls", ("Roll", "Dice", "Means"), _rolls(rules), "On the last three, a 1 fails and a 20 succeeds."
    )
    wounds = tuple((f"{wound.least} or more", wound.name, str(wound.markers)) for wound in rules.damage_table)
    yield Topic(
        "damage-table",
        "Damage (house rule)",
        ("d20 + Damage − Armor", "Wound", "Markers"),
        ((f"{rules.damage_table[0].least - 1} or less", "none", "0"), *wounds),
    )
    conditions = tuple((condition.name, condition_text(condition)) for condition in rules.conditions)
    yield Topic("conditions", "Conditions (house rules)", ("Condition", "Effect"), conditions)


def _row(row: Row) -> tuple[str, ...]:
    attack, damage = (signed(value) if value else "" for value in (row.attack, row.damage))
    return str(row.row), row.name, attack, "none" if row.no_damage else damage, needs_text(row), effects_text(row)


def _rolls(rules: Rules) -> tuple[tuple[str, ...], ...]:
    return (
        (
            "initiative",
            "d20 + the side's lowest bonus",
            "High goes first, all fight; ties go by sheet order (house rule)",
        ),
        ("brawl-chance", "d100", "An armed fighter's attack is a brawl attack on 50 or less"),
        ("prone", "d100", "A row that needs nobody prone is lost on 50 or less, and else is a kick or a grab"),
        ("attack", "d20 + Attack − Defense", f"{rules.attack_needs} or more hits (house rule)"),
        ("check", "d20 + skills", f"{CHECK_NEEDS} or more succeeds"),
        ("save", "d20 + save", f"{SAVE_NEEDS} or more succeeds"),
    )
