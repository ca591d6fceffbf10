"""A grab with one hand, claw or jaw (Spells & Swords, Grabs)."""

from combat.lifecycles.lifecycle import Lifecycle

GRAB = Lifecycle(
    "grab",
    [
        ("grab", "free", "held"),
        *((step, "held", "held") for step in ("attack", "follow-up", "haul", "ease")),
        ("break-free", "held", "escaped"),
        ("let-go", "held", "released"),
        ("lapse", "held", "lapsed"),
    ],
)
