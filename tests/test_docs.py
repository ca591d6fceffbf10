"""The manual's examples run, and its tables keep up with the code."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import attrs
import pytest

from combat.lifecycles.__main__ import diagrams
from combat.rules.system import system_named
from events.systems import SYSTEMS
from scuffle import Fight
from scuffle.cli import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)
    assert found, f"{page} has no {language} example"
    return found


@pytest.mark.parametrize("page", ["README.md", "first-fight.md", "campaigns.md"])
def test_the_commands_on_a_page_print_what_it_shows(page, tmp_path):
    """In what a page shows, … stands for any text within a line."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for typed, shown in re.findall(
        r"^(\$ .*\n(?:> .*\n)*)((?:[^$].*\n|\n)*)", "".join(blocks(page, "console")), re.MULTILINE
    ):
        command = re.sub(r"^[$>] ", "", typed, flags=re.MULTILINE)
        done = subprocess.run(
            ["bash", "-c", f"exec 2>&1\n{command}"], cwd=tmp_path, env=environment, capture_output=True
        )
        printed = done.stdout.decode()
        assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), printed), f"{command}\n{printed}"


@pytest.mark.parametrize("page", ["README.md", "python.md", "campaigns.md", "disputes.md"])
def test_the_python_on_a_page_runs(page, tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", "".join(blocks(page, "python"))], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()


def test_the_scenario_on_its_page_starts_a_fight():
    (text,) = blocks("scenarios.md", "toml")
    assert [each.id for each in Fight.create(tomllib.loads(text)).status().fighters] == ["ada", "bo"]


def test_the_diagrams_are_those_of_the_machines():
    assert sorted(f"```mermaid\n{each}```" for each in blocks("lifecycles.md", "mermaid")) == sorted(
        diagrams().values()
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_systems_page_names_every_house_rule_and_sheet_field(system):
    types = system_named(system).projection.state_type
    names = [field.name for kind in (types.rules_type, types.sheet_type) for field in attrs.fields(kind)]
    assert [name for name in names if not re.search(rf"(`|\[rules\.){name}\b", PAGES[f"{system}.md"])] == []


def test_every_command_and_every_page_is_listed():
    assert [name for name in COMMANDS if not re.search(rf"`{name}[` ]", PAGES["commands.md"])] == []
    assert [name for name in PAGES if name != "README.md" and f"(docs/{name})" not in PAGES["README.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        assert (folder / (path or page)).exists(), path
        headings = re.findall(r"^#+ (.*)", PAGES.get(Path(path or page).name, ""), re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
