"""The command line beneath a real shell's pipes, code pages and paths."""

import json
import os
import subprocess
import sys

import pytest

from combat.notation.parser import parse
from events.stores.native import native
from events.systems import SYSTEMS
from scuffle import Fight
from scuffle.scenarios.examples import example
from tests.support import run, scenario

NAMES = ["Zoë", "李 🎲"]


@pytest.fixture
def fight(log):
    return Fight.create(scenario("sword-and-axe", **{name: {} for name in NAMES}), log, seed="s")


def scuffle(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "scuffle", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


def as_windows_powershell_saves(output):
    return output.decode("cp437").replace("\n", "\r\n").encode("utf-16")


def test_json_and_toml_survive_the_redirection_of_windows_powershell(fight, log, monkeypatch):
    monkeypatch.setattr(native, "SHELL_RECODES", True)
    status = json.loads(as_windows_powershell_saves(run("status", log, "--json").stdout_bytes))
    assert status == fight.status().to_dict()
    (saved := log.with_name("next.toml")).write_bytes(as_windows_powershell_saves(run("sheets", log).stdout_bytes))
    assert [each.name for each in Fight.create(saved).status().fighters] == NAMES


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bundled_scenario_is_ascii_as_a_comment_cannot_be_escaped(system):
    assert example(system).isascii()


def test_a_legacy_code_page_keeps_the_signs_and_the_names_that_it_has(fight, log):
    done = scuffle("do", log, "zoë punch 李", "go", PYTHONIOENCODING="cp437")
    text = done.stdout.decode("cp437")
    assert (done.returncode, "Zoë punches ?" in text, " - A " in text) == (0, True, True), text


def test_a_file_gets_utf_8_and_a_line_is_logged_as_it_was_typed(fight, log):
    note = "~ owes 李 $PATH, %PATH% and 5%% *"
    with log.with_name("out.txt").open("w+b") as file:
        scuffle("do", log, f"note {note}", stdout=file, LC_ALL="C.UTF-8")
        file.seek(0)
        assert note in file.read().decode()


def test_a_pipe_that_closes_early_is_no_error(fight, log):
    reading, writing = os.pipe()
    os.close(reading)
    done = scuffle("replay", log, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_paths_may_have_spaces_and_other_scripts(tmp_path, quote):
    (folder := tmp_path / "new 戦い (Zoë)" / "true").mkdir(parents=True)
    (cast := folder / "party two.json").write_text(json.dumps(scenario("sword-and-axe", Ada={}, Bo={}, Cy={})))
    Fight.create(scenario("sword-and-axe", Ada={}, Bo={}), log := folder / "бой 1.jsonl")
    assert run("do", log, f"join cy from {quote}{cast}{quote}", "ada punch cy", "go").exit_code == 0
    assert run("export", log, folder / "证据.html").exit_code == 0
    assert run("audit", folder / "证据.html").exit_code == 0


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"C:\new\table\Orc band.toml", r"C:\new\table\Orc band.toml"),
        (r'"\\nas\games\session #2\orcs.toml"', r"\\nas\games\session #2\orcs.toml"),
        (r"\\nas\games\orcs.toml", r"\\nas\games\orcs.toml"),
        (r'"\\\\nas\\games\\orcs.toml"', r"\\nas\games\orcs.toml"),
        (r"..\O'Neil, Jr [old]\orcs.toml", r"..\O'Neil, Jr [old]\orcs.toml"),
    ],
)
def test_a_windows_path_keeps_its_backslashes(fight, typed, meant):
    with fight.view() as view:
        assert parse(f"join cy from {typed}", view.state()).file == meant
