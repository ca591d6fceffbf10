"""How an attack goes: what it turns out to be, the roll to hit, and damage."""

import pytest

from tests.combat.systems.spells_and_swords.brawls import HIT, KNIGHT, SWORD, asked, brawl, conditions, needs
from tests.combat.transcripts import told
from tests.support import play, refused, typed_fight


def test_an_armed_fighter_makes_a_weapon_attack_on_51_with_the_weapons_bonuses_and_no_brawl_skill():
    script = """
        ada attack bo
        ada roll brawl-chance 51
        roll attack 9       # 9 + 1 + 2 − 2
        ? acting = ["bo"]
        undo
        roll attack 10
        roll damage 15      # 15 + 1 + 2 − 3
        ? bo.health = 18
    """
    brawl(script, Ada={"weapon": SWORD, "attack": 1, "damage": 1, "brawl": 4}, Bo={"defense": 2, "armor": 3})


def test_a_brawl_attack_takes_the_brawl_skill_and_not_the_weapons_bonuses():
    assert needs(brawl(Ada={"weapon": SWORD, "attack": 1, "brawl": 4}), "ada pommel-strike bo") == 6


def test_a_shield_alone_is_unarmed():
    brawl("ada attack bo\n? asks = 'ada brawl-table'\n! illegal roll 61", Ada={"shield": True})


@pytest.mark.parametrize(("result", "markers"), [(5, 0), (6, 1), (14, 1), (15, 2), (19, 2), (20, 3)])
def test_the_damage_table_has_three_wounds(result, markers):
    script = f"ada body-blow bo\nroll attack 11\nroll damage {result}\n? bo.health = {20 - markers}"
    brawl(script, Ada={"damage": 3})


def test_gauntlets_make_the_brawl_penalty_one():
    script = "ada jab bo\nroll attack 9\nroll damage 7\n? bo.health = 20\nundo\nroll damage 8\n? bo.health = 19"
    brawl(script, Ada={"gauntlets": True})


def test_a_natural_1_misses_and_a_natural_20_hits_but_damage_has_no_naturals():
    fight = brawl(Ada={"attack": 30}, Bo={"attack": -30, "damage": -30})
    assert needs(fight, "ada jab bo") == 2
    play(fight, "ada jab bo\nroll attack 1")
    assert needs(fight, "bo jab ada") == 20
    play(fight, "bo jab ada\nroll attack 20\nroll damage 20\n? ada.health = 20")


@pytest.mark.parametrize("face", [55, 60])
def test_an_opportunity_attack_offers_every_feasible_row_whoever_may_pick(face):
    fight = brawl(f"ada attack bo\nroll brawl-table {face}\n? asks = 'ada opportunity'", {"free_pick": "nobody"})
    assert len(asked(fight).options) == 54 - len(["disarm", "pommel-strike", "pick-up-and-throw"])
    play(fight, "! illegal choose disarm\nchoose knee strike\n? asks = 'ada knee'")


@pytest.mark.parametrize(("free_pick", "armed", "unarmed"), [("anyone", 1, 1), ("unarmed", 0, 1), ("nobody", 0, 0)])
def test_free_pick_says_who_may_name_a_row(free_pick, armed, unarmed):
    fight = brawl(rules={"free_pick": free_pick}, Ada={"weapon": SWORD})
    play(fight, "ada jab bo\nundo" if armed else "! illegal ada jab bo")
    play(fight, "ada drop\n" + ("ada jab bo" if unarmed else "! illegal ada jab bo\nada attack bo"))


@pytest.mark.parametrize(
    ("row", "options"),
    [(7, ("groin-shot", "solar-plexus")), (24, ("black-eye", "push")), (17, ("head-butt", "pommel-strike"))],
)
def test_the_game_master_substitutes_the_nearest_feasible_row_above_or_below(row, options):
    fight = brawl(f"ada attack bo\nroll brawl-chance 1\nroll brawl-table {row}\n? asks = 'gm substitute'", Ada=KNIGHT)
    assert asked(fight).options == options
    assert refused(fight, f"choose {options[0]}", seat="ada").code == "forbidden"


def test_substitutes_do_not_wrap_and_a_lone_one_is_not_asked():
    script = f"ada attack bo\nroll brawl-chance 1\nroll brawl-table 54\n{HIT}\n? bo.is.broken-rib = true"
    assert "Box Ears needs 1 free hand, and Ada has none" in told(brawl(script, Ada=KNIGHT))


def test_a_row_that_needs_footing_is_lost_or_becomes_a_kick_or_a_grab():
    fight = brawl(
        "ada attack bo\nroll brawl-table 40\nada roll prone 50\n? acting = ['bo']", Bo={"conditions": "prone"}
    )
    play(fight, "bo attack ada\nroll brawl-table 49\nroll prone 51\n? asks = 'bo prone-attack'")
    assert asked(fight).options == ("basic-kick", "basic-grab")


def test_any_other_infeasible_row_is_substituted_even_on_the_floor():
    fight = brawl("ada attack bo\nroll brawl-table 14", Ada={"shield": True, "conditions": "prone"})
    assert asked(fight).options == ("gut-punch", "head-butt")


