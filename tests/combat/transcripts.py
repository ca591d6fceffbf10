"""Reading a fight's transcript."""


def told(fight):
    return "\n".join(line for entry in fight.replay() for line in entry.lines)
