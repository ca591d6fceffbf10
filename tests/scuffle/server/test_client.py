import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from events.systems import SYSTEMS
from scuffle.server.protocol.fields import line_in
from scuffle.server.routes import ROUTES
from tests.scuffle.server.running import PATIENCE
from tests.support import scenario

PAGE = (Path(__file__).parents[3] / "docs" / "front-ends.md").read_text(encoding="utf-8")
FRAIL = {"sword-and-axe": {"hp": 3, "amr": 6}}  # or the fight is long


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_manual_s_client_plays_a_whole_fight(server, system, tmp_path):
    sheet = FRAIL.get(system, {})
    (tmp_path / "fight.json").write_text(json.dumps(scenario(system, **{"Zoë": sheet, "Sir Kay": sheet})))
    seeded = f"import random; random.seed(1)\n{blocks('python')[0]}"
    command = [sys.executable, "-S", "-X", "utf8", "-c", seeded, server.url, server.host_token, tmp_path / "fight.json"]
    played = subprocess.run(command, capture_output=True, encoding="utf-8", env={"no_proxy": "*"}, timeout=PATIENCE * 3)
    assert played.returncode == 0, played.stdout[-1000:] + played.stderr
    assert re.fullmatch(r"Winner: .+\. Audit: verified\.", played.stdout.splitlines()[-1])


def test_the_manual_s_inputs_can_be_read():
    bodies = [json.loads(line) for line in blocks("json")[0].splitlines()]
    lines = [line_in({key: value for key, value in body.items() if key != "after"}) for body in bodies]
    assert [line.replace('"', "") for line in lines[:2]] == [bodies[0]["line"]] * 2


def test_the_manual_lists_every_route():
    assert [route.path for route in ROUTES if not re.search(rf"[ `]{re.escape(route.path)}[?`]", PAGE)] == []
