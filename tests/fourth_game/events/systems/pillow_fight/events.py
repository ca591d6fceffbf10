from events.common import Event
from events.immutable import frozen


@frozen
class BoutEnded(Event, tag="bout-ended"):
    """Gives the round that is to be played next."""

    round: int
