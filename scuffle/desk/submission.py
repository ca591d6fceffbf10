"""One line, from its arrival to its acknowledgement: catch up, decide, append and sync, under one lock."""

from contextlib import ExitStack
from hashlib import sha256

from combat.reading import sound_text
from events.codec import Json
from events.errors import Refused
from events.seats import Seat
from projections.record import Record
from projections.transcript import Entry
from projections.view import View, require_seat
from scuffle.desk.clerk import Clerk
from scuffle.desk.commands import perform
from scuffle.desk.draft import Draft
from scuffle.notation.parser import Again, Command, Several, parse
from scuffle.results import Reply


def submit(clerk: Clerk, line: str, seat_name: str, after: int | None, key: str | None, files: bool) -> Reply:
    with clerk.lock, ExitStack() as writing:
        with clerk.store.lock():
            clerk.catch_up()
            seat = require_seat(clerk.record, seat_name)
            draft = Draft(clerk.record, seat, clerk.key)
            if key is not None:
                key = sound_text(str(key))  # a chat's message id or a UUID serves as well
                draft.marks = {"request": _digest(seat.name, key)}
                draft.first_marks = {"asked": _digest(key, sound_text(str(line)).strip())}
                if first_reply := _retried(draft):
                    return first_reply
            perform(draft, _fresh_command(clerk.record, seat, line, after), files)
            writing.enter_context(clerk.in_step())
            for new_key in draft.new_keys:
                clerk.store.keep_key(new_key)
            clerk.store.append(draft.lines)
        clerk.record = draft.adopt()
        return draft.reply()


def _digest(*parts: str) -> str:
    return sha256("".join(f"{len(part)}:{part}" for part in parts).encode()).hexdigest()


def _retried(draft: Draft) -> Reply | None:
    made = draft.record.requests.get(draft.marks["request"])
    if made is None:
        return None
    asked = {draft.record.entry(n).get("asked") for n in made} - {None}
    if asked - {draft.first_marks["asked"]}:
        raise Refused("illegal", f"This idempotency key was used for another input, which made entry {made[0]}")
    return Reply(tuple(Entry(View(draft.record, draft.seat), n) for n in made))


def _fresh_command(record: Record, seat: Seat, line: str, after: int | None) -> Command:
    """The line's command, unless the fight has moved on since its giver last looked."""
    if after is None:
        return parse(line, record.state)
    if not 0 <= after <= record.last:
        raise Refused("stale", f"This fight has no entry {after}; its last is {record.last}")
    plotters = {n: _plotter(record.entry(n), after) for n in range(after + 1, record.last + 1)}
    command = parse(line, record.state)
    requests = command.requests if isinstance(command, Several) else (command,)
    named = command.who if isinstance(command, Again) else [getattr(each, "actor", "") for each in requests]
    own = set(filter(None, named)) or seat.fighters
    for n, who in plotters.items():
        if who in own:
            raise _stale(n, after)
    return command


def _plotter(entry: Json, after: int) -> str | None:
    """Whose plot an entry is, or None for a note. Anything else has moved the fight."""
    match entry["events"]:
        case [{"type": "noted"}]:
            return None
        case [{"type": "plotted", "who": str(who)}]:
            return who
    raise _stale(entry["n"], after)


def _stale(n: int, after: int) -> Refused:
    return Refused("stale", f"The fight has moved on since entry {after}: see entry {n}, then give the input again")
