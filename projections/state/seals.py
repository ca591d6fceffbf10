"""Which plots are still secret. It reads bare events, so that it serves a damaged log too."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from events.inputs import GM, INPUTS
from events.log.chain import glance
from events.log.codec import Json

Owners = frozenset[str]
"""The fighters whose plots something would give away."""

_NOBODY: Owners = frozenset()
MOVES_THE_HEAD = ("undone", "redone", "restored")


class _Moment(NamedTuple):
    """How often plots have been shown, and the fight has ended, on the way to one state."""

    shown: int = 0
    ended: int = 0
    over: bool = False


class Seals:
    """A plot is sealed while the moment that it was made for lies ahead, even if it was undone or once shown."""

    def __init__(self) -> None:
        self._moments: list[_Moment] = []  # after each entry
        self._jumps: dict[int, int] = {}  # an entry that moves no fighter: the one whose state it leaves in force
        self._plots: dict[int, tuple[str, _Moment]] = {}
        self._waiting: dict[int, list[int]] = {}  # by `shown`: the plots made for that moment
        self._originals: dict[int, int] = {}
        self._found: tuple[dict[int, Owners], dict[int, Owners]] | None = None

    def reading(self, lines: Sequence[bytes]) -> "Seals":
        """Take in the lines after those already read."""
        for n in range(len(self._moments), len(lines)):
            self._add(n, glance(lines[n]))
        return self

    def copy(self) -> "Seals":
        twin = Seals()
        twin._moments, twin._jumps, twin._plots = self._moments.copy(), self._jumps.copy(), self._plots.copy()
        twin._waiting = {shown: plots.copy() for shown, plots in self._waiting.items()}
        twin._originals = self._originals.copy()
        return twin

    def _add(self, n: int, entry: Json) -> None:
        now = self._moments[-1] if n else _Moment()
        if n and not _is_undoable(entry):
            self._jumps[n] = n - 1
        if "salt" in entry:
            self._seal(n, GM, now)  # a salt with no plot beside it marks a plot that was tampered with
        for event in events_in(entry):
            if (tag := event.get("type")) == "plotted":
                self._seal(n, str(event.get("who")), now)
            elif tag == "plots-shown":
                now = _Moment(now.shown + 1, now.ended, now.over)
            elif tag in ("fight-ended", "fight-reopened"):
                now = _Moment(now.shown, now.ended + (tag == "fight-ended"), tag == "fight-ended")
            elif tag in MOVES_THE_HEAD and type(to := event.get("to")) is int and 0 <= to < n:
                self._jumps[n], now = to, self._moments[to]
        if n in self._plots and type(original := entry.get("repeats")) is int:
            self._prolong(n, original)
        self._moments.append(now)
        self._found = None

    @property
    def entries(self) -> Mapping[int, Owners]:
        """The sealed plots, and the undone entries that played them or followed from that."""
        return self._find()[0]

    @property
    def states(self) -> Mapping[int, Owners]:
        """The entries after which the state would show how a sealed plot came out."""
        return self._find()[1]

    def before(self, n: int) -> int:
        """The entry whose state entry `n` builds on."""
        return self._jumps.get(n, n - 1)

    def plots(self) -> list[int]:
        """Those that are sealed."""
        return self._sealed_until(len(self._waiting))

    def sealed_again(self, at: int) -> list[int]:
        """The plots up to entry `at` that were open after it, and are now sealed."""
        now, then = self._moments[-1], self._moments[at]
        # Unless an end of the fight lies between the two, they were all made for the seconds that do.
        until = then.shown if (then.ended, then.over) == (now.ended, now.over) else len(self._waiting)
        return [n for n in self._sealed_until(until) if n <= at and not self._waits(n, then)]

    def _sealed_until(self, until: int) -> list[int]:
        now = self._moments[-1]
        made = {n for shown in range(now.shown, until) for n in self._waiting.get(shown, ())}
        return sorted(n for n in made if self._waits(n, now))

    def _waits(self, n: int, now: _Moment) -> bool:
        _, made = self._plots[n]
        return not now.over and made.shown >= now.shown and made.ended >= now.ended

    def _seal(self, n: int, who: str, moment: _Moment) -> None:
        self._plots[n] = who, moment
        while len(self._waiting) <= moment.shown:
            self._waiting[len(self._waiting)] = []
        self._waiting[moment.shown].append(n)

    def _prolong(self, n: int, original: int | None) -> None:
        """An amendment can give a plot again for a later moment, and the original would give it away."""
        if original is None or not 0 <= original < n:
            return
        self._originals[n], later = original, self._plots[n][1]
        while original in self._plots:
            who, made = self._plots[original]
            self._seal(original, who, _Moment(max(made.shown, later.shown), max(made.ended, later.ended)))
            original = self._originals.get(original)

    def _find(self) -> tuple[dict[int, Owners], dict[int, Owners]]:
        if self._found is not None:
            return self._found
        entries = {n: frozenset([self._plots[n][0]]) for n in self.plots()} if self._moments else {}
        plotted: dict[int, Owners] = {}
        states: dict[int, Owners] = {}
        for n in range(min(entries, default=len(self._moments)), len(self._moments)):
            before = self.before(n)
            plotted[n] = plotted.get(before, _NOBODY) | entries.get(n, _NOBODY)
            played = n > 0 and self._moments[n].shown > self._moments[before].shown
            if owners := plotted[n] if played else states.get(before):
                states[n] = owners
                if n not in self._jumps:
                    entries[n] = entries.get(n, _NOBODY) | owners
        self._found = entries, states
        return self._found


def events_in(entry: Json) -> Iterator[Json]:
    """Of an entry that may hold anything."""
    events = entry.get("events")
    return (each for each in (events if isinstance(events, list) else ()) if isinstance(each, dict))


def _is_undoable(entry: Json) -> bool:
    request = entry.get("input")
    kind = INPUTS.get(str(request.get("kind"))) if isinstance(request, dict) else None
    return kind is None or kind.undoable
