"""Importing hand records and score tables into duplicate nights."""

import datetime
from collections import Counter
from hashlib import sha256

from events.batches import in_batches
from events.duplicate.events import (
    BOARD_PREPARED,
    BOARD_SCORED,
    BOARDS_IMPORTED,
    BOARDS_RELEASED,
    PAIRS_NAMED,
    BoardPrepared,
    BoardScored,
    BoardsImported,
    BoardsReleased,
    PairsNamed,
)
from events.duplicate.projections import DuplicateNight, NightBoard, Pair, board_of
from events.duplicate.travellers import stored_line
from events.files.projections import Imported
from events.log.canonical import canonical_bytes
from events.nights.nights import must_be_open
from service.formats.bridge.board_sets import BoardSet
from service.storage.append import Write
from service.usecases.club.settings import club_today, club_tonight
from service.usecases.context import Context
from service.usecases.duplicate.pair_ranking import USUAL_METHOD
from service.usecases.duplicate.scoring import pin_method
from service.usecases.files.finder import Finder

PAIRS_AN_EVENT = 500


def add_boards(
    context: Context, log: Write, finder: Finder, boards: BoardSet, date: datetime.date | None
) -> Counter[str]:
    """Add a set of boards to a night of its date, and count the new boards and results.

    `date` is the one that the importer gave, if any. The file's own comes first.
    """
    date = boards.date or date
    travellers = {number: list(map(stored_line, lines)) for number, lines in boards.travellers.items()}
    unordered = [[number, sorted(map(repr, lines))] for number, lines in sorted(travellers.items())]
    identity = [date and date.isoformat(), sorted(map(list, boards.deals.items())), unordered]
    fingerprint = sha256(b"boards" + canonical_bytes(identity)).hexdigest()
    if log.get(Imported, fingerprint) or not (boards.deals or travellers):
        return Counter()
    date = date or club_today(context, log)
    night = next((night for night in finder.nights(date) if _fits(log, night, boards)), None) or finder.new_night(date)
    _pin(log, night, boards)
    added = Counter[str]()
    for number, deal in boards.deals.items():
        if not board_of(log, night, number).hands:
            data = BoardPrepared(
                board=number, dealer=deal["dealer"], vulnerable=deal["vulnerable"], hands=deal["hands"]
            )
            log.append(night, BOARD_PREPARED, data)
            added["boards"] += 1
    for number, lines in travellers.items():
        if (before := board_of(log, night, number).lines) != lines:
            must_be_open(log, night)
            log.append(
                night, BOARD_SCORED, BoardScored(board=number, struck=[line[:2] for line in before], lines=lines)
            )
            added["results"] += sum(line not in before for line in lines)
    if over := sorted({*travellers, *(boards.deals if date < club_tonight(context, log) else ())}):
        log.append(night, BOARDS_RELEASED, BoardsReleased(boards=over))
    if travellers:
        _name_pairs(log, finder, night, boards)
    log.append(night, BOARDS_IMPORTED, BoardsImported(fingerprint=fingerprint))
    return added


def _fits(log: Write, night: str, boards: BoardSet) -> bool:
    """Tell whether boards can belong to a night.

    If a board of the same number has other cards, or mostly other results, they are another session of that date.
    """
    for stored in log.find(NightBoard, night=night):
        deal, lines = boards.deals.get(stored.number), boards.travellers.get(stored.number)
        if deal and stored.hands:
            if deal["hands"] != stored.hands:
                return False
        elif lines and stored.lines:
            results = {(line.ns, line.ew, line.score_ns) for line in lines}
            if 2 * sum(tuple(line[:3]) in results for line in stored.lines) < len(stored.lines):
                return False
    return True


def _pin(log: Write, night: str, boards: BoardSet) -> None:
    """Pin the file's method if the night has none, or if these are its first scores. Otherwise it keeps its own."""
    pinned = log.get(DuplicateNight, night)
    has_scores = any(board.lines for board in log.find(NightBoard, night=night))
    if pinned is None or (boards.travellers and not has_scores):
        method = boards.method or (pinned.method if pinned else USUAL_METHOD)
        pin_method(log, night, method, max(boards.fields, pinned.fields if pinned else 1))


def _name_pairs(log: Write, finder: Finder, night: str, boards: BoardSet) -> None:
    pairs = [
        [pair, [finder.player(name, names) for name in names]]
        for pair, names in boards.pairs.items()
        if log.get(Pair, night, pair) is None
    ]
    for batch in in_batches(pairs, PAIRS_AN_EVENT):
        log.append(night, PAIRS_NAMED, PairsNamed(pairs=batch))
