"""Schemathesis, seeded and bounded, against a real server: no 5xx, and no response outside the schema."""

import random

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from events.systems import SYSTEMS
from scuffle.scenarios.examples import example
from scuffle.schema import json_schema
from scuffle.server.routes import ROUTES
from tests.scuffle.server.playing import some_line
from tests.scuffle.server.running import answer, bearer

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
# A stream never ends, and a server would call a hook's made-up address.
FUZZED = [route for route in ROUTES if route.handler.__name__ not in ("stream_entries", "add_hook")]


@pytest.fixture(scope="module")
def api(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


@pytest.fixture(scope="module")
def tables(server):
    started = [server.start(example(system), seed="openapi") for system in SYSTEMS]
    for table in started:
        table.give(an_attack(table)["line"])
    return started


def an_attack(table):
    while not (actions := answer(table.get("/actions"))["actions"]):
        table.give(some_line(table.status(), list, random.Random(1)))
    return next(each for each in actions if each["target"])


def test_the_description_is_valid_openapi_and_holds_the_whole_schema(api):
    api.validate()
    assert set(json_schema()["$defs"]) < set(api.raw_schema["components"]["schemas"])


@pytest.mark.slow
@pytest.mark.parametrize("route", FUZZED, ids=lambda route: route.handler.__name__)
def test_no_request_gets_a_5xx_or_an_answer_outside_the_schema(api, server, tables, route):
    operation = api[route.path][route.method]
    reads = bool(route.reads or route.takes)
    modes = [GenerationMode.POSITIVE, *[GenerationMode.NEGATIVE] * reads]
    if route.access == "host":  # which may archive or delete it
        tables = [server.start(example("car-wars"))]
    # A made-up id would be turned away at the door, and test nothing behind it.
    fights = [{"path_parameters": {"id": table.id}} for table in tables] if "{id}" in route.path else [{}]
    if "{name}" in route.path:
        fights += [{"path_parameters": {"name": system}} for system in SYSTEMS]
    cases = st.one_of([operation.as_strategy(mode, **fight) for mode in modes for fight in fights])

    @given(cases)
    @settings(max_examples=max(settings().max_examples // (7 if reads else 33), 1), phases=[Phase.generate])
    def send(case):
        case.call_and_validate(headers=bearer(server.host_token), checks=CHECKS)

    send()


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_chance_would_not_hit_on_fits_the_schema_too(api, server, system):
    table = server.start(example(system), seed="openapi")
    action = an_attack(table)
    responses = {
        ("/fights", "POST"): server.http.post(
            "/fights", json={"scenario": example(system)}, headers=bearer(server.host_token)
        ),
        ("/fights/{id}/odds", "GET"): table.get("/odds", line=action["line"]),
        ("/fights/{id}/seats", "POST"): table.post("/seats", {"fighters": [action["actor"]]}),
        ("/fights/{id}/inputs", "POST"): table.post("/inputs", action),
        ("/fights/{id}/entries", "GET"): table.get("/entries", "spectator"),
        ("/audits", "POST"): server.http.post("/audits", content=table.log()),
    }
    for (path, method), response in responses.items():
        api[path][method].validate_response(response.raise_for_status())
