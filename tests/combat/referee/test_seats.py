import pytest

from events.errors import Refused
from scuffle import Fight, audit
from tests.support import play, refused, scenario, shown


@pytest.mark.parametrize(
    "line",
    [
        *("bo punch ada", "ada,bo wait", 'ada punch bo mod +5 "please"', "go", "end", "redo", "reveal", "bo again"),
        *("rule ada health 20", "join like ada", "leave bo", "auto bo", 'amend 1 "ada wait"', "undo"),
    ],
)
def test_a_player_may_give_only_what_is_his(duel, line):
    duel.do("bo punch ada", seat="bo")
    assert refused(duel, line, seat="ada").code == "forbidden"


@pytest.mark.parametrize("line", ["ada wait", 'note "hello"', 'stir "hello"', "undo", "again", "go"])
def test_a_spectator_may_give_nothing(duel, line):
    assert refused(duel, line, seat="spectator").code == "forbidden"


def test_only_a_player_may_stir(duel):
    assert refused(duel, 'stir "mine"').code == "forbidden"
    assert duel.do('stir "mine"', seat="Ada").by == "ada"


def test_an_unknown_seat_is_refused_with_a_hint(duel):
    assert "Did you mean ada?" in refused(duel, "ada wait", seat="adda").message


def test_a_player_answers_only_his_own_question(duel):
    play(duel, "ada punch bo\ngo")
    assert refused(duel, "roll 10", seat="bo").code == "forbidden"
    assert duel.do("roll 100", seat="ada").by == "ada"


def test_a_player_may_undo_his_own_plot_but_not_once_it_showed_a_die(duel):
    duel.do("ada kick bo", seat="ada")
    duel.do("ada punch bo", seat="ada")
    assert refused(duel, "undo to 0", seat="ada").code == "forbidden"
    duel.undo(seat="ada")
    assert shown(duel, "ada.details.plotted") == ["ada kick bo"]
    duel.do("go")
    duel.do("roll 100", seat="ada")
    assert refused(duel, "undo", seat="ada").code == "forbidden"


def test_one_seat_may_hold_several_fighters():
    fight = Fight.create(scenario("sword-and-axe", Ada={}, Bo={}, Cy={}))
    fight.do("ada,bo punch cy", seat="ada,bo")
    assert [each.details.plotted for each in fight.status(seat="ada,bo").fighters] == [
        ("ada punch cy",),
        ("bo punch cy",),
        None,
    ]
    assert audit(fight).verdict == "verified"


def test_a_plot_is_sealed_from_other_seats_until_go_even_if_undone(duel):
    plot = duel.do("ada punch bo")
    assert len(bytes.fromhex(plot.to_dict()["salt"])) == 16
    duel.undo()
    stub = {key: plot.to_dict()[key] for key in ("n", "prev", "at", "by", "hash")} | {"sealed": True}
    for seat in ("bo", "spectator"):
        assert duel.entries(0, seat)[0].to_dict() == stub
        assert "punch" not in "".join(entry.text() for entry in duel.entries(0, seat))
        assert duel.log(seat).count(b"\n") == 1
    assert duel.entries(0, "ada")[0].to_dict() == plot.to_dict()
    duel.do("go")
    assert duel.log("bo") == duel.log()


def test_auto_go_plays_the_second_once_everyone_has_plotted():
    fight = Fight.create(scenario("sword-and-axe", Ada={}, Bo={}) | {"auto_go": True}, dice="typed")
    fight.do("ada punch bo", seat="ada")
    assert shown(fight, "asks") == ""
    fight.do("bo wait", seat="bo")
    assert refused(fight, "undo", seat="bo").code == "forbidden"
    play(fight, '? asks = "ada attack"\nroll 100\n? clock.second = 2')


def test_after_lets_notes_and_other_plots_by_but_nothing_else(duel):
    duel.do("ada punch bo", seat="ada", after=0)
    duel.do('note "hurry"')
    duel.do("bo wait", seat="bo", after=0)
    assert refused(duel, "ada kick bo", seat="ada", after=0).code == "stale"
    duel.do("go", after=0)
    assert refused(duel, "roll 10", seat="ada", after=3).code == "stale"
    assert refused(duel, "roll 10", seat="ada", after=99).code == "stale"


def test_a_retry_gets_the_first_result_even_after_a_restart(log):
    fight = Fight.create(scenario("sword-and-axe", Ada={}, Bo={}), log)
    first = fight.give("ada,bo wait", idempotency_key="secret-1")
    undo = fight.do("undo", idempotency_key="secret-2", after=2)
    written = log.read_bytes()
    reopened = Fight.open(log)
    assert reopened.give("ada,bo wait", idempotency_key="secret-1").to_dict() == first.to_dict()
    assert reopened.do("undo", idempotency_key="secret-2", after=2).hash == undo.hash
    assert "another input" in refused(reopened, "redo", idempotency_key="secret-2").message
    assert log.read_bytes() == written
    assert b"secret" not in written
    assert reopened.do("bo wait", seat="bo", idempotency_key="secret-2").n == 4


@pytest.mark.parametrize("line", ["undo", "undo to 0", 'amend 1 "ada kick bo"'])
def test_a_plot_that_the_game_master_has_not_seen_is_not_taken_back(line):
    fight = Fight.create(scenario("sword-and-axe", Ada={}, Bo={}))
    fight.do("ada punch bo")
    fight.do("bo punch ada", seat="bo")
    with pytest.raises(Refused, match="see entry 2") as refusal:
        fight.do(line, after=1)
    assert refusal.value.code == "stale"
    fight.do('note "seen"')
    assert fight.do(line, after=2).n > 3
