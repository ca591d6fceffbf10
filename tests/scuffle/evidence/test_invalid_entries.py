"""A forged log is refused or read, and never ends in a traceback."""

from hashlib import sha256
from random import Random

import pytest

from scuffle import DamagedLog, Fight, ScuffleError, explain, export_html
from tests.scuffle.evidence.forging import duel, entries_of, give, recorded, rehashed, replaced


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"count":2', b'"count":2.0', "whole numbers"),
        (b'"count":2', b'"count":2e30', "whole numbers"),
        (b'"count":2', b'"count":9007199254740993', "too large"),
        (b'"count":2', b'"count":1,"count":2', "repeats a key"),
        (b'"kind":"go"', '"kind":"go","zoë":1'.encode(), "not ASCII"),
        (b'"n":1', b'"n":1,"o":1', "never writes"),
        (b'"n":1', b'"more":false,"n":1', "`more`"),
        (b'"at":"', b'"at":"x', "not a time"),
    ],
)
def test_an_entry_that_the_format_calls_invalid_does_not_open_though_its_bytes_match_its_hash(old, new, cause):
    fight = duel()
    digest = give(fight, "go 2").hash.encode()
    first, line = fight.log().splitlines()
    line = line.replace(old, new)
    line = line.replace(digest, sha256(line.replace(b'"hash":"%b",' % digest, b"")).hexdigest().encode())
    with pytest.raises(DamagedLog, match=cause):
        Fight.open(b"\n".join([first, line]))


def spoilt(value, picker):
    """The value with one part of it, however deep, replaced or taken out."""
    if isinstance(value, dict) and value and picker.random() < 0.95:
        key = picker.choice([*value])
        rest = {each: inner for each, inner in value.items() if each != key}
        return rest if picker.random() < 0.1 else {**rest, key: spoilt(value[key], picker)}
    if isinstance(value, list) and value and picker.random() < 0.9:
        place = picker.randrange(len(value))
        return replaced(value, place, spoilt(value[place], picker))
    if type(value) in (int, str) and picker.random() < 0.7:
        return picker.choice([-1, 0, 2**52] if type(value) is int else ["", "nobody", "gm"])
    return picker.choice([None, [], {}, "x", 7, [[]]])


def test_a_forged_log_never_ends_in_a_traceback(system):
    entries, picker, opened = entries_of(recorded(system)), Random(system), 0
    who = entries[0]["events"][2]["who"]
    looks = [
        lambda fight: [each.text("markdown") for each in fight.replay(everything=True, seat=who)],
        lambda fight: [each.told() for each in fight.entries()],
        lambda fight: [fight.status(at).to_dict() for at in (None, 5)],
        lambda fight: explain(fight, who).text(),
        lambda fight: fight.actions(),
        lambda fight: export_html(fight) if opened % 8 == 0 else None,
    ]
    for _ in range(12):
        n = picker.randrange(len(entries))
        part = picker.choice(["input", "events", "events", "events"])
        forged = rehashed(replaced(entries, n, {**entries[n], part: spoilt(entries[n][part], picker)}))
        for look in looks:
            try:
                look(Fight.open(forged))
                opened += 1
            except ScuffleError:
                pass
    assert opened
