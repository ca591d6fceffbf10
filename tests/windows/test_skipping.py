import re
from pathlib import Path

from tests.windows.skipping import SKIPS


def test_every_name_that_windows_skips_is_still_a_test_or_a_fixture():
    sources = (path.read_text(encoding="utf-8") for path in Path(__file__).parents[1].rglob("*.py"))
    defined = {name for source in sources for name in re.findall(r"^def (\w+)", source, re.MULTILINE)}
    assert {name for skip in SKIPS for name in (*skip.get("tests", ()), *skip.get("fixtures", ()))} - defined == set()
