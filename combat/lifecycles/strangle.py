"""A strangle, which rests on a neck grip (Sword and Axe, H3.5)."""

from combat.lifecycles.lifecycle import Lifecycle

STRANGLE = Lifecycle(
    "strangle",
    [
        ("strangle", "free", "strangling"),
        ("hasten", "strangling", "strangling"),
        ("break-free", "strangling", "escaped"),
        ("let-go", "strangling", "released"),
        ("kill", "strangling", "killed"),
    ],
)
