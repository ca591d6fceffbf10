"""docs/architecture.md's "Adding a system", carried out on a copy of the project with the game in fourth_game/."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAME = ROOT / "tests" / "fourth_game"
SUITES = (
    "tests/test_contract.py",
    "tests/scuffle/cli/test_commands.py",
    "tests/scuffle/server/routes/test_reference.py",
)


@pytest.mark.slow
def test_a_fourth_game_needs_only_its_own_files_and_its_registration(tmp_path):
    for folder in ("events", "projections", "combat", "scuffle", "fixtures", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    assert [each for each in GAME.rglob("*.*") if (tmp_path / each.relative_to(GAME)).exists()] == []
    shutil.copytree(GAME, tmp_path, dirs_exist_ok=True)
    registry = tmp_path / "events" / "systems" / "__init__.py"
    registered = registry.read_text(encoding="utf-8").replace("SYSTEMS = (", 'SYSTEMS = ("pillow-fight", ')
    registry.write_text(registered, encoding="utf-8")

    command = [sys.executable, "-m", "pytest", "-rp", "-k", "pillow-fight", *SUITES]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    assert set(re.findall(r"^PASSED (.*?)::", done.stdout, re.MULTILINE)) == set(SUITES)
