"""What an audit proves, what it does not, and what to ask for next."""

from collections.abc import Iterator

from combat.audit.findings import Findings
from combat.audit.reporting.lines import span
from projections.phrasing import counted

_HOW_TO_REVEAL = (
    'At the web table the game master presses "Download the evidence", which reveals it; '
    "in a terminal he can run `scuffle reveal`."
)


def proved(found: Findings) -> Iterator[str]:
    if found.fault and found.sound < found.entries and found.system:
        yield "This file is not a log as Scuffle wrote it: it was edited or damaged."
    elif found.fault and found.sound:
        yield "This log and the receipts or witnesses given cannot both be of the same whole fight."
    if not found.sound:
        return
    but = ", apart from those listed under another revision" * bool(found.revision)
    yield (
        f"In {span(0, found.sound - 1)}, the chain of hashes is whole, each input was its seat's to give, and each "
        f"outcome follows from the rules and the recorded dice{but}."
    )
    if checked := found.keys_by("revealed", "seeded", "key-file"):
        which = (
            "Every die that Scuffle rolled there"
            if len(checked) == len(found.keys)
            else "Where a key is to hand, each die"
        )
        yield f"{which} comes from a key that the log named before the die was rolled."
    if found.witnessed_to is not None:
        yield f"Up to entry {found.witnessed_to}, this is the very log that the players were shown."
    if signed := found.assurance.inputs.signed:
        yield f"{counted(signed, 'input')} came from the devices that claimed those seats, at that point of this fight."
    if joint := found.assurance.dice.joint:
        yield f"Neither the host nor a player, alone, could foresee {counted(joint, 'joint roll')}."


def not_proved(found: Findings) -> Iterator[str]:
    if found.fault:
        yield "Who made the change or caused the damage, or whether it was meant."
    if not found.sound:
        return
    if found.witnessed_to is None:
        yield "That this is the fight that was played. A host can replay a fight from the start, or cut it short."
    else:
        yield f"That what came after entry {found.witnessed_to} was not played again or cut off."
    if found.keys_by("lost", "missing"):
        yield "That the dice of a key that is not to hand were not made up."
    if found.acts("typed"):
        yield "That typed dice were rolled honestly, or rolled at all."
    yield from _of_signatures(found)
    if found.assurance.dice.stirred or found.assurance.dice.host:
        yield "That the host did not look ahead: whoever holds a key can work out the dice to come."
    if found.keys_by("seeded"):
        yield "That the seed was not picked for its dice. Seeded dice are for tests and examples."
    if any(key.proof != "seeded" for key in found.keys) and found.assurance.dice.host:
        yield "That the host did not pick a lucky key. Only a signed stir rules that out, for the last to stir."
    if found.discretion:
        yield "That the acts of discretion were fair. That is for you to judge."


def _of_signatures(found: Findings) -> Iterator[str]:
    inputs = found.assurance.inputs
    if inputs.unsigned or not inputs.signed:
        yield "That an unsigned input came from the seat, or at the time, that the log says: the host writes both."
    if not inputs.signed:
        return
    yield "Whose key a claim is, but by that player's own witness. Ask her for it yourself, and not through the host."
    yield "That a player who signed in a browser ran an honest page, for the host serves it. `scuffle play` needs none."
    yield "That the host logged every input that he was sent, or did not read the sealed plots."
    if found.assurance.dice.joint:
        yield "That the host and all the players who cut did not foresee the dice together."


def next_steps(found: Findings) -> Iterator[str]:
    if found.fault:
        yield from _after_a_fault(found)
    yield from _for_keys(found)
    if found.sealed_from is not None and found.witnesses_by("unchecked"):
        yield "Ask for a new copy once the sealed plot has been played, or for the game master's, and audit that."
    if found.acts("post"):
        yield "Look at the posts in the chat itself: anyone can edit a saved thread, so they leave the verdict alone."
    if found.revision:
        yield "Ask which release of Scuffle was used, and audit the log with that one."
    if found.forks:
        yield "Ask for the real fight's log, and audit that. In a terminal, `scuffle compare` shows where they part."
    if {each.key for each in found.claims if not each.ended_in} - {each.key for each in found.testimony}:
        yield (
            'Ask each player who claimed a seat for her witness, which "Save my witness" gives at the web table. Audit '
            "again with it: drop it on the audit page, or give the command `--witness FILE`."
        )
    if _wants_receipts(found):
        yield (
            "Ask the players, not the host, for the receipts that they were shown in play, the last above all. Audit "
            "again with their whole thread: paste it into the audit page, or give the command `--receipts FILE`."
        )
    if not found.fault and any(act.kind in ("ruling", "mod", "undo") for act in found.discretion):
        yield "Ask the game master about any ruling, modifier or undo above that bears on the dispute."
    if not found.fault:
        yield "Read the story of the fighter in question, on the audit page or with `scuffle explain LOG FIGHTER`."


def _for_keys(found: Findings) -> Iterator[str]:
    if found.keys_by("missing"):
        then = "of the real fight, and to fork it again" if found.forks else "and to send the evidence again"
        yield f"Ask the game master to reveal the dice key {then}. That spoils no die to come. {_HOW_TO_REVEAL}"
    if found.keys_by("lost"):
        yield "Ask the game master for a backup of the log's .key file. Beside the log, it proves the lost key's dice."
    if found.keys_by("key-file"):
        yield f"Reveal the dice key before the log is sent on, or others will find it unconfirmed. {_HOW_TO_REVEAL}"


def _wants_receipts(found: Findings) -> bool:
    if not (heard := [each for each in found.witnesses if each.standing != "quoted"]):
        return found.sound > 0 and not found.claims
    return not found.fault and heard[-1].entry < found.played_to


def _after_a_fault(found: Findings) -> Iterator[str]:
    if not found.sound:
        yield "Make sure that this is the right file: a log (.jsonl), or an export (.html)."
    if found.sound == found.entries > 0 and found.witnesses:  # only a receipt speaks against it
        yield "Make sure that the receipts are of this fight, and not of another or of a fork in the same thread."
    if found.witnesses_by("beyond-the-end"):
        yield "Ask the game master for the whole log: an early copy ends sooner, and a player's stops at a sealed plot."
    yield "Ask the game master for the original log as an attachment, and anyone else for a copy that they kept."
    yield "Audit each copy. In a terminal, `scuffle compare` shows where two of them part."
