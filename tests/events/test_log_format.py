"""docs/log-format.md is true, and is enough to write a verifier from."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from events.inputs import INPUTS
from events.log import chain, keys, signatures
from scuffle import Fight, Refused, audit
from tests.events import verifier
from tests.scuffle.evidence.forging import change_die, duel, entries_of, first_event, rehashed
from tests.support import FIXTURES

PAGE = (Path(__file__).parents[2] / "docs" / "log-format.md").read_text(encoding="utf-8")
FROZEN = sorted((FIXTURES / "logs" / "format-1").glob("*.jsonl"))


def test_the_chain_vectors_hold_for_the_verifier_and_for_scuffle():
    lines = re.search(r"```jsonl\n(.*?)\n```", PAGE, re.S)[1].encode().split(b"\n")
    first = entries_of(lines[0])[0]
    entries = verifier.chained(lines, first["n"], first["prev"])
    assert [chain.link({key: each[key] for key in each.keys() - {"hash"}}) for each in entries] == lines
    assert f"`{chain.receipt(entries[-1]['n'], entries[-1]['hash'])}`" in PAGE
    request = duel().do('note "x"', "bo", idempotency_key="k1").to_dict()["request"]
    assert entries[1]["request"] == sha256(b"2:bo2:k1").hexdigest() == request


def test_the_dice_vectors_hold_for_the_verifier_and_for_scuffle():
    key = sha256(b"ford").digest()
    assert keys.key_from_seed("ford") == key
    assert f"key `{key.hex()}`\n- commitment `{keys.commitment_to(key)}`" in PAGE
    rows = re.findall(r"^\| ([\w, ]+) \| (\w+) \| (\w+) \| (\d+) \| (\d+) \| `(\w+)` \| (\d+) \|$", PAGE, re.M)
    for said, who, purpose, k, sides, begins, face in rows:
        phrases, stirring = [] if said == "none" else said.split(", "), keys.Stirring()
        for phrase in phrases:
            stirring = stirring.then(phrase)
        digest = verifier.mac(key, phrases, who, purpose, k)
        assert digest.hex().startswith(begins)
        ours = keys.face(key, stirring.stir, who, purpose, int(k), int(sides))
        assert verifier.face(digest, int(sides)) == ours == int(face)
    assert len(rows) == 6


def test_the_signature_vectors_hold_for_the_verifier_and_for_scuffle():
    page = (FIXTURES.parent / "docs" / "log-signatures.md").read_text(encoding="utf-8")
    key, signature, host, hosts, link_0, link_1, stir = re.findall(r"\| `([0-9a-f]{64,})` \|", page)
    digest, last = re.findall(r'"hash":"(\w+)"', PAGE)[2], sha256(b"last").hexdigest()
    assert verifier.is_signed(key, f"scuffle-input:{digest}:zoë:zoë attack bo", signature)
    assert verifier.is_signed(host, f"scuffle-entry:3:{digest}", hosts)
    assert (verifier.hashed(last, 4094), verifier.hashed(link_1, 1)) == (link_1, link_0)
    assert verifier.stir_of(["salt"], [link_1, last]) == stir == keys.mixed(verifier.stir_of(["salt"]), [last, link_1])
    ours = signatures.Signer(sha256(b"ada").digest())
    assert (ours.key, ours.sign(signatures.input_message(digest, "zoë", "zoë attack bo"))) == (key, signature)


def test_the_page_lists_every_input_and_whether_it_is_undoable():
    rows = re.findall(r"^\| (`.*?`) \| (Yes|No) \|", PAGE, re.M)
    listed = {kind: answer == "Yes" for kinds, answer in rows for kind in re.findall(r"`(\w+)`", kinds)}
    assert listed == {kind: each.undoable for kind, each in INPUTS.items()}


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(max_codepoint=127)), inner),
        max_leaves=8,
    )
)
def test_the_canonical_form_is_rfc_8785_for_every_value_that_a_log_can_hold(value):
    assert chain.canonical(value) == rfc8785.dumps(value)


@pytest.mark.parametrize("log", FROZEN, ids=lambda log: log.stem)
def test_the_verifier_proves_every_die_of_a_frozen_log_and_catches_a_changed_one(log):
    checked = verifier.Verifier(log.read_bytes())
    assert (checked.proved > 0, checked.trusted) == (True, 0)
    entries = entries_of(log.read_bytes())
    n, roll = first_event(entries, "rolled", source="fair")
    change_die(roll)
    with pytest.raises(AssertionError, match=f"entry {n} has a wrong die"):
        verifier.Verifier(rehashed(entries))


@pytest.mark.parametrize(("undo_dice", "seed"), [("same", 1), ("same", 2), ("same", 3), ("fresh", 4)])
def test_the_verifier_follows_undos_stirs_lost_keys_and_forks(log, undo_dice, seed):
    picker = Random(seed)
    fight = duel(log, ada={"weapons": [{"name": "axe", "damage": "2d8"}]}, undo_dice=undo_dice)
    moves = [
        *[["ada strike bo", "bo punch ada", "go"], ["ada kick bo", "go"], ["undo"] * 2, ["undo"] * 7] * 2,
        *(["redo"], ["reveal"], ['stir "more"'], ["lose"], ["fork"]),
    ]
    for step, line in enumerate(line for _ in range(45) for line in picker.choice(moves)):
        if line == "fork":
            fight = fight.fork(log := log.with_name(f"{step}.jsonl"), at=fight.reveal().n - 1)
        elif line == "lose":
            Path(f"{log}.key").unlink()
            (fight := Fight.open(log)).reveal()
        else:
            with suppress(Refused):
                fight.do(line, "bo" if line.startswith("stir") else "gm")
    fight.reveal()
    checked = verifier.Verifier(fight.log())
    assert checked.proved
    assert audit(fight.log()).verdict == ("unconfirmed" if checked.trusted else "verified")
