"""A forger's tools, and fights to use them on."""

import base64
from functools import cache
from hashlib import sha256
from random import Random
from unittest.mock import patch

import orjson

from fixtures import freeze
from scuffle import Fight
from tests.support import scenario


@cache
def recorded(system):
    """A short fight with a bit of everything, and its keys revealed."""
    with patch("secrets.token_bytes", Random(4).randbytes):
        return freeze.record(system, Random(2), inputs=0).log()


def duel(log=None, ada=(), bo=(), rules=None, **terms):
    """Sword and Axe with fair dice. Neither can miss a blow at the other, or fall to a few."""
    sturdy = {"a": 200, "hp": 500, "amr": 10, "ws": 4}
    cast = scenario("sword-and-axe", rules, Ada=sturdy | dict(ada), Bo=sturdy | dict(bo))
    return Fight.create(cast | terms, log)


def give(fight, *lines, seat="gm"):
    return [fight.do(line, seat) for line in lines][-1]


def entries_of(log):
    return [orjson.loads(line) for line in log.splitlines()]


def rolls_of(entry):
    return [event for event in entry.events if event.type == "rolled"]


def canonical(value):
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def crudely(entries):
    return b"".join(canonical(entry) + b"\n" for entry in entries)


def rehashed(entries):
    """Renumbered, and with every hash worked out anew."""
    linked = []
    for n, entry in enumerate(entries):
        linked.append(with_hash({**entry, "n": n, "prev": linked[-1]["hash"] if n else "0" * 64}))
    return crudely(linked)


def with_hash(entry):
    rest = {key: value for key, value in entry.items() if key != "hash"}
    return {**rest, "hash": sha256(canonical(rest)).hexdigest()}


def variants(value):
    """The value with one field changed, for each field in it however deep."""
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            changes = list(variants(inner))
            # A table of house rules can run to a thousand like cells, and an even spread of them must do.
            stride = len(changes) // 12 + 1 if key == "rules" else 1
            yield from ({**value, key: changed} for changed in changes[::stride])
    elif isinstance(value, list) and value:
        for place, inner in enumerate(value):
            yield from (replaced(value, place, changed) for changed in variants(inner))
    elif isinstance(value, bool):
        yield not value
    else:
        yield value + 1 if isinstance(value, int) else f"{value}x" if isinstance(value, str) else [1]


def replaced(items, place, item):
    return [*items[:place], item, *items[place + 1 :]]


def first_event(entries, tag, **fields):
    """The number of its entry, and the event itself to be changed in place."""
    return next(
        (entry["n"], event)
        for entry in entries
        for event in entry["events"]
        if event["type"] == tag and fields.items() <= event.items()
    )


def change_die(roll):
    old = roll["faces"][0]
    roll["faces"][0] = 2 if old == 1 else old - 1
    roll["total"] = sum(roll["faces"])


def claim_revision(entries, revision):
    entries[0]["input"]["revision"] = entries[0]["events"][0]["revision"] = revision


def as_export(log):
    inside = base64.encodebytes(log).decode()
    return f'<!doctype html>\n<script type="application/x-scuffle-log" id="scuffle-log">{inside}</script>'.encode()


def said(report):
    return "\n".join([report.headline, *(line.text for section in report.sections for line in section.lines)])
