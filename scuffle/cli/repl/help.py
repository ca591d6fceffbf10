"""The prompt's help."""

from combat.names import slug
from combat.rules.system import system_named
from combat.rules.verbs import unknown
from projections.phrasing import printable
from projections.state.fight import AnyState

_GENERAL = """\
Act       ada VERB [TARGET] [at PLACE] [with WHAT] [mod +5 "why"]     `help verbs` lists them; Tab completes
          orc,orc-2 VERB ada       several at once
          again [ada]              the last plots or actions, where still legal
Play on   go    go 3    go round
Answer    13    4 6    roll auto   a typed roll: its faces or their total, or let Scuffle roll it
          OPTION, or just Enter    a choice, or its default
Mend      undo [to N] ["why"]    redo    amend N "LINE" ["why"]    amend on
Rule      rule ada health 5 | add CONDITION [N] | remove CONDITION | set FIELD VALUE | release bo | next +2
Cast      join like orc [as NAME]    join cy from party.toml    join {name = "Cy"}    leave orc    auto orc [off]
Look      status    actions [ada]    odds ada VERB bo    replay [N]
Log       note "text"    stir "phrase"    reveal    end
Leave     quit, or Ctrl-D. Every input is saved as it is given."""


def help_text(state: AnyState, topic: str) -> str:
    if not topic:
        return _GENERAL
    verbs = system_named(state.system).actions.verbs(state.rules)
    if slug(topic) not in ("verbs", *verbs):
        raise unknown("verb", slug(topic), ["verbs", *verbs])
    shown = {verb.usage(name): verb.about for name, verb in verbs.items() if slug(topic) in ("verbs", name)}
    width = max(map(len, shown))
    return "\n".join(printable(f"{usage:<{width}}  {about}") for usage, about in shown.items())
