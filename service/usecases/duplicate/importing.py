"""Importing hand records and score tables into duplicate nights."""

import datetime
from collections import Counter
from hashlib import sha256

from events.batches import in_batches
from events.duplicate.adjustments import Adjustments, adjustments_of
from events.duplicate.events import (
    BOARD_ANNOTATED,
    BOARD_FOULED,
    BOARD_PREPARED,
    BOARD_SCORED,
    BOARDS_IMPORTED,
    BOARDS_RELEASED,
    MINIMUM_SET,
    PAIRS_NAMED,
    PENALTY_GIVEN,
    PENALTY_WITHDRAWN,
    BoardAnnotated,
    BoardFouled,
    BoardPrepared,
    BoardScored,
    BoardsImported,
    BoardsReleased,
    MinimumSet,
    PairsNamed,
    PenaltyGiven,
    PenaltyWithdrawn,
)
from events.duplicate.projections import DuplicateNight, NightBoard, Pair, board_of
from events.duplicate.travellers import FIRST_RELEASE_FIELDS, stored_line
from events.files.projections import Imported
from events.log.canonical import canonical_bytes
from events.nights.nights import find_night, must_be_open
from events.wording import say
from service.formats.bridge.board_sets import BoardSet
from service.storage.append import Write
from service.usecases.club.settings import club_today, club_tonight
from service.usecases.context import Context
from service.usecases.duplicate.scoring import formula_for, pin_formula
from service.usecases.files.finder import Finder

PAIRS_AN_EVENT = 500


def add_boards(
    context: Context,
    log: Write,
    finder: Finder,
    boards: BoardSet,
    date: datetime.date | None,
    lands: datetime.date | None = None,
) -> Counter[str]:
    """Add a set of boards to a night of its date, and count the new boards and results.

    `date` is the one that the importer gave, if any. The file's own comes first, and `lands` overrules both.
    """
    given, date = date, boards.date or date
    # Leads are left out, so that a file which the first release imported is still recognised.
    travellers = {
        number: [stored_line(line)[:FIRST_RELEASE_FIELDS] for line in lines]
        for number, lines in boards.travellers.items()
    }
    unordered = [[number, sorted(map(repr, lines))] for number, lines in sorted(travellers.items())]
    identity: list[object] = [sorted(map(list, boards.deals.items())), unordered]
    identity += [repr(stated_adjustments(boards.adjustments))] if boards.adjustments else []
    fingerprint = _fingerprint(date, identity)
    if log.get(Imported, fingerprint) or not (boards.deals or travellers):
        return Counter()
    # The first release borrowed no dates, so it knew these results by the date that was given, or by none.
    if travellers and boards.is_date_borrowed and log.get(Imported, _fingerprint(given, identity)):
        return Counter()
    date = lands or date or club_today(context, log)
    night = next((night for night in finder.nights(date) if _fits(log, night, boards)), None) or finder.new_night(date)
    _pin(log, night, boards)
    added = store_boards(context, log, night, boards)
    if travellers:
        _name_pairs(log, finder, night, boards)
    log.append(night, BOARDS_IMPORTED, BoardsImported(fingerprint=fingerprint))
    return added


def _fingerprint(date: datetime.date | None, identity: list[object]) -> str:
    return sha256(b"boards" + canonical_bytes([date and date.isoformat(), *identity])).hexdigest()


def store_boards(context: Context, log: Write, night: str, boards: BoardSet) -> Counter[str]:
    """Store the hands, travellers and adjustments that a night lacks, release played boards, and count the new."""
    added = Counter[str]()
    for number, deal in boards.deals.items():
        if board_of(log, night, number).hands != deal["hands"]:
            data = BoardPrepared(
                board=number, dealer=deal["dealer"], vulnerable=deal["vulnerable"], hands=deal["hands"]
            )
            log.append(night, BOARD_PREPARED, data)
            added["boards"] += 1
        if notes := boards.notes.get(number):
            log.append(night, BOARD_ANNOTATED, BoardAnnotated(board=number), {"notes": notes})
    for number, traveller in boards.travellers.items():
        lines = list(map(stored_line, traveller))
        if (before := board_of(log, night, number).lines) != lines:
            must_be_open(log, night)
            log.append(
                night, BOARD_SCORED, BoardScored(board=number, struck=[line[:2] for line in before], lines=lines)
            )
            added["results"] += sum(line not in before for line in lines)
    if boards.adjustments:
        _store_adjustments(context, log, night, boards.adjustments)
    is_past = find_night(log, night).date < club_tonight(context, log).isoformat()
    if over := sorted({*boards.travellers, *(boards.deals if is_past else ())}):
        log.append(night, BOARDS_RELEASED, BoardsReleased(boards=over))
    return added


def stated_adjustments(adjustments: Adjustments) -> tuple[object, ...]:
    """Give what a file says in its adjustments, wherever in the file it says so."""
    return sorted(adjustments.fouled.items()), sorted(_penalties(adjustments).items()), adjustments.minimum_share


def _penalties(adjustments: Adjustments) -> Counter[tuple[str, int, str]]:
    return Counter((one.pair, one.amount, one.unit) for one in adjustments.penalties_in_force())


def _store_adjustments(context: Context, log: Write, night: str, stated: Adjustments) -> None:
    """Make a night's fouled boards, penalties and minimum share those of a file."""
    before = adjustments_of(log, night)
    if stated_adjustments(before) == stated_adjustments(stated):
        return
    must_be_open(log, night)
    texts = {"reason": say("Imported from a file.").render(translate=context.translate)}
    for board in sorted(before.fouled | stated.fouled, key=int):
        if (groups := stated.fouled.get(board, [])) != before.fouled.get(board, []):
            log.append(night, BOARD_FOULED, BoardFouled(board=int(board), groups=groups), texts)
    to_give = _penalties(stated)
    for one in before.penalties_in_force():
        if to_give[key := (one.pair, one.amount, one.unit)]:
            to_give[key] -= 1
        else:
            log.append(night, PENALTY_WITHDRAWN, PenaltyWithdrawn(penalty=one.id), texts)
    for pair, amount, unit in to_give.elements():
        log.append(night, PENALTY_GIVEN, PenaltyGiven(pair=pair, amount=amount, unit=unit), texts)
    if stated.minimum_share != before.minimum_share:
        log.append(night, MINIMUM_SET, MinimumSet(share=stated.minimum_share))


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
        fields = max(boards.fields, pinned.fields if pinned else 1)
        pin_formula(log, night, formula_for(log, night, boards.method), fields)


def _name_pairs(log: Write, finder: Finder, night: str, boards: BoardSet) -> None:
    """Name the pairs that have no players yet. Nobody sits in two seats, so a name that comes twice is two people."""
    named = {row.pair: row.players for row in log.find(Pair, night=night) if row.pair in boards.pairs}
    everyone = [name for names in boards.pairs.values() for name in names]
    taken, pairs = {player for players in named.values() for player in players}, []
    for pair, names in boards.pairs.items():
        if pair not in named:
            players = []
            for name in names:
                players.append(finder.player(name, everyone, apart_from=taken))
                taken.add(players[-1])
            pairs.append([pair, players])
    for batch in in_batches(pairs, PAIRS_AN_EVENT):
        log.append(night, PAIRS_NAMED, PairsNamed(pairs=batch))
