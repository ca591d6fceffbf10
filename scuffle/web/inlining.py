"""Gathers the page's files into text that can stand inside one HTML file."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

_IMPORT = re.compile(r'^import (?P<names>\{[^}]*\}) from "(?P<path>[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def read(path: str) -> str:
    return files("scuffle.web").joinpath("static", *path.split("/")).read_text(encoding="utf-8")


@cache
def script(path: str) -> str:
    """A module after all that it imports. Each keeps a scope of its own, as a function that returns its exports.

    A browser could load them as `data:` addresses, but the page's policy would then have to allow any such script.
    """
    scopes: dict[str, str] = {}

    def take(path: str) -> str:
        def link(found: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), found["path"]))
            return f"const {found['names'].replace(' as ', ': ')} = {take(imported)};"

        name = f'modules["{path}"]'
        if path not in scopes:
            source = _IMPORT.sub(link, read(path))
            body, exports = _EXPORT.sub("", source), ", ".join(_EXPORT.findall(source))
            if other := _OTHER_FORM.search(body):
                raise ValueError(f"{path} cannot be put in an export, which knows only named imports: {other[0]}")
            scopes[path] = f"{name} = (() => {{\n{body}return {{ {exports} }};\n}})();"
        return name

    take(path)
    return "\n".join(["const modules = {};", *scopes.values()])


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
