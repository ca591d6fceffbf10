"""A subdual (Spells & Swords, Grapple Rules).

It is `contested` while the foe's first whole turn in it is under way, and `secured` once that turn has ended.
"""

from combat.lifecycles.lifecycle import Lifecycle

_IN_FORCE = ("held", "contested", "secured")

SUBDUAL = Lifecycle(
    "subdual",
    [
        ("subdue", "free", "held"),
        ("foe-turn-begins", "held", "contested"),
        ("foe-turn-ends", "contested", "secured"),
        *((step, state, state) for step in ("hold", "talk", "ease") for state in _IN_FORCE),
        *((step, "secured", "secured") for step in ("pressure", "hurt-limb", "break-limb", "disarm", "try-to-kill")),
        ("kill", "secured", "killed"),
        *(("break-free", state, "escaped") for state in _IN_FORCE),
        *(("let-go", state, "released") for state in _IN_FORCE),
        *(("lapse", state, "lapsed") for state in _IN_FORCE),
    ],
)