def test_from_the_floor_only_what_is_feasible_is_offered():
    rolled = "ada attack bo\nroll brawl-chance 1\nroll brawl-table 27\nroll prone 51"
    fight = brawl(f"{rolled}\n? asks = 'ada attack'", Ada=KNIGHT | {"conditions": "prone"})
    assert "tries Basic Kick" in told(play(fight, "roll attack 2"))
    brawl(f"{rolled}\n? acting = ['bo']", Ada=KNIGHT | {"conditions": ["prone", "broken-leg"]})


def test_an_ally_may_be_attacked_but_not_oneself_nor_someone_out_or_apart():
    script = "! illegal ada jab ada\n! illegal ada jab di\n! illegal ada attack ed\nada jab cy"
    brawl(script, Ada={"side": "us"}, Cy={"side": "us"}, Di={"conditions": "dead"}, Ed={"conditions": "apart"})


def test_a_flustered_attack_is_spent_with_no_dice_and_no_effect():
    script = "ada wait\nbo wait\nada elbow-strike bo\n? acting = ['bo']\n? ada.is.flustered = false"
    brawl(script, Ada={"conditions": "flustered"})
    brawl("ada attack bo\n? acting = ['bo']", Ada={"conditions": "flustered", "weapon": SWORD})


GRAB_AND_CLINCH = f"ada basic-grab bo\n{HIT}\nbo clinch ada"


@pytest.mark.parametrize(
    "attack",
    [
        "ada intimidate bo\nroll check 2",
        "ada taunt bo\nroll check 2",
        "ada clinch bo",
        "rule ada add flustered\nada jab bo",
    ],
)
def test_an_attack_with_no_attack_roll_still_uses_up_one_attack_modifiers(attack):
    assert needs(brawl(GRAB_AND_CLINCH), "ada basic-kick bo") == 11 - 3 + 2
    assert needs(brawl(f"{GRAB_AND_CLINCH}\n{attack}\nbo wait"), "ada basic-kick bo") == 11


def test_an_attack_lost_on_the_floor_uses_up_nothing():
    lost = "rule bo add prone\nada attack bo\nroll brawl-table 27\nroll prone 1\nbo wait"
    assert needs(brawl(f"{GRAB_AND_CLINCH}\n{lost}"), "ada basic-kick bo") == 11 - 3 + 2 - 2


def test_the_game_masters_mod_helps_the_actor():
    assert needs(brawl(), 'ada basic-kick bo mod +2 "from the stairs"') == 9


def test_only_a_monster_names_its_attack():
    assert "Only a monster" in refused(brawl(Ada=KNIGHT), "ada attack bo with claw").message


def test_naming_the_weapon_in_hand_does_not_spare_him_the_brawl_roll():
    assert asked(brawl("ada attack bo with sword", Ada=KNIGHT)).purpose == "brawl-chance"


def test_anothers_weapon_is_not_his_to_pick_up():
    fight = brawl("ada drop with the sword\nada wait", Ada=KNIGHT)
    assert refused(fight, "bo pick-up with sword").code == "illegal"
    assert refused(fight, "bo pick-up with sord").code == "unreadable"


def test_a_limb_may_be_named_with_its_side():
    fight = brawl(f"ada wrestle bo\n{HIT}\nbo wait\nada break-limb bo at left hand")
    assert conditions(fight, "bo") == {"broken-hand": None}


def test_the_transcript_gives_the_turn_the_row_and_the_working_and_marks_house_numbers():
    fight = brawl(
        "ada attack bo\nroll brawl-table 11\nroll attack 9\nroll damage 10", Ada={"brawl": 1}, Bo={"defense": 1}
    )
    assert told(fight).splitlines()[-9:] == [
        "Ada attacks Bo.",
        "Ada to roll 1d60 for brawl-table against Bo.",
        "Ada's brawl table: d60 11 (typed), Jab",
        "Ada to roll 1d20 for attack against Bo, needing 9 or more.",
        "Ada tries Jab on Bo: d20 9 (typed) + brawl† 1 + Jab 2 − Defense 1 = 11, needs 11† or more: hit († house rule)",
        "Ada to roll 1d20 for damage against Bo, needing 10 or more to wound.",
        "Ada's damage to Bo: d20 10 (typed) − brawling 3 − Jab 1 = 6, minor wound† († house rule)",
        "Bo loses 1 health, and has 19.",
        "Round 1, turn of Bo.",
    ]


def test_the_prompt_for_the_prone_roll_names_the_numbers_that_keep_the_attack():
    fight = typed_fight("spells-and-swords", Ada={}, Bo={"conditions": ["prone"]})
    play(fight, 'go\nroll 20\nroll 1\nada attack bo\nroll 27\n? waiting.0.needs = "51 or more"')
    assert "for prone, needing 51 or more" in fight.entries()[-1].text()
    assert fight.entries()[-1].events[-1].needs == "50 or less", "the logged event is as it always was"
    play(fight, 'roll 51\n? asks = "ada prone-attack"')
