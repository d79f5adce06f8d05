"""A file's notes on calls and its double-dummy analysis. They are kept as text, a line each, for the export."""

import re
from collections.abc import Mapping, Sequence

from events.texts import LONGEST_NOTE
from service.formats.bridge.game import SKIPPED, BridgeGame
from service.formats.bridge.words import deal_text, name_of

ANALYSIS_TAGS = ("DoubleDummyTricks", "OptimumScore", "ParContract")
ANALYSIS_TABLE, ANALYSED_DEAL = "OptimumResultTable", "Analysed deal"

Annotations = Mapping[str, str]  # by one of the names above, or by `call_name`


def call_name(calls: Sequence[str]) -> str:
    """Name the last of these calls, as in "Call 3, 1NT". A note under that name is dropped if the call changes."""
    return f"Call {len(calls) - calls.count(SKIPPED)}, {calls[-1]}" if calls else "Call 0"


def annotations_text(game: BridgeGame) -> str:
    kept = dict(game.annotations)
    if kept.keys() & {*ANALYSIS_TAGS, ANALYSIS_TABLE}:
        kept[ANALYSED_DEAL] = str(deal_text(game.hands))
    return "".join(f"{name}: {name_of(text)}\n" for name, text in sorted(kept.items()))[:LONGEST_NOTE]


def annotations_in(text: str | None) -> Annotations:
    """Read the annotations back from the start of a table's or a board's notes."""
    return dict(reversed(re.findall(r"^([^:\n]++): (.+)", text or "", re.MULTILINE)))
