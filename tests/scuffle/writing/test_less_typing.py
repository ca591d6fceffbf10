import pytest

from events.systems import SYSTEMS
from scuffle import Fight, audit
from tests.support import bundled, play, refused, shown, typed_fight


@pytest.fixture
def ambush():
    return typed_fight(
        "sword-and-axe", Ada={"amr": 6, "dx": 14}, Orc={"amr": 6, "side": "orcs"}, Grub={"dx": 8, "side": "orcs"}
    )


def test_several_fighters_take_one_line_or_none_of_them_does(ambush):
    assert [entry.input.actor for entry in ambush.give("orc, grub punch ada").entries] == ["orc", "grub"]
    play(ambush, "go\n100\n100")
    assert "Grub has used all 1 AMR" in refused(ambush, "orc,grub kick ada").message


def test_again_repeats_the_last_plots_that_are_still_legal_and_says_which_are_not(ambush):
    play(ambush, 'orc,grub punch ada mod +5 "surprise"\nada kick orc\ngo\n100\n100\n100\nada bite grub')
    reply = ambush.give("again")
    assert [shown(ambush, f"{who}.details.plotted") for who in ("ada", "orc", "grub")] == [
        ["ada bite grub"],
        ["orc punch ada"],
        [],
    ]
    assert reply.remarks == ("Not given, grub punch ada: Grub has used all 1 AMR of this round, and punch costs one",)
    assert refused(ambush, "again").code == "illegal"


def test_a_player_repeats_only_his_own(ambush):
    play(ambush, "orc punch ada\nada kick orc\ngo\n100\n100\ngo")
    assert [entry.input.actor for entry in ambush.give("again", seat="orc").entries] == ["orc"]


def test_go_round_plays_the_rest_of_the_round(ambush):
    play(ambush, "go 2\ngo round\n? clock = { round = 2, second = 1 }\ngo round\n? clock.round = 3")


def test_a_bot_plots_at_go_and_rolls_for_itself_unless_the_game_master_plots_for_it(ambush):
    play(ambush, "auto orc\n? orc.details.plotted = []\n! illegal auto orc")
    plot, *_ = ambush.give("go").entries
    assert (plot.input.actor, plot.input.target, plot.by) == ("orc", "ada", "gm")
    play(ambush, "? asks = ''\n? clock.second = 2\norc wait")
    assert len(ambush.give("go").entries) == 1
    ambush.do("auto orc off")
    assert len(ambush.give("go").entries) == 1


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("auto_go", [False, True])
def test_bots_on_every_seat_finish_a_fight_on_go_alone(system, auto_go):
    fight = Fight.create(bundled(system) | {"auto_go": auto_go}, seed="bots")
    fight.do(f"auto {','.join(each.id for each in fight.status().fighters)}")
    for _ in range(200):
        status = fight.status()
        if status.over:
            break
        fight.do(f"choose {status.waiting[0].default}" if shown(fight, "asks") else "go round")
    assert fight.status().over
    assert audit(fight).verdict == "verified"
