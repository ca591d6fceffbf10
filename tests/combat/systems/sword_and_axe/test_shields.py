from tests.combat.systems.sword_and_axe.cast import AXE, BOW, brawl, grip, grips

SHIELD = {"shield": 30}


def test_a_shield_stops_a_hit_at_or_under_its_chance():
    brawl(
        """
        ada punch bo; go; roll 87; ? asks = ""
        ada punch bo; go; roll 86; ? asks = "bo shield"; roll 30; ? asks = ""
        ada punch bo; go; roll 86; roll shield 31; ? asks = "ada damage"
        """,
        Bo=SHIELD,
    )


def test_a_shield_stops_missiles_grapples_and_disarms():
    brawl(
        """
        cy shoot bo; go; roll 10; roll shield 1; ? asks = ""
        ada grapple bo; go; roll 10; roll shield 1; ? holds = []
        ada disarm bo; go; roll 10; roll shield 1; ? bo.weapons = ["axe"]
        """,
        Bo={**SHIELD, "weapons": [AXE]},
        Cy={"weapons": [BOW]},
    )


def test_a_shield_is_rolled_before_a_parry_and_spares_it():
    brawl(
        """
        bo hand-parry; ada punch bo; go; roll 10; roll shield 30; ? bo.details.parry = "hand-parry"
        ada punch bo; go; roll 10; roll shield 31; ? asks = "bo parry"
        """,
        Bo=SHIELD,
    )


def test_only_a_hold_on_the_shield_arm_takes_the_shield_away():
    brawl(grip("left arm") + 'roll shield 99; cy punch bo; go; roll 10; ? asks = "cy damage"', Bo=SHIELD)
    brawl(grip("right arm") + 'roll shield 99; cy punch bo; go; roll 10; ? asks = "bo shield"', Bo=SHIELD)


def test_the_stunned_and_the_unconscious_do_not_shield_but_the_blind_do():
    for condition, asks in (("stunned", "ada damage"), ("unconscious", "ada damage"), ("blind", "bo shield")):
        brawl(f'rule bo add {condition}; ada punch bo; go; roll 10; ? asks = "{asks}"', Bo=SHIELD)


def test_a_shield_fills_the_off_hand_and_a_buckler_does_not():
    brawl("! illegal ada punch bo with right; ada punch bo with left", Ada={**SHIELD, "handed": "left"})
    assert grips(brawl(grip("chest"), Ada={**SHIELD, "gear": ["buckler"]})) == [("both", "chest", 10)]


def test_nothing_shields_or_parries_what_is_done_in_a_hold():
    brawl(
        grip("neck")
        + """
        roll shield 99; bo hand-parry; ada tighten; go; roll 40; ? asks = ""
        ada strangle; go; roll 31; ? asks = ""
        ada throw; go; roll 10; ? asks = "ada grip"; choose keep; ? bo.details.parry = "hand-parry"
        bo break-free; go; roll 1; ? holds = []; ? asks = ""
        """,
        Ada=SHIELD,
        Bo=SHIELD,
    )
