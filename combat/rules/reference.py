"""The tables that `scuffle rules` shows."""

from typing import Any

import attrs

from combat.reading import Reader
from combat.rules.system import AnySystem, Topic
from events.log.codec import json_name, plain


def topics(system: AnySystem) -> list[Topic]:
    rules = system.read_rules({}, Reader())
    verbs = tuple((verb.usage(name), verb.about) for name, verb in system.verbs(rules).items())
    sheet = system.read_sheet({}, rules, Reader())
    return [
        Topic("verbs", "Verbs", ("Write", "To"), verbs),
        *system.reference(rules),
        Topic("sheet", "Sheet fields", ("Field", "Default", "Meaning"), _settings(sheet)),
        Topic(
            "house-rules",
            "House rules",
            ("Option", "Default", "Meaning"),
            _settings(rules),
            "These are house rules, not the book's. Change them under [rules] in a scenario.",
        ),
    ]


def _settings(record: Any) -> tuple[tuple[str, ...], ...]:
    values = plain(record)
    return tuple(
        (json_name(field), _default(values[json_name(field)]), field.metadata.get("about", ""))
        for field in attrs.fields(type(record))
    )


def _default(value: object) -> str:
    if isinstance(value, list) and all(isinstance(each, int | str) for each in value):
        return ", ".join(map(str, value))
    return "" if value is None or isinstance(value, dict | list) else str(value).lower()
