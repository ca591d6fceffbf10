"""The bytes of a log, and an export, open as a fight that can be read and never written."""

import pytest

from scuffle import DamagedLog, Fight, ScuffleWarning, export_html
from tests.support import refused, run, scenario


@pytest.fixture(scope="module")
def fight():
    fight = Fight.create(scenario("sword-and-axe", Zoë={}, Bo={}), seed="copies")
    for line in ("zoë punch bo", "go"):
        fight.do(line)
    return fight


@pytest.fixture(scope="module")
def page(fight):
    return export_html(fight)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_kind_of_copy_reads_as_the_fight_and_takes_no_input(fight, page, encoding, tmp_path):
    (file := tmp_path / "copy.html").write_bytes(page.encode(encoding))
    for source in (fight.log().decode().encode(encoding), bytearray(fight.log()), file.read_bytes(), file, str(file)):
        copy = Fight.open(source)
        assert copy.status() == fight.status()
        for line in ("go", "note hello", "undo", "reveal"):
            assert "read-only" in refused(copy, line).message
    assert file.read_bytes() == page.encode(encoding)


def test_a_fork_of_a_copy_plays_on(fight):
    assert Fight.open(fight.log()).fork().do("go").n == 4


def test_a_copy_that_is_cut_short_or_changed_says_so(fight):
    with pytest.warns(ScuffleWarning, match="half-written"):
        assert Fight.open(fight.log()[:-9]).status().entry == 1
    for broken in (b"", fight.log().replace(b"punch", b"kick")):
        with pytest.raises(DamagedLog):
            Fight.open(broken)


@pytest.mark.parametrize("command", [["status"], ["replay"], ["actions"], ["sheets"], ["odds", "bo kick zoë"]])
def test_a_command_that_only_looks_takes_an_export(fight, page, command, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(fight.log())
    (tmp_path / "a.html").write_bytes(page.encode())
    of_log, of_export = (run(command[0], tmp_path / name, *command[1:]) for name in ("a.jsonl", "a.html"))
    assert (of_export.exit_code, of_export.stdout) == (0, of_log.stdout)
