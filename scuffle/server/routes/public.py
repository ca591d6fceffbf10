"""What anyone may ask."""

import tomllib
from functools import cache

import orjson
from anyio import to_thread

from events.systems import SYSTEMS
from scuffle.scenarios.examples import example
from scuffle.server.messages import Example, Examples, Health
from scuffle.server.protocol import openapi
from scuffle.server.protocol.routing import JSON, Call, Route, Routes

routes = Routes()


@routes.get("/examples", "anyone", Examples)
async def list_examples(_: Call) -> Examples:
    """A scenario to start from, for each system."""
    return _examples()


@routes.get("/health", "anyone", Health)
async def check_health(call: Call) -> Health:
    """Whether the server can reach its store."""
    await to_thread.run_sync(call.services.fights.archive.check)
    return Health("ok", len(call.services.fights))


def with_description(*others: Route) -> tuple[Route, ...]:
    """Those routes, and one more that describes them all."""

    async def get_openapi(_: Call) -> bytes:
        """This description."""
        return await to_thread.run_sync(description)

    every = (*others, Route(get_openapi, "GET", "/openapi.json", "anyone", JSON))
    description = cache(lambda: orjson.dumps(openapi.document(every)))
    return every


@cache
def _examples() -> Examples:
    texts = {system: example(system) for system in SYSTEMS}
    return Examples(tuple(Example(name, tomllib.loads(text).get("title", ""), text) for name, text in texts.items()))
