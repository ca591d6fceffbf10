"""Questions put to the evidence. Each takes a path, the bytes of a log or an export, or a `Fight`."""

from events.errors import Refused
from events.inputs import GM
from events.spelling import alike
from projections.disputes.comparison import Comparison, comparison_of
from projections.disputes.explanation import Explanation, explanation_of
from projections.phrasing import listed
from projections.state.view import open_to
from scuffle.evidence.sources import Source, gather, open_to_read


def explain(log: Source, fighter: str, seat: str = GM) -> Explanation:
    """Only the entries in force that brought a fighter to his present state."""
    from combat.names import slug

    with open_to_read(log).view(seat) as view:
        names, wanted = view.record.state.names, slug(fighter)
        fitting = [wanted] if wanted in names else [who for who, name in names.items() if slug(name) == wanted]
        if len(fitting := fitting[:1] or alike(wanted, names)) > 1:
            raise Refused("ambiguous", f"{wanted!r:.60} could be {listed(fitting, 'or')}")
        return explanation_of(view, fitting[0] if fitting else fighter)


def compare(first: Source, second: Source, seat: str = GM) -> Comparison:
    """Where two copies part. For a seat, each stops where its log would."""
    copies = [gather(each).lines for each in (first, second)]
    shown = [lines[: open_to(lines, seat)] for lines in copies]
    if any(lines and not part for lines, part in zip(copies, shown, strict=True)):
        raise Refused("forbidden", "This seat can compare nothing until the screen is lifted or the fight is over")
    return comparison_of(*shown)
