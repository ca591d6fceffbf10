"""The schemas that differ by game: a status and a scenario, each told apart by its `system`."""

from typing import get_type_hints

from events.fields import alternatives, setting
from events.immutable import frozen
from events.log.codec import Json
from events.systems import SYSTEMS
from projections.state.projection import projection_of
from projections.status import FighterStatus, HoldStatus, ScreenedDetails, Status
from scuffle.scenarios.fighters import Particulars
from scuffle.scenarios.scenario import Scenario, Settings
from scuffle.schema.definitions import Definitions, closed, constant, title

_NOTHING = "Nothing"


@frozen
class _OpenTables:
    meta: dict[str, str] | None = setting(None, "Any text by key, which Scuffle only keeps", label="Notes")
    wear: dict[str, int] | None = setting(None, "What is left of his gear after an earlier fight")


def define(definitions: Definitions) -> None:
    definitions.named[_NOTHING] = {"description": "An empty object.", "type": "object", "additionalProperties": False}
    # So that a typed client may read a game's own details of any fighter, and is told that they may be missing.
    definitions.resolved(definitions.of(ScreenedDetails))["additionalProperties"] = {"type": "null"}
    games = [_game(definitions, system) for system in SYSTEMS]

    def union(name: str, about: str, told_by: str = "") -> None:
        options = [each for game in games for each in game[name].get("anyOf", [game[name]])]
        definitions.union(
            name, f"{about}. Its shape depends on the system.", _widest_first(definitions, options), told_by
        )

    union("Status", "The state of a fight as a seat sees it", told_by="system")
    union("Scenario", "What a fight starts from", told_by="system")
    union("FighterStatus", "One fighter in a status")
    union("HoldStatus", "One hold in a status")
    union("Sheet", "A fighter's sheet")
    union("WrittenSheet", "A fighter's sheet, with any fields left out")
    union("Rules", "The house rules")
    union("Details", "What one system adds to the status of a fighter or a hold")
    definitions.stand_ins |= {
        Status: "Status",
        Scenario: "Scenario",
        ("scenario", "written"): "Scenario",
        ("sheet", "written"): "WrittenSheet",
    }
    definitions.stand_ins |= {(key, form): title(key) for key in ("sheet", "rules") for form in ("full", "logged")}


def _game(definitions: Definitions, system: str) -> dict[str, Json]:
    """Its member of each union."""
    projection, name = projection_of(system), title(system)
    sheet_type, rules_type = projection.state_type.sheet_type, projection.state_type.rules_type

    def any_of(*kinds: object) -> Json:
        options = [definitions.ref(_NOTHING) if each is object else definitions.of(each) for each in kinds]
        return options[0] if len(options) == 1 else {"anyOf": _widest_first(definitions, options)}

    his, its = (
        alternatives(get_type_hints(each)["return"]) for each in (projection.fighter_details, projection.hold_details)
    )
    # Behind the screen, a sheet and a hold's details are empty.
    sheet, his, its = any_of(sheet_type, object), (*his, ScreenedDetails), tuple(dict.fromkeys((*its, object)))
    fighter = definitions.define(f"{name}FighterStatus", FighterStatus, "full", sheet=sheet, details=any_of(*his))
    hold = definitions.define(f"{name}HoldStatus", HoldStatus, "full", details=any_of(*its))
    parts = {"system": constant(system), "fighters": _array(fighter), "holds": _array(hold)}

    definitions.named[f"{name}Fighter"] = fighter_schema(definitions, sheet_type)
    settings = definitions.record(Settings, "written")["properties"]
    written = {"rules": definitions.of(rules_type, "written"), "fighters": _array(definitions.ref(f"{name}Fighter"))}
    definitions.named[f"{name}Scenario"] = closed(
        {"system": constant(system)} | settings | written, ["system", "fighters"]
    )
    return {
        "Status": definitions.define(f"{name}Status", Status, "full", **parts),
        "Scenario": definitions.ref(f"{name}Scenario"),
        "FighterStatus": fighter,
        "HoldStatus": hold,
        "Sheet": sheet,
        "WrittenSheet": definitions.of(sheet_type, "written"),
        "Rules": definitions.of(rules_type),
        "Details": any_of(*his, *its),
    }


def fighter_schema(definitions: Definitions, *sheet_types: type) -> Json:
    """A fighter in a scenario: his particulars, beside the fields of his sheet."""
    records = (definitions.record(each, "written") for each in (Particulars, _OpenTables, *sheet_types))
    return closed({key: each for record in records for key, each in record["properties"].items()}, ["name"])


def _array(item: Json) -> Json:
    return {"type": "array", "items": item}


def _widest_first(definitions: Definitions, options: list[Json]) -> list[Json]:
    """A generated client takes the first option whose required fields are all there, and drops the other fields."""
    return sorted(options, key=lambda each: -len(definitions.resolved(each).get("required", ())))
