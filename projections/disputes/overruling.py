"""Signed inputs that the game master took back or replaced. The audit and a player's device both watch for them."""

from events.immutable import frozen
from events.inputs import GM, INPUTS
from events.log.codec import Json
from events.log.history import History
from projections.state.seals import MOVES_THE_HEAD


@frozen
class Overruled:
    """Entry `by` took back or replaced entry `entry`, which `seat` had signed."""

    by: int
    entry: int
    seat: str
    line: str
    replaced: bool


class Overrulings:
    """Takes each entry after those of `so_far`, as any seat sees it. So it keeps a history of its own."""

    def __init__(self, so_far: History | None = None) -> None:
        self.history = so_far.copy() if so_far else History()
        self._signed: dict[int, Json] = {}
        self._plots: dict[int, tuple[int, ...]] = {}  # after an entry: the signed plots that wait to be played

    def see(self, entry: Json) -> list[Overruled]:
        n, events = entry["n"], entry.get("events", ())
        if events and events[0]["type"] in MOVES_THE_HEAD:
            left, _ = self.history.route(self.history.head, events[0]["to"])
            self.history.restore(events[0]["to"])
            return [self._overruled(n, each, False) for each in left if each in self._signed and entry["by"] == GM]
        if "input" in entry and not INPUTS[entry["input"]["kind"]].undoable:
            self.history.stay()
            return []
        waiting = self._plots.get(self.history.head, ())
        self.history.advance()
        if "signed" in entry and entry["input"]["kind"] != "cut":
            self._signed[n] = {key: entry[key] for key in ("by", "input", "signed")}
        return self._see_plots(entry, waiting) if waiting or n in self._signed else []

    def _see_plots(self, entry: Json, waiting: tuple[int, ...]) -> list[Overruled]:
        n, gone = entry["n"], []
        for event in entry.get("events", ()):
            if event["type"] == "plotted":
                gone = [each for each in waiting if self._is_replaced(each, event)]
                waiting = (*(each for each in waiting if each not in gone), *[n] * (n in self._signed))
            elif event["type"] in ("plots-shown", "fight-ended"):
                waiting = ()
        self._plots[n] = waiting
        return [self._overruled(n, each, True) for each in gone if entry["by"] == GM]

    def _is_replaced(self, n: int, plotted: Json) -> bool:
        act = {key: value for key, value in self._signed[n]["input"].items() if key != "kind"}
        if act["actor"] != plotted["who"]:
            return False
        if act["verb"] == "wait" and not plotted["plots"]:
            return False
        return act not in plotted["plots"]

    def _overruled(self, by: int, n: int, replaced: bool) -> Overruled:
        signed = self._signed[n]
        return Overruled(by, n, signed["by"], signed["signed"]["line"], replaced)
