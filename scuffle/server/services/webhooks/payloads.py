"""What a hook is sent. It is made from the spectator's view alone."""

import re
from collections.abc import Callable

import orjson

from events.immutable import frozen
from events.inputs import GM, SPECTATOR
from events.log.codec import Json, plain
from events.stores.catalogue.hooks import Format, Hook
from projections.narration.posts import posts
from projections.narration.transcript import Entry
from projections.phrasing import listed, markdown, printable
from projections.state.projection import projection_of
from projections.state.view import View
from projections.status import FighterStatus, Status, status_of
from scuffle.fight import Fight
from scuffle.server.services.cursor import Cursor

_DISCORD_USER = re.compile(r"(?:<@!?)?([0-9]{1,20})>?")
_NO_PREVIEWS = 4  # Discord's flag SUPPRESS_EMBEDS


@frozen
class Message:
    """`id` is the same each time that the message is sent."""

    id: str
    body: bytes


def next_messages(hook: Hook, fight: Fight) -> tuple[list[Message], Cursor]:
    """None if the hook is up to date; and where it stands once they are delivered."""
    with fight.view(SPECTATOR) as view:
        cursor = Cursor(hook.after, hook.trail).within(view.record)
        if cursor.after == view.record.last:
            return [], cursor
        entries, bodies = _FORMATS[hook.format](hook.fight, view, cursor.after + 1)
    ids = (f"msg_{hook.id}_{entries[-1].hash[:24]}_{n}" for n in range(len(bodies)))
    return list(map(Message, ids, map(orjson.dumps, bodies))), cursor.past(each.hash for each in entries)


def _json(name: str, view: View, n: int) -> tuple[list[Entry], list[Json]]:
    entry, status = Entry(view, n), status_of(view, n)
    about = {"fight": name, "title": status.title, "over": status.over, "winner": status.winner}
    data = {**about, "entry": entry.told(), "receipt": entry.receipt, "waiting": _waiting(status)}
    return [entry], [{"type": "fight.entry", "timestamp": entry.at, "data": data}]


def _discord(_: str, view: View, first: int) -> tuple[list[Entry], list[Json]]:
    """As many entries as fit in one post, since Discord takes only a few posts a second."""
    entries = [Entry(view, first)]
    for n in range(first + 1, view.record.last + 1):
        if len(posts(_told([*entries, entry := Entry(view, n)]))) > 1:
            break
        entries.append(entry)
    call, users = _call(status_of(view)) if entries[-1].n == view.record.last else ("", [])
    pieces = posts(_told(entries, call))
    mentions = [{"parse": [], "users": [user for user in users if f"<@{user}>" in piece]} for piece in pieces]
    return entries, [
        {"content": piece, "allowed_mentions": allowed, "flags": _NO_PREVIEWS}
        for piece, allowed in zip(pieces, mentions, strict=True)
    ]


def _told(entries: list[Entry], call: str = "") -> str:
    texts = [each.text("markdown", receipt=False) for each in entries]
    return "  \n".join(filter(None, [*texts, call, f"Receipt `{entries[-1].receipt}`"]))


def _call(status: Status) -> tuple[str, list[str]]:
    """Whose turn it is, and the Discord users among them."""
    if status.over:
        return "", []
    waiting, fighters = _waiting(status), {each.id: each for each in status.fighters}
    people = [fighters[who] for who in dict.fromkeys(each["who"] for each in waiting) if who != GM]
    people = [each for each in people if not each.bot]
    names = [_named(each) for each in people] or ["the game master"]
    return f"Waiting for {listed(names)}.", list(dict.fromkeys(filter(None, map(_user, people))))


def _waiting(status: Status) -> list[Json]:
    """Less those who have plotted."""
    plots = projection_of(status.system).plots
    waiting = (each for each in status.waiting if not plots or each.kind != "action" or each.who in status.yet_to_plot)
    return [*map(plain, waiting)]


def _user(fighter: FighterStatus) -> str:
    found = _DISCORD_USER.fullmatch(fighter.meta.get("discord", ""))
    return found[1] if found else ""


def _named(fighter: FighterStatus) -> str:
    name = markdown(printable(fighter.label))
    return f"{name} (<@{user}>)" if (user := _user(fighter)) else name


_FORMATS: dict[Format, Callable[[str, View, int], tuple[list[Entry], list[Json]]]] = {
    "json": _json,
    "discord": _discord,
}
