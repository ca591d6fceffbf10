"""Whether what an export shows is what the log inside it says."""

from collections.abc import Iterator

from combat.audit.texts.log_text import LogText, letters
from events.immutable import frozen
from projections.state.record import Record


@frozen
class Page:
    """What an export shows. `intact` is whether it fits the digest that it was written with, if it has one."""

    title: str
    verdict: str
    entries: list[tuple[int, str]]
    is_cut_short: bool
    intact: bool | None


def edits(page: Page, record: Record, log_text: LogText, verdict: str) -> Iterator[tuple[int, str]]:
    """Each with its entry. Anyone can work a digest out anew, so the transcript is checked by the log itself."""
    found = list(_differences(page, record, log_text, verdict))
    yield from found
    is_stamped_at_birth = record.entry(0)["format"] > 1
    if not found and (page.intact is False or (page.intact is None and is_stamped_at_birth)):
        yield 0, "Its transcript is true, but its report, its replay or some other part is not as Scuffle wrote it."


def _differences(page: Page, record: Record, log_text: LogText, verdict: str) -> Iterator[tuple[int, str]]:
    if letters(page.title) != letters(title := record.state.title or "A fight") and title.isprintable():
        yield 0, f'The page has the title "{page.title}", and the log "{title}".'
    if page.verdict != verdict:
        yield 0, f'The page gives the verdict "{page.verdict}", where the log inside it is {verdict}.'
    undone = record.history.undone()
    logged = {
        n: " ".join("(undone) " * (n in undone) + each for each in lines) for n, lines in enumerate(log_text.entries)
    }
    for n, shown in page.entries:
        if _gist(shown) != _gist(true := logged.pop(n, "")):
            yield (
                min(n, record.last),
                f'The page shows "{_from_difference(shown, true)}", and the log has "{_from_difference(true, shown)}".',
            )
    yield from ((n, f'The page leaves out "{true}".') for n, true in logged.items())


def _gist(text: str) -> str:
    return letters(text.replace("−", "minus").replace("+", "plus"))


def _from_difference(text: str, other: str) -> str:
    """From a little before where the two part, so that a long entry's edit is not cut off."""
    parts = next((i for i, (a, b) in enumerate(zip(text, other, strict=False)) if a != b), min(len(text), len(other)))
    start = text.rfind(" ", 0, max(parts - 60, 0)) + 1
    return "…" * bool(start) + text[start : start + 160] + "…" * (len(text) > start + 160)
