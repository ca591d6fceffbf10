from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from events.stores.archive import open_archive
from scuffle import Fight, ScuffleError, StorageError, audit
from tests.events.stores.database import execute
from tests.support import scenario

DUEL = scenario("sword-and-axe", Ada={}, Bo={})
FAIL_AT_COMMIT = """
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'the disk is full'; END $$;
    CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON scuffle_entries INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION fail()
"""


@pytest.fixture
def archive(database):
    with closing(open_archive(database)) as opened:
        yield opened


@pytest.fixture
def fight(archive):
    started = Fight.create(DUEL, archive.store("ford"))
    started.do("ada punch bo")
    return started


def assert_in_step(fight, archive):
    fight.do("note 'and on'")
    assert fight.log() == Fight.open(archive.store("ford")).log()
    assert audit(fight).verdict == "verified"


@pytest.mark.parametrize("line", ["go", "reveal", "ada,bo wait"])
def test_a_commit_that_fails_leaves_no_trace(fight, archive, database, line):
    before = fight.log(), fight.secret_keys()
    execute(database, FAIL_AT_COMMIT)
    with pytest.raises(StorageError, match="the disk is full"):
        fight.do(line)
    assert (fight.log(), fight.secret_keys()) == before
    execute(database, "DROP FUNCTION fail CASCADE")
    fight.do(line)
    assert_in_step(fight, archive)


def test_a_commit_whose_answer_is_lost_is_found_by_the_retry(fight, archive, monkeypatch):
    commit = psycopg.Transaction.__exit__

    def commit_and_hang_up(transaction, *error):
        commit(transaction, *error)
        transaction.connection.close()
        raise psycopg.OperationalError("server closed the connection unexpectedly")

    with monkeypatch.context() as patch:
        patch.setattr(psycopg.Transaction, "__exit__", commit_and_hang_up)
        with pytest.raises(StorageError):
            fight.do("go", idempotency_key="once")
    assert fight.do("go", idempotency_key="once").n == 2
    assert fight.status().entry == 2
    assert_in_step(fight, archive)


def test_the_first_input_after_a_restart_is_accepted(fight, archive, cluster):
    with archive.connection(), archive.connection(), archive.connection(), archive.connection(), archive.connection():
        pass  # so that the pool has several connections to lose
    cluster.crash()
    cluster.start()
    assert fight.do("go").n == 2
    assert_in_step(fight, archive)


def test_a_database_put_back_to_an_earlier_time_is_noticed(fight, archive, database):
    execute(database, "DELETE FROM scuffle_entries WHERE n = 1")
    Fight.open(archive.store("ford")).do("bo kick ada")
    with pytest.raises(StorageError, match="replaced or cut short"):
        fight.do("go")


def test_servers_that_start_at_once_make_the_tables_once(database):
    with ThreadPoolExecutor(4) as pool:
        for archive in list(pool.map(open_archive, [database] * 4)):
            with closing(archive):
                assert archive.marks() == {}


def test_a_lax_database_still_commits_durably(database):
    lax = f"{database}%20-csynchronous_commit%3Doff"
    assert execute(lax, "SHOW synchronous_commit") == [("off",)]
    with closing(open_archive(lax)) as archive, archive.connection() as connection:
        assert connection.execute("SHOW synchronous_commit").fetchone() == ("on",)


@pytest.mark.parametrize(("password", "cause"), [("hunter2", "does not exist"), ("hunter2%zz", "Write the store as")])
def test_a_bad_address_gives_its_cause_and_never_its_password(cluster, password, cause):
    with pytest.raises(ScuffleError, match=cause) as caught:
        open_archive(cluster.url("nowhere").replace("@", f":{password}@"))
    assert "hunter2" not in str(caught.value)
