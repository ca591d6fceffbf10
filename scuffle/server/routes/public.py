"""What anyone may ask."""

import tomllib
from functools import cache

import orjson
from anyio import to_thread

from events.systems import SYSTEMS
from scuffle.scenarios.examples import example
from scuffle.server.messages import Example, Examples, Health
from scuffle.server.protocol.routing import JSON, Call, Routes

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


@routes.get("/openapi.json", "anyone", JSON)
async def get_openapi(_: Call) -> bytes:
    """This description."""
    return await to_thread.run_sync(_openapi)


@cache
def _examples() -> Examples:
    texts = {system: example(system) for system in SYSTEMS}
    return Examples(tuple(Example(name, tomllib.loads(text).get("title", ""), text) for name, text in texts.items()))


@cache
def _openapi() -> bytes:
    from scuffle.server.protocol.openapi import document  # which lists these routes in turn

    return orjson.dumps(document())
