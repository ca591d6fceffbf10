"""The schemas of events, inputs and entries."""

from events.inputs import INPUTS
from events.log.codec import Json
from events.systems import SYSTEMS
from projections.narration.transcript import Entry
from projections.state.projection import projection_of
from scuffle.schema.answers import POSTS
from scuffle.schema.definitions import Definitions, closed, constant, title

_HASH = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
_LINES = {"type": "array", "items": {"type": "string"}}

_STUB: Json = {
    "n": {"type": "integer"},
    "prev": _HASH,
    "at": {"type": "string", "format": "date-time"},
    "by": {"type": "string", "description": "The seat that gave the input"},
    "hash": _HASH,
}
_SIGNATURE = {"type": "string", "pattern": "^[0-9a-f]{128}$"}
_SIGNED = {"line": {"type": "string"}, "after": {"type": "integer"}, "signature": _SIGNATURE}

_MARKS: Json = {
    "format": {"type": "integer", "description": "In entry 0: the version of the log format"},
    "salt": {"type": "string", "description": "On a plot, so that its hash does not give it away"},
    "screen_salt": {"type": "string", "description": "While anyone is screened, so that its hash gives no number away"},
    "request": {**_HASH, "description": "A digest of the seat and the idempotency key"},
    "asked": {**_HASH, "description": "A digest of the idempotency key and the line"},
    "repeats": {"type": "integer", "description": "The entry that an amendment gives again"},
    "host": {**_HASH, "description": "In entry 0: the host's public key"},
    "signed": {
        "description": "From a claimed seat: its line, the entry that it had last seen, and its signature",
        **closed(_SIGNED, _SIGNED),
    },
    "more": {**constant(True), "description": "The line that made it made the next entry too"},
}
"""What the log holds on only some entries."""

_TOLD: Json = {
    "text": {**_LINES, "description": "The blow-by-blow, a line an item"},
    "posts": {**_LINES, "description": POSTS},
    "line": {"type": "string", "description": "With `lines=true`: its input in the notation"},
    "undone": constant(True),
    "host_signature": {**_SIGNATURE, "description": "For a claimed seat: the host's, on this entry's number and hash"},
}
"""What is no part of the log, or of the hash."""


def define(definitions: Definitions) -> None:
    events = {tag: kind for system in SYSTEMS for tag, kind in projection_of(system).event_types.items()}
    for union, key, kinds in (("Event", "type", events), ("Input", "kind", INPUTS)):
        options = [
            definitions.define(title(tag) + union, kind, "logged", **{key: constant(tag)})
            for tag, kind in kinds.items()
        ]
        definitions.union(union, f"Told apart by `{key}`. A field at its default is left out.", options, told_by=key)

    whole = _STUB | {"input": definitions.ref("Input"), "events": {"type": "array", "items": definitions.ref("Event")}}
    named = definitions.named
    named["LogEntry"] = {
        "description": "One line of a log.",
        **closed(whole | _MARKS, whole),
        "additionalProperties": True,
    }
    unsealed = {"sealed": {**constant(False), "description": "Never sent, so `sealed` tells a sealed entry apart"}}
    named["OpenEntry"] = {
        "description": "A line of the log, with its blow-by-blow.",
        **closed(whole | _MARKS | _TOLD | unsealed, [*whole, "text"]),
    }
    named["SealedEntry"] = {
        "description": "An entry that this seat may not see yet, such as another's plot.",
        **closed(_STUB | {"sealed": constant(True)} | _TOLD, [*_STUB, "sealed", "text"]),
    }
    glimpse = {"type": "object", "description": "With only the fields that give away no screened sheet"}
    left = {
        "input": {**glimpse, "properties": {"kind": {"type": "string"}}, "required": ["kind"]},
        "events": {
            "type": "array",
            "items": {**glimpse, "properties": {"type": {"type": "string"}}, "required": ["type"]},
        },
        "screened": constant(True),
    }
    named["ScreenedEntry"] = {
        "description": "An entry with its dice and outcomes, and without a screened fighter's numbers.",
        **closed(_STUB | left | _MARKS | _TOLD | unsealed, [*_STUB, *left, "text"]),
    }
    named["Entry"] = {
        "description": "An entry as a seat sees it.",
        "oneOf": [definitions.ref("OpenEntry"), definitions.ref("SealedEntry"), definitions.ref("ScreenedEntry")],
    }
    definitions.stand_ins[Entry] = "Entry"
