"""One hand's grip (Sword and Axe, H3.2)."""

from combat.lifecycles.lifecycle import Lifecycle

GRAPPLE = Lifecycle(
    "grapple",
    [
        ("grip", "free", "held"),
        ("tighten", "held", "held"),
        ("break-free", "held", "broken"),
        ("let-go", "held", "released"),
    ],
)
