"""The scenario that a check gives back for a form to edit."""

import pytest

from events.systems import SYSTEMS
from scuffle.checks import check
from scuffle.scenarios.documents import Document
from scuffle.scenarios.examples import example
from scuffle.scenarios.scenario import load


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_reads_as_its_file_did(system):
    file = Document("example.toml", example(system).encode())
    assert load(check([file]).scenario) == load(file)


def test_it_holds_what_was_given_and_no_derived_number():
    roster = Document("party.csv", b"Name,Sz,Armour,Wounds,meta.discord\nAda,14,leather,2,42\n")
    armour = dict.fromkeys(("head", "arms", "chest", "abdomen", "legs"), "leather")
    ada = {"name": "Ada", "sz": 14, "armour": armour, "wounds": 2, "meta": {"discord": "42"}}
    assert check([roster], "sword-and-axe").scenario == {"system": "sword-and-axe", "fighters": [ada]}
