"""`scuffle play` in a real pseudo-terminal, read through a terminal emulator."""

import os
import time

import pexpect
import pyte
import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from events.inputs import Go
from scuffle import Fight, audit
from scuffle.cli.repl.cautions import passed_over
from scuffle.cli.repl.completion import LegalLines
from tests.portable import PYTHON
from tests.support import play, run, scenario, shown

CAST = scenario("sword-and-axe", Ada={"a": 60, "amr": 6, "dx": 12}, Bo={"amr": 6})
CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


class Terminal:
    def __init__(self, log, **environment):
        self.screen = pyte.Screen(120, 60)
        self.stream = pyte.ByteStream(self.screen)
        kept = {name: value for name, value in os.environ.items() if name.startswith(("PATH", "WINE"))}
        environment = {**kept, "TERM": "xterm", "LANG": "C.UTF-8", **environment}
        self.child = pexpect.spawn(
            PYTHON[0], [*PYTHON[1:], "-m", "scuffle", "play", str(log)], env=environment, dimensions=(60, 120)
        )
        self.screen.write_process_input = self.child.send

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    def type(self, keys, until, prompt=">"):
        """Wait until the screen shows `until` and the cursor stands after `prompt`."""
        self.child.send(keys)
        deadline = time.monotonic() + 60
        while until not in self.text or not self.screen.display[self.screen.cursor.y].rstrip().endswith(prompt):
            assert time.monotonic() < deadline, self.text
            try:
                self.stream.feed(self.child.read_nonblocking(65536, 0.1))
            except pexpect.TIMEOUT:
                continue

    def leave(self):
        self.child.send(CTRL_D)
        self.child.expect(pexpect.EOF, timeout=60)
        self.stream.feed(self.child.before)
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def terminal(log):
    started = []

    def start(**environment):
        started.append(Terminal(log, **environment))
        started[-1].type("", "May act")
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)


def test_a_sitting_with_completion_typed_dice_defaults_and_both_ways_out(log, terminal):
    Fight.create(CAST, log, "typed")
    screen = terminal()
    screen.type("ada gra\t", "> ada grapple", "grapple")
    screen.type("bo at neck\r", "→ grapple bo at neck")
    screen.type("bo kick" + CTRL_C, "Cancelled")
    screen.type("go\r", "Bo has not acted", "[y/N]")
    screen.type("y\r", "Ada to roll 1d100 for attack against Bo, needing 104 or less >")
    screen.type("20\r", "entry 3")
    screen.type("ada throw bo\r", "entry 4")
    screen.type("bo wait\r", "entry 5")
    screen.type(UP, "> bo wait", "bo wait")
    screen.type("\x15go\r", "needing 73 or less >")
    screen.type("20\r", "(default keep) >")
    screen.type("\r", "Ada chooses keep")
    assert screen.leave() == 0
    assert "Traceback" not in screen.text
    play(Fight.open(log), "? entry = 8\n? holds = ['grapple ada bo']\n? bo.is.prone = true")
    assert audit(log).verdict == "verified"


def test_an_amendment_is_previewed_and_taken_up_after_the_die_that_it_lacks(log, terminal):
    fight = play(Fight.create(CAST, log, "typed"), "bo punch ada\ngo\nroll 99\nada kick bo\ngo\nroll 1\nroll 6")
    screen = terminal(NO_COLOR="1")
    screen.type('amend 3 "roll 9"\r', "That was a preview", "[y/N]")
    assert fight.status().entry == 7
    screen.type("y\r", "for damage against Ada >")
    screen.type("4\r", "second 3 ·")
    assert (shown(fight, "ada.health"), shown(fight, "bo.health")) == (8, 7)
    assert {cell.fg for row in screen.screen.buffer.values() for cell in row.values()} == {"default"}


def test_it_opens_with_a_recap_and_warns_of_a_missing_key(log):
    Fight.create(CAST, log).do('note "where we left off"')
    log.with_name(f"{log.name}.key").unlink()
    result = run(
        "play", log, input="help\nhelp verbs\nodds ada punch bo\nactions bo\nada fly\nada wait\nquit\nbo wait\n"
    )
    assert all(
        words in result.stdout for words in ("where we left off", "go round", "Head Butt", "hit", "bo: punch ada")
    )
    assert all(words in result.stderr for words in ("is missing", "No action is called 'fly'"))
    assert (result.exit_code, Fight.open(log).status().entry) == (0, 2)


def completions(fight, text, seat="gm"):
    with fight.view(seat) as view:
        return {each.text.strip() for each in LegalLines(view).get_completions(Document(text), CompleteEvent())}


def test_only_what_is_legal_now_is_completed():
    fight = Fight.create(CAST, dice="typed")
    assert completions(fight, "ada ") == {"punch", "kick", "head-butt", "grapple", "claw", "bite", "wait"}
    assert not completions(fight, "") & {"undo", "redo", "roll", "choose", "stir"}
    assert completions(fight, "", seat="bo") & {"ada", "bo", "go", "rule", "stir"} == {"bo", "stir"}
    play(fight, "ada grapple bo at neck\ngo")
    assert completions(fight, "") & {"ada", "go", "roll", "undo"} == {"roll", "undo"}
    fight.do("roll 1")
    assert completions(fight, "ADA  st") == {"strangle"}
    assert completions(fight, "odds bo break-free ") == {"ada"}
    assert completions(fight, "ada,") == {"bo"}
    assert completions(fight, "rule ada release ") == {"bo"}


def test_it_asks_before_passing_over_someone_being_strangled():
    fight = Fight.create(scenario("sword-and-axe", Ada={"amr": 6}, Bo={"side": "us"}, Cy={"side": "us"}), dice="typed")

    def cautions(go):
        with fight.view() as view:
            return list(passed_over(view, go))

    play(fight, "ada grapple bo at neck\ngo\nroll 1\nada strangle bo\ngo\nroll 1\nada wait")
    assert cautions(Go()) == ["Bo is being strangled and would be passed over.", "Nobody of us has acted."]
    fight.do("bo break-free ada")
    assert cautions(Go()) == []
    assert cautions(Go(round=True)) == ["Bo is being strangled and would be passed over."]


def test_the_rest_of_several_actions_is_given_once_a_typed_roll_is_answered(log):
    cast = scenario("spells-and-swords", Ada={"side": "us"}, Bo={"side": "us"}, Orc={})
    fight = play(Fight.create(cast, log, "typed"), "go\n20\n1")
    assert fight.preview("ada,bo jab orc").postponed == ("bo jab orc",)
    run("play", log, input="ada,bo jab orc\n1\n")
    assert shown(fight, "asks") == "bo attack"
