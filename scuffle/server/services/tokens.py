"""Seats' tokens. Only their digests are stored."""

import hmac
import secrets
from collections.abc import Iterable
from hashlib import sha256

from events.seats import seat_named
from events.stores.archive import Seats

_TOKEN_BYTES = 24


def new_tokens(seats: Iterable[str]) -> dict[str, str]:
    return {seat: secrets.token_urlsafe(_TOKEN_BYTES) for seat in seats}


def digest(token: str) -> str:
    # 192 random bits need no salt and no slow hash.
    return sha256(token.encode(errors="replace")).hexdigest()


def digests(tokens: dict[str, str]) -> Seats:
    return {seat: digest(token) for seat, token in tokens.items()}


def holder(token: str, seats: Seats) -> str | None:
    """Whose token it is. Every seat is compared, each in constant time."""
    given = digest(token).encode()
    matches = [seat for seat, kept in seats.items() if hmac.compare_digest(given, str(kept).encode())]
    return matches[0] if matches else None


def displaced(seats: Seats, seat: str) -> list[str]:
    """One token speaks for a fighter, so a new one ends every seat that shares a fighter with it."""
    fighters = seat_named(seat).fighters
    return sorted(each for each in seats if each == seat or seat_named(each).fighters & fighters)
