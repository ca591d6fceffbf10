import json
import re
from pathlib import Path

from scuffle.server.protocol.fields import line_in
from scuffle.server.routes import ROUTES

PAGE = (Path(__file__).parents[4] / "docs" / "http-api.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_manual_s_inputs_can_be_read():
    bodies = [json.loads(line) for line in blocks("json")[0].splitlines()]
    lines = [line_in({key: value for key, value in body.items() if key != "after"}) for body in bodies]
    assert [line.replace('"', "") for line in lines[:2]] == [bodies[0]["line"]] * 2


def test_the_manual_lists_every_route():
    assert [route.path for route in ROUTES if not re.search(rf"[ `]{re.escape(route.path)}[?`]", PAGE)] == []
