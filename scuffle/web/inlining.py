"""Gathers the page's files into text that can stand inside one HTML file."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)


def read(path: str) -> str:
    return files("scuffle.web").joinpath("static", *path.split("/")).read_text(encoding="utf-8")


@cache
def script(path: str) -> str:
    """A module after all that it imports, as one module. So no two of them may declare the same name."""
    bodies: dict[str, str] = {}

    def take(path: str) -> None:
        if path not in bodies:
            source = read(path)
            for imported in _IMPORT.findall(source):
                take(posixpath.normpath(posixpath.join(posixpath.dirname(path), imported)))
            bodies[path] = _IMPORT.sub("", source)

    take(path)
    return "\n".join(bodies.values())


@cache
def styles(*paths: str) -> str:
    return "\n".join(map(read, paths))


def policy(script: str, styles: str) -> str:
    """A Content-Security-Policy that allows this script and these styles, and nothing else."""

    def source(text: str) -> str:
        return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; script-src {source(script)}; style-src {source(styles)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
