"""The OpenAPI description, made from the table of routes and from `scuffle.schema`."""

import inspect
import re
from collections.abc import Iterable
from importlib.metadata import version

from events.fields import fields_of
from events.inputs import Act
from events.log.codec import Json
from scuffle.schema import Definitions
from scuffle.server import problems
from scuffle.server.messages import NewLine, Since, Upload
from scuffle.server.protocol import fields
from scuffle.server.protocol.routing import EVENT_STREAM, JSON, Route

_ABOUT = """Run a fight in any of Scuffle's systems without knowing its rules: read `waiting` in the status, then send
one of the listed actions, a roll or a choice as an input. Every error is an RFC 9457 problem with a `code`."""

_SCHEMES = {
    "host": {"type": "http", "scheme": "bearer", "description": "The host token. In any fight it is the game master"},
    "seat": {"type": "http", "scheme": "bearer", "description": "A seat's token, good for one fight"},
    "seatInQuery": {"type": "apiKey", "in": "query", "name": "token", "description": "For an EventSource"},
}
_PROBLEMS = {
    400: "The request is not HTTP: `unreadable`",
    401: "The token is missing or wrong: `unauthorized`",
    403: "Not this seat's to do: `forbidden`",
    404: "There is no such fight: `not-found`",
    409: "The fight has moved on since `after`: `stale`. Or `exists`, `archived` or `not-archived`",
    413: "Past a limit: `too-large`",
    422: "Refused: `unreadable`, `ambiguous` or `illegal`. Or the log is `damaged` or `newer`",
    429: "Too many requests: `rate-limited`. See Retry-After",
    503: "The store cannot be used now: `storage`. See Retry-After",
}
_NEVER = {"anyone": {401, 403, 404, 409}, "host": {403}, "seat": set()}


def document(routes: Iterable[Route]) -> Json:
    definitions = Definitions("#/components/schemas/")
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, definitions)
    _discriminate(definitions, "Event", "type")
    _discriminate(definitions, "Input", "kind")
    problem = {problems.MEDIA_TYPE: {"schema": definitions.of(problems.Problem)}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Scuffle", "version": version("scuffle"), "description": _ABOUT},
        "paths": paths,
        "components": {
            "securitySchemes": _SCHEMES,
            "responses": {f"Problem{n}": {"description": about, "content": problem} for n, about in _PROBLEMS.items()},
            "schemas": dict(sorted(definitions.named.items())),
        },
    }


def _discriminate(definitions: Definitions, union: str, key: str) -> None:
    """So that a generated client gets a tagged union."""
    refs = [each["$ref"] for each in definitions.named[union]["oneOf"]]
    mapping = {definitions.named[ref.rpartition("/")[2]]["properties"][key]["const"]: ref for ref in refs}
    definitions.named[union]["discriminator"] = {"propertyName": key, "mapping": mapping}


def _operation(route: Route, definitions: Definitions) -> Json:
    summary, _, description = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
    schemes = {"anyone": [], "host": ["host"], "seat": ["seat", "host", *["seatInQuery"] * route.token_in_query]}
    answer = {"description": summary, "content": {route.media_type: {"schema": _answer(route, definitions)}}}
    if not route.answers:
        del answer["content"]
    errors = {
        str(n): {"$ref": f"#/components/responses/Problem{n}"} for n in _PROBLEMS if n not in _NEVER[route.access]
    }
    operation = {
        "operationId": route.handler.__name__,
        "tags": [route.handler.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": description,
        "security": [{scheme: []} for scheme in schemes[route.access]],
        "parameters": _parameters(route, definitions),
        "responses": {str(route.status): answer, **errors},
    }
    if route.reads.get("body") or route.takes:
        operation["requestBody"] = {"required": True, "content": _body(route, definitions)}
    return operation


def _answer(route: Route, definitions: Definitions) -> Json:
    if route.answers == EVENT_STREAM:
        return {"type": "string", "description": "Each event's `data` is JSON: see the schema Entry"}
    if isinstance(route.answers, str):
        return {"type": "object" if route.answers == JSON else "string"}
    return definitions.of(route.answers)


def _parameters(route: Route, definitions: Definitions) -> list[Json]:
    text = {"type": "string"}
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": text} for name in re.findall(r"{(\w+)}", route.path)
    ]
    if query := route.reads.get("query"):
        record = _request(query, definitions)
        for name, schema in record["properties"].items():
            about = {"description": schema.pop("description"), "required": name in record["required"]}
            if "anyOf" in schema:  # a query has no null
                schema |= schema.pop("anyOf")[0]
                del schema["default"]
            parameters.append({"name": name, "in": "query", **about, "schema": schema})
    headers = [
        {"name": name, "in": "header", "description": about, "schema": text} for name, about in route.headers.items()
    ]
    return parameters + headers


def _body(route: Route, definitions: Definitions) -> Json:
    if body := route.reads.get("body"):
        definitions.named[body.__name__] = _request(body, definitions)
        return {JSON: {"schema": definitions.ref(body.__name__)}}
    if route.takes == JSON:
        return {JSON: {"schema": _new_input(definitions)}}
    file = {"type": "string", "format": "binary"}
    form = {"type": "object", "properties": {"log": file, "receipts": {"type": "string"}}, "required": ["log"]}
    upload = {JSON: {"schema": _request(Upload, definitions)}, "multipart/form-data": {"schema": form}}
    return {route.takes: {"schema": file}, **upload}


def _new_input(definitions: Definitions) -> Json:
    forms = {"NewLine": _request(NewLine, definitions)}
    for name, kind in fields.KINDS.items():
        form = forms[f"New{name.title()}"] = definitions.record(kind, True, kind=name)
        form["properties"] = {key: each for key, each in form["properties"].items() if key not in fields.NOT_GIVEN}
        optional = (*fields.UNDERSTOOD.get(kind, ()), *["kind"] * (kind is Act))
        form["required"] = [each for each in form["required"] if each not in optional]
    for name, form in forms.items():
        form["properties"] |= _request(Since, definitions)["properties"]
        definitions.named[name] = form
    definitions.named["NewInput"] = {
        "description": "A line, or the fields of an input as the log holds them.",
        "oneOf": [definitions.ref(name) for name in forms],
    }
    return definitions.ref("NewInput")


def _request(cls: type, definitions: Definitions) -> Json:
    record = definitions.record(cls, brief=True)
    for key, field in fields_of(cls).items():
        if field.low is not None:
            record["properties"][key]["minimum"] = field.low
    return record
