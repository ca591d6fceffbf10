"""What the status says is outstanding."""

from tests.support import play, run, typed_fight


def outstanding(fight, seat="gm"):
    status = fight.status(seat=seat)
    return status.yet_to_plot, status.not_ready


def test_every_seat_sees_who_has_yet_to_plot_and_no_bot_is_waited_for(log):
    fight = play(
        typed_fight("sword-and-axe", log=log, Ada={}, Bo={}, Cy={}, Di={}), "auto di \n ada punch bo \n cy wait"
    )
    for seat in ("gm", "spectator", "ada", "bo"):
        assert outstanding(fight, seat) == (("bo",), ("bo",))
        assert "\nYet to plot: bo.\n" in run("status", log, "--as", seat).output
    assert outstanding(play(fight, "go")) == ((), ())  # a roll is being asked for
    assert fight.status(at=2, seat="spectator").yet_to_plot == ("bo", "cy")


def test_only_his_own_seat_and_the_game_master_see_that_a_martial_artist_has_attacks_left(log):
    fight = play(typed_fight("car-wars", log=log, Ada={"martial_arts": 1}, Bo={}), "ada attack bo \n bo wait")
    assert [outstanding(fight, seat) for seat in ("gm", "ada")] == [((), ("ada",))] * 2
    assert [outstanding(fight, seat) for seat in ("spectator", "bo")] == [((), ())] * 2
    assert "May plot more: ada." in run("status", log).output
    for line in ("ada attack bo", "undo \n ada ready"):
        assert outstanding(play(fight, line)) == ((), ())


def test_a_game_without_plots_has_nobody_yet_to_plot():
    assert outstanding(play(typed_fight("spells-and-swords", Ada={}, Bo={}), "go \n roll 9 \n roll 1")) == ((), ())


def test_the_game_master_is_told_of_an_amendment_until_it_is_finished_or_given_up():
    fight = typed_fight("sword-and-axe", Ada={}, Bo={})
    play(fight, 'ada wait \n go \n bo wait \n go \n amend 1 "ada punch bo"')
    stopped, amending = fight.status().entry, fight.status().amending
    assert (amending.entry, amending.left, amending.next, amending.restore) == (1, 2, "bo wait", 4)
    assert fight.status(seat="ada").amending is None
    for ending in ("amend off", "restore 4", "roll 100 \n amend on", "roll 100 \n go round"):
        assert play(fight, ending).status().amending is None
        assert play(fight, f"restore {stopped}").status().amending == amending
