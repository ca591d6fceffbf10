from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from events.systems import SYSTEMS
from scuffle import Refused, audit, bot_fight, simulate
from scuffle.simulation import rate
from tests.support import bundled, scenario

DUEL = scenario("sword-and-axe", Ada={"amr": 6}, Bo={"amr": 6, "dice": "typed"})


def test_the_result_does_not_depend_on_the_workers():
    done = []
    alone = simulate(DUEL, 45, progress=done.append)
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert simulate(DUEL, 45, executor=threads) == alone == simulate(DUEL, 45, executor=processes)
    assert sum(done) == sum(alone.lengths.values()) == sum(alone.endings.values()) == 45
    assert simulate(DUEL, 45, seed="other").bouts != alone.bouts


@pytest.mark.slow
def test_a_dask_cluster_gives_the_result_of_one_core():
    from dask.distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        for cast in map(bundled, SYSTEMS):
            assert simulate(cast, 45, executor=cluster.get_executor()) == simulate(cast, 45)


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_one_fight_can_be_written_out_as_a_log_that_audits(system, tmp_path):
    cast = bundled(system)
    bots = {cast["fighters"][0].get("side", cast["fighters"][0]["name"]): "random"}
    for number, bout in enumerate(simulate(cast, 4, seed="s", bots=bots).bouts, 1):
        fight = bot_fight(cast, f"s:{number}", bots=bots, log=tmp_path / f"{number}.jsonl")
        assert fight.status().winner == bout.winner
        assert fight.status().clock["round"] - bout.rounds in (0, 1)
        assert audit(tmp_path / f"{number}.jsonl").verdict == "verified"


def test_a_fight_that_reaches_the_round_cap_is_a_draw():
    result = simulate(scenario("sword-and-axe", Ada={"ws": 0}, Bo={"ws": 0}), 3, rounds=2)
    assert (result.draws.count, result.lengths, result.endings) == (3, {2: 3}, {"round cap": 3})


def test_the_interval_is_wilsons():
    # The worked example in Newcombe, Statistics in Medicine 17 (1998): 81 of 263, and 0 of 20.
    assert (rate(81, 263).low, rate(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (rate(0, 20).low, rate(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    "options", [{"n": 0}, {"rounds": 0}, {"n": 1_000_001}, {"bots": {"cy": "random"}}, {"bots": {"ada": "wise"}}]
)
def test_a_bad_request_is_refused(options):
    with pytest.raises(Refused):
        simulate(DUEL, **options)
