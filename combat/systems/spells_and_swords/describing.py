"""Rows and conditions in words, drawn from their data."""

from events.systems.spells_and_swords.rules import Condition, Effect, Row
from projections.narration.working import HOUSE
from projections.phrasing import listed, signed

_DEEDS = {
    "wound": "wound markers {amount}",
    "appearance": "Appearance {amount}",
    "disarm": "the foe drops his weapon",
    "flip": "the foe lands on the other side",
    "grab": "a grab",
    "subdue": "a subdual",
    "subdue-if-declared": "a subdual, if declared a grapple",
    "extra-attack": "one more attack at {amount}",
    "guard-until-attacking": "own Defense {amount} until he next attacks",
    "guard-until-attacked": "own Defense {amount} against the next attack",
}
_NEEDS = {
    "footing": f"nobody prone{HOUSE}",
    "legs": f"sound legs{HOUSE}",
    "voice": "a voice",
    "weapon": "a weapon",
    "armed-foe": "an armed foe",
    "might": "a smaller foe or strength 2",
}
_BARS = {
    "acting": "no action",
    "attacking": "no attack",
    "defense": "a positive defense does not count",
    "holding": "his hold ends",
    "legs": "no row that needs sound legs",
    "voice": "no talk or Taunt",
}
_ROLLS = {"intimidate": "an intimidate check", "taunt": "a taunt check", "none": "no roll"}
_BY_NAME = {
    "prone": "lasts until he takes stand",
    "choking": "a marker at the end of each of his turns, until the hold ends or, with no hold, he saves",
    "flustered": "his next attack misses, with no dice",
    "slowed": "next round his side's initiative is lower, and loses ties",
    "apart": "out of reach until someone takes close",
}


def row_text(row: Row) -> str:
    """All that a row does."""
    parts = [*_modifiers(Attack=row.attack, Damage=row.damage), *["no damage"] * row.no_damage, effects_text(row)]
    return "; ".join(filter(None, parts)) or "a plain brawl attack"


def effects_text(row: Row) -> str:
    return "; ".join(filter(None, [_ROLLS.get(row.roll), *map(_effect_text, row.effects)]))


def needs_text(row: Row) -> str:
    hands = ["", "a free hand", "two free hands"][row.hands]
    return ", ".join(filter(None, [hands, *(_NEEDS[need] for need in row.needs)]))


def _effect_text(effect: Effect) -> str:
    text = (
        _affliction(effect) if effect.does == "condition" else _DEEDS[effect.does].format(amount=signed(effect.amount))
    )
    chance = f"{effect.chance}% of the time, " * (effect.chance < 100)
    return f"{'hit or miss, ' * effect.always}{chance}{text}{' that chokes' * effect.chokes}"


def _affliction(effect: Effect) -> str:
    text = {"foe": "", "attacker": "attacker ", "both": "both "}[effect.on] + effect.condition
    if effect.otherwise:
        text += f" ({effect.split}%) or {effect.otherwise}"
    if effect.lasts:
        text += f" for {effect.lasts}{HOUSE * effect.house} {effect.unit}{'s' * (effect.lasts != '1')}"
    if effect.permanent:
        text += f", {f'{effect.permanent}% ' * (effect.permanent < 100)}permanent"
    return text


def condition_text(condition: Condition) -> str:
    modifiers = listed(_modifiers(Attack=condition.attack, Defense=condition.defense))
    parts = [
        modifiers + f", in place of {condition.replaces}" * bool(condition.replaces),
        f"hands {signed(-condition.hands_lost)}" * bool(condition.hands_lost),
        "adds to itself" * condition.stacks,
        *(_BARS[bar] for bar in condition.bars),
        "out" * condition.out,
        _BY_NAME.get(condition.name),
    ]
    return "; ".join(filter(None, parts)) or "recorded"


def _modifiers(**values: int) -> list[str]:
    return [f"{name} {signed(value)}" for name, value in values.items() if value]
