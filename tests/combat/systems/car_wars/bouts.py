"""Starting Car Wars fights, and reading their working."""

from tests.support import events_of, play, shown, typed_fight

VAN = {"vehicle": {"body": 10, "tyres": 4}}
TOUGH = {"armour": 50}


def bout(script="", rules=None, **sheets):
    """A fight on typed dice with `script` played. Ada and Bo are in it, first and with blank sheets unless given."""
    return play(typed_fight("car-wars", rules, **{"Ada": {}, "Bo": {}} | sheets), script)


def needs(fight):
    """The target of the roll being asked for."""
    return int(shown(fight, "waiting.0.needs").removesuffix(" or less").replace("−", "-"))


def rolls(fight):
    """Each roll so far, as "WHO PURPOSE"."""
    return [f"{roll.who} {roll.purpose}" for roll in events_of(fight, "rolled")]


def miss_all(fight):
    """Fail every attack until the turn is over. Returns the fight."""
    while shown(fight, "asks"):
        fight.do("roll attack 12")
    return fight
