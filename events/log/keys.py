"""Dice keys, and the faces that follow from them."""

import hmac
from hashlib import sha256

KEY_BYTES = 32


def commitment_to(key: bytes) -> str:
    return sha256(key).hexdigest()


def key_from_seed(seed: str) -> bytes:
    return sha256(seed.encode()).digest()


class Stirring:
    """The SHA-256 of a key's phrases joined by newlines, or empty with none. Each phrase is hashed only once."""

    def __init__(self) -> None:
        self.stir = ""
        self._digest = sha256()

    def then(self, phrase: str) -> "Stirring":
        after = Stirring()
        after._digest = self._digest.copy()
        after._digest.update((f"\n{phrase}" if self.stir else phrase).encode())
        after.stir = after._digest.hexdigest()
        return after


def face(key: bytes, stir: str, who: str, purpose: str, index: int, sides: int) -> int:
    digest = hmac.digest(key, f"{stir}:{who}:{purpose}:{index}".encode(), "sha256")
    return 1 + int.from_bytes(digest, "big") % sides
