"""Which entries are in force.

Undoable entries form a tree: each one's parent is the entry that was in force when it was given. An undo moves the
head towards the root and a redo moves it back. A restore moves it anywhere. No entry is ever removed.
"""

from collections.abc import Iterator
from copy import copy


class History:
    def __init__(self) -> None:
        self.head = 0
        self.heads: list[int] = []  # the head as it stood after each entry
        self.parents: dict[int, int] = {}
        self.depths: dict[int, int] = {0: 0}
        self._redoable: list[int] = []

    def advance(self) -> None:
        """The next entry is an undoable input."""
        n = len(self.heads)
        self.parents[n] = self.head
        self.depths[n] = self.depths[self.head] + 1
        self.head = n
        self._redoable.clear()
        self.heads.append(n)

    def stay(self) -> None:
        """The next entry leaves the fight where it is."""
        self.heads.append(self.head)

    def undo(self, to: int) -> list[int]:
        """The next entry is an undo. Returns what it takes back, latest first."""
        undone = self.between(self.head, to)
        if not undone:
            raise ValueError(f"it undoes to entry {to}, which takes nothing back")
        self._redoable += undone
        self.head = to
        self.stay()
        return undone

    def redo(self, to: int) -> list[int]:
        """The next entry is a redo. Returns what it restores, earliest first: an input, and any cuts of its."""
        redone = self.between(to, self.head)[::-1] if to in self.parents else []
        if not redone or self._redoable[: -len(redone) - 1 : -1] != redone:
            raise ValueError(f"it redoes entry {to}, which is not the last one undone")
        del self._redoable[-len(redone) :]
        self.head = to
        self.stay()
        return redone

    def redoables(self) -> Iterator[int]:
        """In the order in which they would be redone."""
        return reversed(self._redoable)

    def restore(self, to: int) -> None:
        if to not in self.depths:
            raise ValueError(f"it restores entry {to}, which is not one that can be in force")
        if to != self.head:
            self._redoable.clear()
        self.head = to
        self.stay()

    @property
    def redoable(self) -> int | None:
        return next(self.redoables(), None)

    def lineage(self, n: int) -> Iterator[int]:
        """The undoable entries that lead to `n`, latest first."""
        while n:
            yield n
            n = self.parents[n]

    def between(self, n: int, ancestor: int) -> list[int]:
        """The entries from `n` back to just after `ancestor`; none if it is no ancestor."""
        steps = []
        while n > max(ancestor, 0):
            steps.append(n)
            n = self.parents[n]
        return steps if n == ancestor else []

    def route(self, start: int, end: int) -> tuple[list[int], list[int]]:
        """From one head to another: the entries left, latest first, and those entered, earliest first."""
        left, entered = [], []
        while start != end:
            if start > end:
                left.append(start)
                start = self.parents[start]
            else:
                entered.append(end)
                end = self.parents[end]
        return left, entered[::-1]

    def undone(self) -> set[int]:
        return self.parents.keys() - self.lineage(self.head)

    def copy(self) -> "History":
        twin = copy(self)
        twin.heads, twin.parents = self.heads.copy(), self.parents.copy()
        twin.depths, twin._redoable = self.depths.copy(), self._redoable.copy()
        return twin
