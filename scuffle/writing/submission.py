"""One line, from its arrival to its acknowledgement: catch up, decide, append and sync, under one lock."""

from hashlib import sha256

from combat.notation.parser import Again, Command, Several, parse
from combat.reading import sound_text
from events.errors import Refused
from events.inputs import Act
from events.log.codec import Json
from events.seats import Seat
from projections.narration.transcript import Entry
from projections.state.view import View, require_seat
from scuffle.results import Reply
from scuffle.writing.commands import perform
from scuffle.writing.draft import Draft
from scuffle.writing.open_log import OpenLog

_ACTS_REMEMBERED = 1000


def submit(log: OpenLog, line: str, seat_name: str, after: int | None, key: str | None, files: bool) -> Reply:
    writing = False
    with log.lock:
        try:
            with log.store.lock():
                log.catch_up()
                draft = Draft(log.record, require_seat(log.record, seat_name), log.key)
                if key is not None and (first_reply := _retried(draft, line, key)):
                    return first_reply
                perform(draft, _fresh_command(log, draft.seat, line, after), files)
                writing = True
                for new_key in draft.new_keys:
                    log.store.keep_key(new_key)
                log.store.append(draft.lines)
            log.record = draft.adopt()
        except BaseException as error:
            if writing:
                log.note_failure(error)
            raise
        return draft.reply()


def _digest(*parts: str) -> str:
    return sha256("".join(f"{len(part)}:{part}" for part in parts).encode()).hexdigest()


def _retried(draft: Draft, line: str, key: str) -> Reply | None:
    """Mark the draft with its idempotency key, and find what an earlier try with that key was answered."""
    key = sound_text(str(key))  # a chat's message id or a UUID serves as well
    draft.marks = {"request": _digest(draft.seat.name, key)}
    draft.first_marks = {"asked": _digest(key, sound_text(str(line)).strip())}
    made = draft.record.requests.get(draft.marks["request"])
    if made is None:
        return None
    asked = {draft.record.entry(n).get("asked") for n in made} - {None}
    if asked - {draft.first_marks["asked"]}:
        raise Refused("illegal", f"This idempotency key was used for another input, which made entry {made[0]}")
    return Reply(tuple(Entry(View(draft.record, draft.seat), n) for n in made))


def _fresh_command(log: OpenLog, seat: Seat, line: str, after: int | None) -> Command:
    """The line's command, unless the fight has moved on since its giver last looked."""
    record = log.record
    if after is None:
        return _command(log, line)
    if not 0 <= after <= record.last:
        raise Refused("stale", f"This fight has no entry {after}; its last is {record.last}")
    plotters = {n: _plotter(record.entry(n), after) for n in range(after + 1, record.last + 1)}
    command = _command(log, line)
    requests = command.requests if isinstance(command, Several) else (command,)
    named = command.who if isinstance(command, Again) else [getattr(each, "actor", "") for each in requests]
    own = set(filter(None, named)) or seat.fighters
    for n, who in plotters.items():
        if who in own:
            raise _stale(n, after)
    return command


def _command(log: OpenLog, line: str) -> Command:
    """The same few actions make up most of a fight, and how one reads depends only on the fighters' names."""
    state = log.record.state
    names, act = log.acts_read.get(line, (None, None)) if isinstance(line, str) else (None, None)
    if act is not None and names is state.names:
        return act
    command = parse(line, state)
    if isinstance(command, Act):
        if len(log.acts_read) >= _ACTS_REMEMBERED:
            log.acts_read.clear()
        log.acts_read[line] = (state.names, command)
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
