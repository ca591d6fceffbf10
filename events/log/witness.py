"""A witness: what one player's device saw of a fight, with the host's signatures on it and her own on the whole."""

from hashlib import sha256

import orjson

from events.errors import NewerLog, Refused
from events.immutable import evolve, frozen
from events.log import chain
from events.log.codec import Json, plain, structure
from events.log.signatures import Signer, verifies
from events.text import decode


@frozen
class HostSignature:
    n: int
    signature: str


@frozen
class Witness:
    """`unlogged` holds the entries that asked for a cut which she sent, and which the log never showed."""

    seat: str
    key: str
    entries: tuple[Json, ...]
    host_signatures: tuple[HostSignature, ...]
    unlogged: tuple[int, ...]
    signature: str = ""

    def signed_by(self, signer: Signer) -> bytes:
        return chain.canonical(evolve(self, signature=signer.sign(self._message()))._value()) + b"\n"

    def is_as_signed(self) -> bool:
        try:
            return verifies(self.key, self._message(), self.signature)
        except orjson.JSONEncodeError:
            return False

    def _value(self) -> Json:
        return {"witness": chain.FORMAT, **plain(self)}

    def _message(self) -> str:
        unsigned = {key: value for key, value in self._value().items() if key != "signature"}
        return f"scuffle-witness:{sha256(chain.canonical(unsigned)).hexdigest()}"


def read_witness(data: bytes, name: str) -> Witness:
    try:
        value = orjson.loads(decode(data, name))
        chain.require_known(value.pop("witness"))
        return structure(value, Witness)
    except Exception as error:  # whatever a file that is something else makes of it
        if isinstance(error, NewerLog | MemoryError):
            raise
        raise Refused(
            "unreadable",
            f"{name} is not a witness, or is not whole. "
            '"Save my witness" at the web table gives one, as does `scuffle witness LINK FILE`',
        ) from None


def is_stub(entry: Json) -> bool:
    """Whether the seat has only its hash, or a part of it that the hash does not check."""
    return "sealed" in entry or "screened" in entry


def follows(entry: Json, n: int, prev: str) -> bool:
    """Whether it is entry `n`, comes after `prev`, and has the content that its hash gives."""
    try:
        in_place = all(key in entry for key in chain.STUB_KEYS) and (entry["n"], entry["prev"]) == (n, prev)
        return in_place and (is_stub(entry) or chain.hash_of(entry) == entry["hash"])
    except orjson.JSONEncodeError:
        return False
