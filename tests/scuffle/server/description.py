"""Holds an answer to the OpenAPI description. Every answer that a test gets through `Server.http` passes here."""

import re
from functools import cache

import jsonschema_rs

from scuffle.server.protocol import openapi
from scuffle.server.routes import ROUTES

PROBLEM = "application/problem+json"


@cache
def document():
    return openapi.document(ROUTES)


@cache
def validator(ref):
    schema = {"$ref": ref, "components": document()["components"]}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


def require_fit(name, value):
    validator(f"#/components/schemas/{name}").validate(value)


def operation_of(request):
    path = request.url.raw_path.decode().partition("?")[0]
    for template, operations in document()["paths"].items():
        if re.fullmatch(re.sub(r"\\{\w+\\}", "[^/]+", re.escape(template)), path):
            return operations.get(request.method.lower())
    return None


def require_described(response):
    request, operation = response.request, operation_of(response.request)
    media_type = response.headers.get("content-type", "").partition(";")[0]
    if operation:
        about = f"{request.method} {request.url.path} answered {response.status_code} {media_type}"
        described = operation["responses"].get(str(response.status_code))
        assert described, f"{about}, which is not described"
        content = {PROBLEM: None} if "$ref" in described else described.get("content")
        assert media_type in content if content else not response.read(), f"{about}, and not {list(content or ())}"
        if media_type == "application/json" and (ref := content[media_type]["schema"].get("$ref")):
            response.read()
            validator(ref).validate(response.json())
    if media_type == PROBLEM and request.method != "HEAD":
        response.read()
        require_fit("Problem", response.json())
