"""Clients that are generated from /openapi.json work unedited. `.ci/clients/run` installs the tools and runs this."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from events.systems import SYSTEMS
from tests.scuffle.server.running import serving
from tests.support import scenario

HERE = Path(__file__).parent
BUILD = HERE / "build"
TOOLS = os.pathsep.join([str(HERE / ".venv/bin"), str(HERE / "node_modules/.bin"), os.environ["PATH"]])
FRAIL = {"sword-and-axe": {"hp": 3, "amr": 6}}  # or the fight is long
VERDICT = r"Winner: .+\. Audit: verified\."


def run(*command):
    env = os.environ | {"PATH": TOOLS, "no_proxy": "*"}
    done = subprocess.run(command, cwd=BUILD, env=env, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, f"{done.stdout[:2000]}…{done.stdout[-2000:]}{done.stderr[-4000:]}"
    return done.stdout


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    shutil.rmtree(BUILD, ignore_errors=True)
    BUILD.mkdir()
    with serving(tmp_path_factory.mktemp("served") / "fights") as started:
        yield started


@pytest.fixture(scope="module")
def typescript(server):
    page = (HERE.parents[1] / "docs" / "front-ends.md").read_text(encoding="utf-8")
    (BUILD / "play.ts").write_text(re.search(r"```ts\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    shutil.copy(HERE / "types.ts", BUILD)
    run("openapi-typescript", f"{server.url}/openapi.json", "-o", "scuffle.d.ts")
    run("tsc", "--project", HERE)


@pytest.fixture(scope="module")
def python(server):
    options = ("--meta", "none", "--output-path", "scuffle_client", "--fail-on-warning")
    assert "WARNING" not in run("openapi-python-client", "generate", "--url", f"{server.url}/openapi.json", *options)
    shutil.copy(HERE / "play.py", BUILD)
    their_python = f"--python-executable={HERE / '.venv/bin/python'}"
    run(sys.executable, "-m", "mypy", "--config-file=", their_python, "--strict", "play.py", "scuffle_client")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_manual_s_typescript_client_plays_a_whole_fight(server, typescript, system):
    sheet = FRAIL.get(system, {})
    (BUILD / "fight.json").write_text(json.dumps(scenario(system, **{"Zoë": sheet, "Sir Kay": sheet})), "utf-8")
    played = run("node", "play.js", server.url, server.host_token, "fight.json")
    assert re.fullmatch(VERDICT, played.splitlines()[-1])


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_python_client_plays_a_whole_fight_and_loses_nothing_of_any_answer(server, python, system):
    assert re.fullmatch(VERDICT, run("python", "play.py", server.url, server.host_token, system).strip())
