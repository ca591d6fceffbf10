"""Modules gathered into the export's one script."""

import pytest

from scuffle.web import inlining


@pytest.fixture
def gathered(monkeypatch):
    def gather(modules):
        monkeypatch.setattr(inlining, "read", modules.__getitem__)
        return inlining.script.__wrapped__("page/main.js")

    return gather


def test_two_modules_may_declare_the_same_name(gathered, visit):
    script = gathered(
        {
            "page/main.js": 'import {\n  name as other,\n} from "../lib/a.js";\nconst name = "main";\n'
            "document.title = name + other();\n",
            "lib/a.js": 'const other = " and a";\nexport function name() {\n  return other;\n}\n',
        }
    )
    page = visit("about:blank")
    page.add_script_tag(content=script)
    assert page.title() == "main and a"


@pytest.mark.parametrize("line", ["export default 1;", 'import * as a from "./a.js";', "export let a = 1;"])
def test_a_form_that_cannot_be_gathered_is_refused(gathered, line):
    with pytest.raises(ValueError, match=r"page/main\.js"):
        gathered({"page/main.js": line})
