"""Starting fights and seating players."""

from anyio import to_thread

from events.errors import Refused
from events.inputs import GM, SPECTATOR
from events.seats import Seat, seat_named
from events.stores.archive import Seats
from scuffle.fight import Fight
from scuffle.scenarios import scenario
from scuffle.server.messages import (
    PAGE,
    At,
    FightPage,
    Fights,
    Issued,
    Listed,
    NewFight,
    NewSeat,
    Sitter,
    Started,
    Unreadable,
)
from scuffle.server.protocol.routing import Call, Routes
from scuffle.server.services import tokens

routes = Routes()


@routes.post("/fights", "host", Started, status=201)
async def start_fight(call: Call, body: NewFight) -> Started:
    """Start a fight, and get a token for each seat."""

    def start() -> Started:
        given = body.scenario  # text is never a path, as it would be to `Fight.create`
        table = scenario.parse(given.removeprefix("\ufeff")) if isinstance(given, str) else given
        seed = None if body.seed is None else str(body.seed)
        return call.services.fights.admit(Fight.create(table, dice=body.dice, seed=seed))

    return await to_thread.run_sync(start)


@routes.get("/fights", "host", Fights)
async def list_fights(call: Call, query: FightPage) -> Fights:
    """Every fight in the store, whoever made it."""

    def listing() -> Fights:
        marks = call.services.fights.archive.marks()
        names = sorted(name for name in marks if name > query.after)
        page = [call.services.fights.describe(name, marks[name]) for name in names[: min(query.limit, PAGE)]]
        return Fights(
            fights=tuple(each for each in page if isinstance(each, Listed)),
            unreadable=tuple(each for each in page if isinstance(each, Unreadable)),
            more=len(names) > len(page),
        )

    return await to_thread.run_sync(listing)


@routes.get("/fights/{id}/seat", "seat", Sitter)
async def get_seat(call: Call) -> Sitter:
    """Whose token this is."""
    if fighters := seat_named(call.seat).fighters:
        await call.use(lambda _: None)  # which turns away a fighter who has left
    return Sitter(call.seat, tuple(sorted(fighters)), call.services.settings.address)


@routes.post("/fights/{id}/seats", "seat", Issued, status=201)
async def issue_seat(call: Call, body: NewSeat) -> Issued:
    """Issue or replace a seat's token.

    For the game master or the host. Any older token for one of the same fighters stops working.
    """
    if call.seat != GM:
        raise Refused("forbidden", "Only the game master or the host can issue a seat")
    seat = await call.use(lambda fight: _seat_asked(fight, body))
    issued, replaced = tokens.new_tokens([seat]), list[str]()

    def change(seats: Seats) -> Seats:
        replaced.extend(tokens.displaced(seats, seat))
        return {each: kept for each, kept in seats.items() if each not in replaced} | tokens.digests(issued)

    await to_thread.run_sync(call.services.fights.archive.change_seats, call.name, change)
    call.services.streams.wake(call.name)
    return Issued(seat, issued[seat], tuple(replaced))


@routes.post("/fights/{id}/forks", "seat", Started, status=201, cost=100)  # any seat may, and each takes room
async def fork_fight(call: Call, query: At, body: At) -> Started:
    """Start a what-if from this fight.

    The fork has its own tokens and its own dice key, and holds only what the seat's log holds.
    """
    at = query.at if body.at is None else body.at
    return await call.use(lambda fight: call.services.fights.admit(fight.fork(at=at, seat=call.seat)))


def _seat_asked(fight: Fight, body: NewSeat) -> str:
    if bool(body.fighters) == bool(body.seat):
        raise Refused("unreadable", 'Give either {"fighters": ["ada", "bo"]} or {"seat": "spectator"}')
    try:
        with fight.view(body.seat or ",".join(body.fighters or ())) as view:
            seat: Seat = view.seat
    except Refused as refusal:  # a mistake in the request, and no fault of the token that sent it
        raise Refused("illegal", refusal.message) from None
    if body.fighters and seat.name in (GM, SPECTATOR):
        raise Refused("illegal", f'{seat.name} is not a fighter; give {{"seat": "{seat.name}"}}')
    return ",".join(sorted(seat.fighters)) or seat.name
