"""Checks a log's chain and dice by docs/log-format.md alone. It imports nothing of Scuffle's."""

import hmac
import json
from hashlib import sha256

import rfc8785

UNDOABLE = {"act", "roll", "choose", "mod", "go", "rule", "join", "leave", "auto", "screen", "end"}


def chained(lines, n=0, prev="0" * 64):
    entries = [json.loads(line) for line in lines]
    for place, entry in enumerate(entries, n):
        rest = {key: value for key, value in entry.items() if key != "hash"}
        assert (entry["n"], entry["prev"]) == (place, prev), f"entry {place} is out of place"
        assert entry["hash"] == sha256(rfc8785.dumps(rest)).hexdigest(), f"entry {place} fails its hash"
        prev = entry["hash"]
    return entries


def mac(key, phrases, who, purpose, k):
    stir = sha256("\n".join(phrases).encode()).hexdigest() if phrases else ""
    return hmac.digest(key, f"{stir}:{who}:{purpose}:{k}".encode(), "sha256")


def face(digest, sides):
    return 1 + int.from_bytes(digest, "big") % sides


def first_die(roll):
    return (roll["who"], roll["purpose"]), roll["index"]


def drawn(entry):
    return [event for event in entry["events"] if event["type"] == "rolled" and "index" in event]


class Verifier:
    """`proved` counts the dice that were derived from a key, and `trusted` those that could not be."""

    def __init__(self, log):
        self.entries = chained(log.rstrip(b"\n").split(b"\n"))
        assert self.entries[0]["format"] in (1, 2)
        events = [event for entry in self.entries for event in entry["events"]]
        keys = [bytes.fromhex(event["key"]) for event in events if event.get("key")]
        self.keys = {sha256(key).hexdigest(): key for key in keys}
        self.rewinds = events[0]["undo_dice"] == "same"
        self.head, self.parents, self.stack = 0, {}, []
        self.epoch, self.counters, self.owners, self.last_faces = None, {}, {}, {}
        self.spent = {}
        self.proved = self.trusted = 0
        for entry in self.entries:
            if entry["input"]["kind"] in UNDOABLE:
                self.parents[entry["n"]], self.head, self.stack = self.head, entry["n"], []
            for event in entry["events"]:
                self.take(entry["n"], event)

    def take(self, n, event):
        match event["type"]:
            case "key-committed":
                self.epoch = {"key": self.keys.get(event["commitment"]), "phrases": [], "lost": False, "drew": False}
            case "key-revealed":
                self.epoch["lost"] = event["key"] is None
            case "stirred":
                assert not self.epoch["drew"], f"entry {n} stirs too late"
                self.epoch["phrases"].append(event["phrase"])
            case "forked":
                assert event["receipt"] == f"{n - 1}:{self.entries[n - 1]['hash'][:32]}"
                self.owners, self.last_faces = {}, {}
            case "undone":
                self.undo(event["to"])
            case "redone":
                self.redo(event["to"])
            case "restored":
                self.restore(event["to"])
            case "rolled" if "index" in event:
                self.roll(n, event)

    def undo(self, to):
        while self.head != to:
            self.stack.append(self.head)
            self.leave(self.rewinds)

    def redo(self, to):
        assert to in self.stack
        while self.head != to:
            self.enter(self.stack.pop(), self.rewinds)

    def restore(self, to):
        self.stack, way = self.stack * (to == self.head), [to]
        while way[-1]:
            way.append(self.parents[way[-1]])
        while self.head not in way:
            self.leave(rewinds=True)
        for n in reversed(way[: way.index(self.head)]):
            self.enter(n, counts=True)

    def leave(self, rewinds):
        for roll in reversed(drawn(self.entries[self.head])):
            if rewinds:
                self.counters[roll["who"], roll["purpose"]] = roll["index"]
            else:
                self.spent[first_die(roll)] = roll["index"] + len(roll["faces"])
        self.head = self.parents[self.head]

    def enter(self, n, counts):
        self.head = n
        for roll in drawn(self.entries[n]):
            self.spent.pop(first_die(roll), None)
            if counts:
                self.count_past(roll)

    def count_past(self, roll):
        pile, k = (roll["who"], roll["purpose"]), roll["index"] + len(roll["faces"])
        while (pile, k) in self.spent:
            k = self.spent[pile, k]
        self.counters[pile] = k

    def roll(self, n, roll):
        pile, (count, sides) = (roll["who"], roll["purpose"]), map(int, roll["dice"].split("d"))
        assert roll["index"] == self.counters.get(pile, 0), f"entry {n} skips a die"
        assert (len(roll["faces"]), sum(roll["faces"])) == (count, roll["total"])
        self.count_past(roll)
        for k, logged in enumerate(roll["faces"], roll["index"]):
            assert self.due(pile, k, sides) in (None, logged), f"entry {n} has a wrong die"
            self.last_faces[pile, k, sides] = logged

    def due(self, pile, k, sides):
        epoch = self.owners.setdefault((pile, k), self.epoch)
        if epoch["lost"]:
            if (pile, k, sides) in self.last_faces:
                return self.last_faces[pile, k, sides]
            epoch = self.epoch
        epoch["drew"] = True
        if epoch["key"] is None:
            self.trusted += 1
            return None
        self.proved += 1
        return face(mac(epoch["key"], epoch["phrases"], *pile, k), sides)
