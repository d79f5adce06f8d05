"""What fills the gaps of an event's sentence. It is all made from the fields that the reader may see."""

from collections.abc import Mapping
from dataclasses import dataclass

from events.books.entries import ENTRY_KINDS, Cash, entry_title
from events.books.events import BOOK_ENTRY
from events.books.projections import CASH
from events.duplicate.events import BOARD_SCORED
from events.duplicate.lines import Line
from events.wording import Code, Json, Sentence, say

MOST_QUOTED = 3  # lines of a traveller, or actions of a correction


@dataclass(frozen=True)
class Verbatim:
    """A fact that is neither translated nor taken for an id, such as what someone typed."""

    text: str

    def __str__(self) -> str:
        return self.text


def facts_of(event_type: str, data: Json, texts: Mapping[str, str]) -> dict[str, object]:
    """Give the fields and texts by name. `cash` is the `amount` as money, and two types have facts of their own."""
    facts: dict[str, object] = data | {name: Verbatim(text) for name, text in texts.items()}
    if data.get("game"):
        facts["game"] = Code(data["game"])
    if "roles" in data:
        facts["roles"] = list(map(Code, data["roles"]))
    if event_type == BOOK_ENTRY.name:
        return facts | _entry_facts(data)
    if event_type == BOARD_SCORED.name and 0 < len(data.get("lines", ())) <= MOST_QUOTED:
        facts["traveller"] = [_line_in_words(Line(data["board"], *line)) for line in data["lines"]]
    if data.get("amount") is not None:
        facts["cash"] = Cash(data["amount"])
    return facts


def _entry_facts(entry: Json) -> dict[str, object]:
    """Give a book entry's title, and its amount as `cash` or as `chips`."""
    title = entry_title(entry["kind"])
    if entry["kind"] == "reversal" and "of" in entry:
        title = say("Reversal ({entry})", entry=entry_title(entry["of"]))
    kind = ENTRY_KINDS.get(entry.get("of") or entry["kind"])
    unit = kind.unit if kind else next((unit for _, unit, _ in entry.get("postings", ())), None)
    if unit is None or "amount" not in entry:
        return {"entry": title}
    return {"entry": title, unit: Cash(entry["amount"]) if unit == CASH else entry["amount"]}


def _line_in_words(line: Line) -> Sentence:
    ns, ew = Verbatim(line.ns), Verbatim(line.ew)
    if line.score_ns is None:
        return say("{ns} against {ew}, with no score from play", ns=ns, ew=ew)
    return say("{ns} against {ew}, North-South {score}", ns=ns, ew=ew, score=Verbatim(f"{line.score_ns:+}"))
