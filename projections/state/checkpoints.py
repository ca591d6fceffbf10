"""States kept in memory, so that reaching any entry costs the same however long the fight is."""

from projections.state.fight import AnyState

EVERY = 16
RECENT = 64


class Checkpoints:
    """Keeps every sixteenth state along each branch, and the last few that were used."""

    def __init__(self) -> None:
        self._kept: dict[int, AnyState] = {}
        self._recent: dict[int, AnyState] = {}

    def get(self, n: int) -> AnyState | None:
        return self._recent.get(n) or self._kept.get(n)

    def offer(self, n: int, depth: int, state: AnyState) -> None:
        if depth % EVERY == 0:
            self._kept[n] = state
            return
        if len(self._recent) >= RECENT:
            self._recent = dict(list(self._recent.items())[RECENT // 2 :])
        self._recent[n] = state

    def copy(self) -> "Checkpoints":
        twin = Checkpoints()
        twin._kept, twin._recent = self._kept.copy(), self._recent.copy()
        return twin
