import pytest

from scuffle import Refused
from tests.combat.systems.sword_and_axe.cast import AXE, brawl, sheet_of
from tests.support import shown, typed_fight

AMR_ROWS = [
    (1, 5, [8, 11, 14, 17, 20]),
    (6, 10, [7, 10, 13, 16, 19]),
    (11, 15, [6, 9, 12, 15, 18]),
    (16, 20, [5, 8, 11, 14, 17]),
    (21, 29, [4, 7, 10, 13, 16]),
    (30, 34, [3, 6, 9, 12, 15]),
    (35, 39, [2, 5, 8, 11, 14]),
    (40, 44, [2, 4, 7, 10, 13]),
    (45, 90, [2, 4, 7, 10, 13]),
]


def test_a_name_alone_gives_the_default_sheet():
    sheet = sheet_of()
    numbers = {"st": 10, "dx": 10, "co": 10, "sz": 10, "ftl": 1, "ws": 1, "a": 30, "d": 10, "rd": 10, "hp": 10}
    wanted = {**numbers, "amr": 1, "damage_bonus": 0, "shield": 0, "handed": "right"}
    assert {name: sheet[name] for name in wanted} == wanted
    assert set(sheet["armour"].values()) == {"none"}


def test_rd_follows_d_and_hp_is_half_of_size_and_constitution_rounded_down():
    assert (sheet_of(d=25)["rd"], sheet_of(d=25, rd=0)["rd"]) == (25, 0)
    assert (sheet_of(sz=12, co=9)["hp"], sheet_of(sz=12, co=10)["hp"], sheet_of(hp=3)["hp"]) == (10, 11, 3)


@pytest.mark.parametrize(("low", "high", "levels"), AMR_ROWS)
def test_amr_rises_by_one_at_each_level_of_its_row(low, high, levels):
    cases = {
        f"F {total} {level - short}": ({"st": total, "dx": 0, "ftl": level - short}, 2 + step - short)
        for total in (low, high)
        for step, level in enumerate(levels)
        for short in (0, 1)
    }
    fight = typed_fight("sword-and-axe", **{name: sheet for name, (sheet, _) in cases.items()})
    assert [each["sheet"]["amr"] for each in shown(fight, "fighters")] == [amr for _, amr in cases.values()]


def test_a_total_under_one_has_no_amr():
    assert sheet_of(st=0, dx=0, ftl=20)["amr"] == 0


def test_only_a_fighter_trains_past_ws_1():
    assert sheet_of(ftl=0, ws=1)["ws"] == 1
    with pytest.raises(Refused, match="ws: only a Fighter trains past WS 1"):
        sheet_of(ftl=0, ws=2)


@pytest.mark.parametrize(("armour", "ads"), [("none", 0), ("leather", 1), ("chain", 2), ("plate", 3)])
def test_one_word_of_armour_covers_all_but_the_face(armour, ads):
    slots = ("head", "arms", "chest", "abdomen", "legs")
    sheet = sheet_of(armour=armour)
    assert sheet["armour"] == {"face": "none", **dict.fromkeys(slots, armour)}
    assert sheet["ads"] == {"face": 0, **dict.fromkeys(slots, ads)}


def test_ads_given_for_one_slot_leaves_the_others_to_their_armour():
    ads = sheet_of(armour="chain", ads={"chest": 7, "legs": 0})["ads"]
    assert (ads["chest"], ads["legs"], ads["arms"]) == (7, 0, 2)


def test_a_weapon_is_in_the_good_hand_unless_the_sheet_says():
    assert sheet_of(handed="left", weapons=[AXE])["weapons"][0]["hand"] == "left"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"weapons": [AXE, {"name": "club", "damage": "1d6"}]}, "the club and the axe are both in the right hand"),
        ({"shield": 20, "weapons": [{**AXE, "hand": "both"}]}, "the axe and the shield are both in the left hand"),
        ({"weapons": [AXE, {**AXE, "hand": "left"}]}, "needs a name of its own"),
        ({"weapons": [{"name": "axe"}]}, "it needs damage"),
        ({"claws": "sharp"}, "is not dice"),
        ({"gear": ["mailed-fish"]}, "mailed-fist"),
        ({"shield": 101}, "the most is 100"),
    ],
)
def test_an_impossible_sheet_is_refused_with_its_cause(fields, cause):
    with pytest.raises(Refused, match=cause):
        sheet_of(**fields)


def test_amr_is_spent_on_go_and_comes_back_with_the_round():
    brawl(
        """
        ada punch bo; ada kick bo; ? ada.details.amr_left = 2
        go; roll 100; ? ada.details.amr_left = 1
        ada hand-parry; go; ? ada.details.amr_left = 0
        ! illegal ada punch bo; ! illegal ada hand-parry; ! illegal ada somersault
        ada wait; go 3; ? clock = {round = 1, second = 6}; ! illegal ada punch bo
        go; ? clock = {round = 2, second = 1}; ? ada.details.amr_left = 2
        """,
        Ada={"amr": 2},
    )


def test_health_of_0_is_unconscious_and_minus_co_is_dead():
    brawl(
        """
        ada punch bo; go; roll 50; roll damage 1; ? bo.health = 1; ? bo.conditions = []
        ada punch bo; go; roll 50; roll damage 1; ? bo.is.unconscious = true; ? acting = ["ada", "cy"]
        ada punch bo; go; roll 50; roll damage 3; ? bo.is.dead = false; ? bo.health = 0    # -2, shown as 0
        ada punch bo; go; roll 50; roll damage 1; ? bo.is.dead = true; ? bo.is.unconscious = false
        """,
        Bo={"hp": 2, "co": 3},
    )
