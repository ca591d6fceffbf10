"""Fights whose players have devices, and a signer for the inputs that no honest device would send."""

import json
import warnings

from events.log.signatures import Signer, input_message
from events.stores.memory import MemoryStore
from scuffle import Fight, Player, audit
from tests.scuffle.evidence.forging import entries_of
from tests.support import scenario

STURDY = {
    "sword-and-axe": {"a": 200, "hp": 500, "amr": 10, "ws": 4},
    "spells-and-swords": {"wound_level": 500},
    "car-wars": {"dp": 500},
}


class Table:
    """Ada and Bo have claimed their seats, unless `claimed` says otherwise."""

    def __init__(self, folder, system="sword-and-axe", claimed=("ada", "bo"), log=None, sheets=None, **terms):
        sheets = {name: STURDY[system] | sheet for name, sheet in (sheets or {"Ada": {}, "Bo": {}}).items()}
        self.folder = folder
        self.fight = Fight.create(scenario(system, **sheets) | terms, log)
        self.players = {}
        for seat in claimed:
            self.device(seat).claim()
        self.ada, self.bo = self.players.get("ada"), self.players.get("bo")

    def device(self, seat, name=None, fight=None):
        player = Player(fight or self.fight, seat, self.folder / f"{name or seat}.keyring")
        self.players.setdefault(seat, player)
        return player

    def sync(self):
        """Until no device has more to give. Returns their notices."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            while sum(len(player.sync()) for player in self.players.values()):
                pass
        return [str(each.message) for each in caught]

    def exchange(self):
        self.ada.do("ada punch bo")
        self.bo.do("bo punch ada")
        self.fight.do("go")
        self.sync()

    def waiting(self):
        return [(each.kind, each.who) for each in self.fight.status().waiting]

    def entries(self):
        return entries_of(self.fight.log())

    def rolls(self):
        return [event for entry in self.fight.replay() for event in entry.events if event.type == "rolled"]

    def copy(self, count=None):
        """The host's copy of the first entries, with his keys."""
        return Fight.open(MemoryStore(self.fight.log().splitlines()[:count], self.fight.stored_keys()))

    def audit(self, log=None):
        return audit(log or self.fight, witnesses=[player.witness() for player in self.players.values()])

    def signature(self, seat, line, after=-1, signed_as=None):
        """The arguments of `give` for a line that her device signed and nobody has sent."""
        secret = json.loads((self.folder / f"{seat}.keyring").read_bytes().splitlines()[0])["secret"]
        entry = self.entries()[after]
        signature = Signer(bytes.fromhex(secret)).sign(input_message(entry["hash"], signed_as or seat, line))
        return {"line": line, "seat": signed_as or seat, "after": entry["n"], "signature": signature}


def kinds(report):
    return {act.kind for act in report.discretion}
