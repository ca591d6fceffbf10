from tests.combat.systems.sword_and_axe.cast import AXE, BOW, KNIFE, brawl, dodge_against, grip, play, result_of


def test_a_weapon_uses_its_own_a_or_the_sheets_with_no_stn_or_dxn():
    assert result_of(brawl(Ada={"st": 18, "weapons": [AXE]}), "ada strike bo") == 70
    assert result_of(brawl(Ada={"weapons": [{**AXE, "a": 65, "bonus": 2}]}), "ada strike bo") == 55


def test_with_picks_a_weapon_by_name_or_side_and_the_default_is_the_good_hands():
    fight = brawl(
        "! unreadable ada strike bo with spear; ! illegal ada punch bo with axe", Ada={"weapons": [KNIFE, AXE]}
    )
    assert [result_of(fight, f"ada strike bo {how}") for how in ("", "with the knife", "with left")] == [70, 80, 80]


def test_a_two_handed_weapon_takes_no_penalty_and_needs_both_arms():
    fight = brawl(Bo={"weapons": [{**AXE, "hand": "both"}]})
    assert result_of(fight, "bo strike ada") == 70
    play(fight, grip("left arm") + "! illegal bo strike ada; ! illegal bo weapon-parry")


def test_the_default_weapon_is_chosen_when_the_blow_is_struck():
    fight = brawl("bo strike ada; ada disarm bo; go; ada roll 10; bo roll 60", Bo={"weapons": [AXE, KNIFE]})
    play(fight, '? waiting.0.dice = "1d4"')


def test_a_weapon_adds_the_damage_bonus_and_has_only_the_columns_that_it_is_given():
    script = "ada strike bo; go; roll 10; roll damage 3 4; ? bo.health = {}"
    chain = {"armour": "chain"}
    brawl(script.format(23), Ada={"damage_bonus": 2, "weapons": [{**AXE, "bonus": 3}]}, Bo=chain)  # 7 + 2 - 2
    brawl(script.format(28), Ada={"weapons": [{**AXE, "damage": "2d6+1", "vs": [1, -4, -5]}]}, Bo=chain)  # 8 - 4 - 2


def test_a_ranged_weapon_only_shoots_and_no_other_does():
    brawl(
        "! illegal ada strike bo; ! illegal ada weapon-parry; ! illegal bo shoot ada; ! illegal cy strike ada",
        Ada={"weapons": [BOW]},
        Bo={"weapons": [AXE]},
    )


def test_a_missile_meets_rd_which_is_halved_like_d():
    fight = brawl(Bo={"rd": 35}, Cy={"weapons": [BOW]})
    assert dodge_against(fight, "cy shoot bo") == 35
    assert dodge_against(play(fight, grip("neck")), "cy shoot bo") == 17
    assert dodge_against(play(fight, "rule bo add prone"), "cy shoot bo") == 8


def test_only_missiles_pass_to_or_from_someone_apart():
    brawl(
        """
        rule ada add apart; ! illegal ada kick bo; ! illegal bo kick ada; ! illegal bo grapple ada
        ada shoot bo; cy shoot ada; go; ada roll 100; cy roll 100
        ada close; ! illegal bo kick ada; go; ? ada.is.apart = false; ! illegal ada close
        rule ada add apart; ! illegal bo close; bo close ada; go; ? ada.is.apart = false
        """,
        Ada={"weapons": [BOW]},
        Cy={"weapons": [BOW]},
    )
