"""Dice keys, and the faces that follow from them."""

import hmac
from collections.abc import Sequence
from hashlib import sha256

KEY_BYTES = 32


def commitment_to(key: bytes) -> str:
    return sha256(key).hexdigest()


def key_from_seed(seed: str) -> bytes:
    return sha256(seed.encode()).digest()


def stir_of(phrases: Sequence[str]) -> str:
    return sha256("\n".join(phrases).encode()).hexdigest() if phrases else ""


def face(key: bytes, stir: str, who: str, purpose: str, index: int, sides: int) -> int:
    digest = hmac.digest(key, f"{stir}:{who}:{purpose}:{index}".encode(), "sha256")
    return 1 + int.from_bytes(digest, "big") % sides
