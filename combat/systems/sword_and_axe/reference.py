"""Sword and Axe's tables, for `scuffle rules`."""

from collections.abc import Iterator

from combat.rules.system import Topic
from combat.systems.sword_and_axe.actions import BOOK, Action
from combat.systems.sword_and_axe.locations import PLACES, aim, place_name
from combat.systems.sword_and_axe.sheets import AMR_LEVELS
from events.systems.sword_and_axe.sheet import Sheet

_CONDITIONS = (
    ("prone", "D and RD are halved until he has played get-up (H3.3.2)"),
    ("stunned", "No plots, shield or parry; D and RD are 0; he lets go (house rule)"),
    ("one-eyed", "A −10 (house rule)"),
    ("blind", "A −40; D and RD are 0 (house rule)"),
    ("apart", "Only missiles pass to or from him, until someone plays close"),
    ("unconscious", "Out, at 0 health or less (house rule)"),
    ("dead", "Out, by strangling (H3.5) or at minus Co in health (house rule)"),
)


def topics() -> Iterator[Topic]:
    columns = ("Verb", "WS", "StN", "DxN", "Damage", "Leather, chain, plate", "Gear")
    yield Topic("actions", "Actions (H3)", columns, tuple(_row(verb, action) for verb, action in BOOK.items()))
    points = {place: aim(Sheet(), place) for place in PLACES}
    rows = tuple((place, str(point.location), place_name(Sheet(), point)) for place, point in points.items())
    yield Topic(
        "places", "Places, on a right-hander of Size 10", ("At", "Location", "Hits"), rows, "`at` takes a number too."
    )
    lows = [1, *(high + 1 for high in AMR_LEVELS)]
    amr = tuple(
        (f"{low}–{high}", " ".join(map(str, AMR_LEVELS[high]))) for low, high in zip(lows, AMR_LEVELS, strict=False)
    )
    yield Topic("amr", "Actions a round", ("st + dx", "One more than 1 at each of these Fighter Levels"), amr)
    yield Topic("conditions", "Conditions", ("Condition", "Effect"), _CONDITIONS)


def _row(verb: str, action: Action) -> tuple[str, ...]:
    return (
        verb,
        str(action.ws),
        str(action.stn or ""),
        str(action.dxn or ""),
        str(action.damage or ""),
        ", ".join(map(str, action.vs)) if action.damage else "",
        ", ".join(f"{gear} +{bonus}" for gear, bonus in action.gear.items()),
    )
