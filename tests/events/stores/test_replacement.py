"""An open fight notices whatever else is put in the place of its log, and never writes to that."""

import os
import shutil

import pytest

from events.errors import Replaced
from events.stores import file
from events.stores.file import FileStore
from events.stores.native import native
from scuffle import Fight, audit
from tests.support import scenario

DUEL = scenario("sword-and-axe", Ada={}, Bo={})
PADDING = f'note "{"x" * 1500}"'


def edit(log):
    with log.open("r+b") as opened:
        opened.seek(opened.read().index(b"first"))
        opened.write(b"worst")


def edit_and_put_the_time_back(log):
    before = log.stat()
    edit(log)
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))


def edit_after_another_writer(log):
    Fight.open(log).do("go")
    edit(log)


def save_an_edit_by_renaming(log):
    edit(draft := shutil.copy2(log, log.with_name("draft")))
    draft.replace(log)


def make_again(log):
    log.unlink()
    again = Fight.create(DUEL, log)
    again.do("note first")
    again.do(PADDING)


def restore(log):
    shutil.copy2(log.with_name("backup"), log)


def restore_and_play_on(log):
    restore(log)
    Fight.open(log).do(f'{PADDING[:-1]} and more"')


CHANGES = [
    *(edit, edit_and_put_the_time_back, edit_after_another_writer, save_an_edit_by_renaming),
    *(make_again, restore, restore_and_play_on, lambda log: log.write_bytes(b"")),
]


@pytest.fixture
def fight(log):
    started = Fight.create(DUEL, log)
    started.do("note first")
    shutil.copy2(log, log.with_name("backup"))
    started.do(PADDING)
    return started


@pytest.mark.parametrize("change", CHANGES)
def test_a_replaced_log_is_noticed_by_its_writer_and_its_reader(log, fight, change):
    reader = Fight.open(log)
    change(log)
    changed = log.read_bytes()
    for use in (reader.status, fight.status, lambda: fight.do("go"), lambda: audit(fight)):
        with pytest.raises(Replaced):
            use()
    assert log.read_bytes() == changed


def test_a_deleted_log_is_noticed_and_not_made_again(log, fight):
    log.unlink()
    with pytest.raises(Replaced, match="deleted"):
        fight.do("go")
    assert not log.exists()


@pytest.mark.parametrize("change", [edit, restore, save_an_edit_by_renaming, lambda log: log.unlink()])
def test_a_change_made_while_an_input_is_decided_is_noticed(log, fight, change):
    store = FileStore(log)
    with store.lock():
        store.read_new()
        with pytest.raises((Replaced, PermissionError)):  # Windows lets nobody replace or delete an open file
            change(log)
            store.append([b'{"too late":1}'])
    assert not log.exists() or b"too late" not in log.read_bytes()


def test_an_edit_within_the_same_tick_of_a_coarse_clock_is_noticed(log, fight, monkeypatch):
    tick, write = log.stat().st_mtime_ns // 10**9 * 10**9, os.write

    def write_at_the_tick(descriptor, data):
        written = write(descriptor, data)
        native.set_modified(descriptor, tick)
        return written

    monkeypatch.setattr(native, "changed_at", lambda *_: tick)
    monkeypatch.setattr(os, "write", write_at_the_tick)
    fight.do("go")
    edit(log)
    os.utime(log, ns=(tick, tick))
    with pytest.raises(Replaced):
        fight.status()


def test_a_copy_of_the_same_log_is_no_replacement(log, fight):
    shutil.copy(log, log.with_name("draft")).replace(log)
    assert fight.do("go").n == 3
    assert audit(log).verdict == "verified"


def test_a_lone_writer_reads_nothing_back(fight, monkeypatch):
    monkeypatch.setattr(file, "open", lambda *_, **__: pytest.fail("The log was read"), raising=False)
    assert [fight.do("note on").n, fight.status().entry, fight.do("go").n] == [3, 3, 4]
