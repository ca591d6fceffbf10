"""What each system must give: private files, locks and syncs."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Timer

import pytest

from events.stores import disk
from events.stores.file import FileStore
from events.stores.native import native
from scuffle import Fight, StorageError
from tests.portable import is_private
from tests.support import scenario

DUEL = scenario("sword-and-axe", Ada={}, Bo={})
COUNTER = """
import sys
from pathlib import Path
from events.stores import disk

path = Path(sys.argv[1])
for _ in range(25):
    with disk.locked(path):
        disk.replace_whole(path, b"%d" % (int(disk.read_whole(path)) + 1), private=True)
"""


def test_processes_take_turns_to_replace_a_file_and_a_reader_sees_it_whole(tmp_path):
    (path := tmp_path / "Zoë 李's count").write_bytes(b"0")
    counters, seen = [subprocess.Popen([sys.executable, "-c", COUNTER, path]) for _ in range(2)], [0]
    while any(each.poll() is None for each in counters):
        seen.append(int(disk.read_whole(path)))
        with suppress(subprocess.TimeoutExpired):
            counters[0].wait(0.005)
    assert (path.read_bytes(), seen) == (b"50", sorted(seen))
    assert is_private(path)


def test_a_file_that_is_open_for_a_moment_is_still_replaced_and_deleted(tmp_path):
    (path := tmp_path / "seats").write_bytes(b"old")
    Timer(0.05, path.open("rb").close).start()
    disk.replace_whole(path, b"new", private=False)
    assert (path.read_bytes(), is_private(path)) == (b"new", False)
    Timer(0.05, path.open("rb").close).start()
    disk.remove(path)
    assert (disk.read_whole(path), list(tmp_path.iterdir())) == (None, [])


def test_a_key_file_that_was_copied_in_becomes_private_with_its_next_key(tmp_path):
    (path := tmp_path / "fight.jsonl.key").write_bytes(b"a\n")
    assert not is_private(path)
    disk.append_private(path, b"b\n\x1a")
    assert (path.read_bytes(), is_private(path)) == (b"a\nb\n\x1a", True)


def test_a_new_file_never_overwrites_even_without_hard_links(tmp_path, monkeypatch):
    def unsupported(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", unsupported)
    disk.create_whole(tmp_path / "log", b"first\n")
    with pytest.raises(FileExistsError):
        disk.create_whole(tmp_path / "log", b"second\n")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"first\n"]


def test_a_reader_waits_for_a_writer_and_other_programs_need_not(log):
    Fight.create(DUEL, log)
    writer = FileStore(log)
    with ThreadPoolExecutor(1) as pool, writer.lock():
        (first,) = writer.read_new()
        reading = pool.submit(FileStore(log).read_new)
        with pytest.raises(TimeoutError):
            reading.result(0.05)
        assert log.read_bytes() == first + b"\n"
        writer.append([b"{}"])
    assert reading.result() == [first, b"{}"]


def test_the_lock_on_a_log_is_the_flock_that_earlier_releases_take(log):
    import fcntl

    Fight.create(DUEL, log)
    with log.open("rb") as theirs:
        with FileStore(log).lock(), pytest.raises(BlockingIOError):
            fcntl.flock(theirs, fcntl.LOCK_SH | fcntl.LOCK_NB)
        fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)


@pytest.mark.parametrize(("failure", "calls"), [(0, [51]), (errno.ENOTSUP, [51, "fsync"]), (errno.EIO, [51])])
def test_macos_flushes_the_drives_cache_where_it_can(log, monkeypatch, failure, calls):
    def control(_, command):
        made.append(command)
        if failure:
            raise OSError(failure, os.strerror(failure))

    fight, made = Fight.create(DUEL, log), []
    monkeypatch.setattr(native.fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(native.fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: made.append("fsync"))
    with suppress(StorageError):
        fight.do("go")
    assert (made, fight.status().entry) == (calls, int(failure != errno.EIO))
