"""Reads sheets."""

from combat.reading import Reader
from combat.systems.car_wars.skills import cost_of_next
from combat.systems.car_wars.weapons import SPELLINGS
from events.immutable import evolve
from events.systems.car_wars.sheet import SKILLS, Sheet


def read_sheet(raw: object, reader: Reader) -> Sheet:
    sheet = reader.record(Sheet, raw)
    for skill, title in SKILLS.items():
        level, points = getattr(sheet, skill) or 0, getattr(sheet.points, skill)
        if (cost := cost_of_next(skill, level)) is not None and points >= cost:
            cause = f"{points} points already buy {title} {level + 1}, which costs {cost}; raise the level instead"
            reader.at("points").at(skill).complain(f"{cause} (Improving Skills)", "illegal")
    return evolve(sheet, weapon=SPELLINGS[sheet.weapon], carries=tuple(SPELLINGS[each] for each in sheet.carries))
