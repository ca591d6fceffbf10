import json
from hashlib import sha256

from scuffle import Fight, audit, terms
from tests.scuffle.evidence.forging import duel, give
from tests.support import bundled, run


def test_the_terms_hold_the_sheets_the_rules_the_dice_and_a_receipt_but_not_the_key(log):
    fight = duel(log, ada={"st": 17}, rules={"hit_result": 60}, undo_dice="fresh")
    (key,) = fight.secret_keys().values()
    for form in ("plain", "markdown"):
        post = run("terms", log, "--format", form).output
        for fact in ("Ada: health 500 of 500; st 17", "is 60, where the default is 50", "can be a reroll", "are fair"):
            assert fact in post
        assert (sha256(key).hexdigest() in post, key.hex() in post) == (True, False)
        assert audit(fight, post).witnessed_to == 0


def test_they_are_as_things_stood_before_the_first_blow():
    fight = duel()
    fight.do('stir "salt"', "bo")
    give(fight, "join like bo")
    before = terms(fight)
    give(fight, "ada punch bo", "go", "reveal", "ada kick bo")
    assert terms(fight, "bo") == before
    assert (before.entry, before.stirred, len(before.fighters)) == (2, True, 3)


def test_every_game_has_terms_as_json(system, log):
    fight = Fight.create(bundled(system), log)
    post = json.loads(run("terms", log, "--json").output)
    status = fight.status(seat="spectator").to_dict()
    assert (post["receipt"], post["fighters"]) == (status["receipt"], status["fighters"])


def test_the_post_keeps_a_screened_sheet_back_even_when_the_game_master_makes_it():
    post = terms(duel(bo={"screened": True, "st": 17})).text()
    assert ("  - Bo: screened.\n" in post, "st 17" in post, "Ada: health 500" in post) == (True, False, True)
