"""Legal lines for a fight of any system, from its status and actions as JSON."""


def some_line(status, actions, chance):
    match status["waiting"]:
        case [{"kind": "choice", "options": options}]:
            return f"choose {chance.choice(options)}"
        case [{"kind": "roll"}]:
            return "roll auto"
        case []:
            return "undo to 0" if status["over"] else "go"
    return chance.choice(["go", *(action["line"] for action in chance.choices(actions(), k=2))])


def next_line(fight, chance):
    return some_line(fight.status().to_dict(), lambda: [each.to_dict() for each in fight.actions()], chance)
