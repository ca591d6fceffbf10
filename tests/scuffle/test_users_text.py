"""Names, notes and numbers that a user made up stay harmless wherever they go."""

import json
import unicodedata

import pytest
from markdown_it import MarkdownIt

from scuffle import Fight, Refused, audit, explain, terms
from tests.support import run, scenario

MARKS = "a" + "\u0301\u0316" * 60_000
HUGE = "0x" + "f" * 5000


@pytest.mark.parametrize(
    "name", ["- Ada", "+ Ada", "* Ada", "1. Ada", "1) Ada", "# Ada", "> Ada", "=== Ada", "```Ada", "[a](http://b.c)"]
)
def test_a_name_never_acts_as_markdown(name):
    fight = Fight.create({"system": "car-wars", "fighters": [{"name": name}, {"name": "Bo"}]}, seed="1")
    who = fight.status().fighters[0].id
    posts = [fight.entries()[0].text("markdown"), fight.give(f"{who} attack bo; go").text("markdown")]
    for post in posts:
        assert {token.type for token in MarkdownIt().parse(post)} == {"paragraph_open", "inline", "paragraph_close"}
    for post in (*posts, audit(fight).text("markdown"), terms(fight).text("markdown")):
        inline = [each for token in MarkdownIt().parse(post) for each in token.children or ()]
        assert name in "".join(each.content for each in inline if each.type == "text")


def test_json_holds_no_raw_control_character(log):
    name = "Ada\x9b31m\u202e\u2028\u200f\x7f"
    Fight.create({"system": "car-wars", "fighters": [{"name": name}, {"name": "Bo"}]}, log)
    for command in ("status", "replay", "sheets", "audit"):
        assert run(command, log, "--json").stdout.replace("\n", "").isprintable()
    assert json.loads(run("status", log, "--json").stdout)["fighters"][0]["name"] == name


@pytest.mark.parametrize(
    "use",
    [
        lambda fight: fight.actions(MARKS),
        lambda fight: fight.status(seat=MARKS),
        lambda fight: fight.do(MARKS),
        lambda fight: fight.odds(MARKS),
        lambda fight: explain(fight, MARKS),
        lambda _: Fight.create(scenario("car-wars", Ada={MARKS: 1})),
        lambda _: Fight.create(scenario("car-wars", Ada={"weapon": MARKS})),
        lambda _: Fight.create(scenario(MARKS, Ada={})),
    ],
)
def test_a_limit_is_checked_before_text_is_normalised(duel, monkeypatch, use):
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text[:2000])
    )
    with pytest.raises(Refused):
        use(duel)
    assert max(lengths) <= 2000


@pytest.mark.parametrize(
    "line", ["st = N", "side = N", "handed = N", "handed = [N]", "armour = {chest = N}", "weapons = [[N]]", "meta = N"]
)
def test_a_huge_number_in_a_scenario_is_refused(tmp_path, line):
    path = tmp_path / "s.toml"
    text = f'system = "sword-and-axe"\n[[fighters]]\nname = "Ada"\n{line.replace("N", HUGE)}'
    path.write_text(text, encoding="utf-8")
    with pytest.raises(Refused, match=r"huge number|Past the limit"):
        Fight.create(path)


def test_the_longest_names_can_be_played_and_longer_ones_are_refused(duel):
    one, other, sword = "a" * 600, "b" * 600, "c" * 600
    armed = {"weapons": [{"name": sword, "damage": "1d6"}]}
    assert Fight.create(scenario("sword-and-axe", **{one: armed, other: {}})).do(f"{one} strike {other} with {sword}")
    for name in ("a" * 601, "\ufdfa" * 40):  # the second grows eighteenfold in its id
        for line in (f'join {{name = "{name}"}}', f"join like bo as {name}"):
            with pytest.raises(Refused, match="characters in a name"):
                duel.do(line)


def test_a_fighter_may_be_named_without_his_accents_in_any_argument():
    fight = Fight.create(scenario("car-wars", Zoë={}, Bo={}))
    assert fight.do("attack bo", seat="Zoe").by == fight.actions("zoe")[0].actor == "zoë"
    assert explain(fight, "zoe").to_dict() == explain(fight, "zoë").to_dict()
