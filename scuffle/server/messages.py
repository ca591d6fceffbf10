"""The queries, bodies and answers that only the HTTP API has. Requests are read, and described, from these."""

from typing import Literal

from events.fields import required, setting
from events.immutable import frozen
from events.log.codec import Json
from projections.narration.transcript import Entry, Format
from scuffle.schema.answers import Action

PAGE = 1000


@frozen
class At:
    at: int | None = setting(None, "The entry after which to take the fight; by default, the last", low=0)


@frozen
class Whose(At):
    fighter: str | None = setting(None, "FIGHTERS; by default, every fighter that the seat speaks for")
    takes: bool = setting(True, "false leaves each `takes` empty, which is several times quicker in a crowd")


@frozen
class Key:
    key: bool = setting(False, "Adds `has_key`")


@frozen
class OneAction:
    line: str = required("One action, such as a `line` from /actions")


@frozen
class Formatted:
    format: Format = setting("plain", "markdown adds `posts`: the text for a chat, in pieces that each fit a message")


@frozen
class EntryPage(Formatted):
    replay: Literal["in-force", "all"] | None = setting(
        None, "As `scuffle replay`: those in force, or all with the `undone` marked, up to the first that is sealed"
    )
    lines: bool = setting(False, "Adds `line` to each entry: its input in the notation")
    after: int = setting(-1, "The last entry that the client has", low=-1)
    limit: int = setting(PAGE, f"The most entries to give; never more than {PAGE}", low=1)


@frozen
class FightPage:
    after: str = setting("", "The last id that the client has")
    limit: int = setting(PAGE, f"The most fights to give; never more than {PAGE}", low=1)
    meta: tuple[str, ...] = setting((), "KEY:VALUE, which a fight's meta must hold. Repeat it for more")
    archived: Literal["", "false", "true", "all"] = setting("false", "true: only archived fights; all: those too")


@frozen
class StreamStart:
    after: int = setting(-1, "The last entry that the client has. Last-Event-ID overrides it", low=-1)


@frozen
class Receipts:
    receipts: str = setting("", "Any text with receipts in it, such as a pasted thread")
    receipt: tuple[str, ...] = setting((), "One receipt. Repeat it for more")

    def given(self) -> list[str]:
        return [*filter(None, [self.receipts]), *self.receipt]


@frozen
class Audited(Receipts):
    story: bool = setting(False, "Adds `story`: the entries that passed the audit, and each fighter's part in them")


@frozen
class Upload:
    log: str = required("The text of a log or an export")
    receipts: str | tuple[str, ...] = setting("", "Any text with receipts in it, or a list of them")
    witnesses: tuple[str | Json, ...] = setting((), "What players' devices kept: each the text of one, or its object")


@frozen
class FightChange:
    """What is left out stays as it is."""

    archived: bool | None = setting(None, "An archived fight is read-only and unlisted, and can be deleted")
    meta: dict[str, str | None] | None = setting(None, "Tags to add or replace. A null removes one")


@frozen
class NewSeat:
    """Give one of the two."""

    fighters: tuple[str, ...] | None = setting(None, "The fighters that the token speaks for")
    seat: str | None = setting(None, "gm, spectator, or fighters' ids with commas between")


@frozen
class NewLine:
    """A line of the notation. An item of /actions can be sent back whole, with `at`, `with` or `extras` added."""

    line: str = required('Such as "ada punch bo", "roll 3 4" or "undo"')
    actor: str | None = None
    verb: str | None = None
    target: str | None = None
    signature: str | None = setting(None, "From a claimed seat, with `after`: Ed25519, in hex")
    takes: tuple[Json, ...] = setting((), "Passed over")
    at: str | None = None
    with_: str | None = None
    extras: tuple[tuple[str, str], ...] = ()


@frozen
class Since:
    after: int | None = setting(None, "It is stale if anything but notes and others' plots came since", low=0)


@frozen
class Started:
    """`seats` holds each seat's token. They are shown this once."""

    id: str
    seats: dict[str, str]


@frozen
class Issued:
    """`replaced` lists the seats whose old tokens no longer work."""

    seat: str
    token: str
    replaced: tuple[str, ...]


@frozen
class Sitter:
    """`fighters` is empty for the game master and spectators."""

    seat: str
    fighters: tuple[str, ...]
    address: str | None = setting(None, "Where other machines reach the server, if they can", brief=True)
    archived: bool = setting(False, "Whether the fight is archived, and so read-only", brief=True)
    has_key: bool | None = setting(None, "Whether the server has the key that the next die comes from", brief=True)


@frozen
class Listed:
    """The times are those of the first entry and the last."""

    id: str
    title: str
    system: str
    entry: int
    started_at: str
    updated_at: str
    over: bool
    winner: str | None
    archived: bool
    meta: dict[str, str]


@frozen
class Unreadable:
    """A fight whose log does not open. It can still be archived and deleted."""

    id: str
    code: Literal["damaged", "newer", "storage"]
    detail: str
    archived: bool
    meta: dict[str, str]


@frozen
class Fights:
    """In order of id. If there are `more`, give `next` as `after`."""

    fights: tuple[Listed, ...]
    unreadable: tuple[Unreadable, ...]
    more: bool
    next: str | None


@frozen
class Labels:
    id: str
    archived: bool
    meta: dict[str, str]


@frozen
class Actions:
    actions: tuple[Action, ...]


@frozen
class Entries:
    entries: tuple[Entry, ...]
    more: bool


@frozen
class Health:
    """`open_fights` counts those in this server's memory."""

    status: Literal["ok"]
    open_fights: int
