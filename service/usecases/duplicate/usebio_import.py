"""Importing a USEBIO session: its travellers, pairs, hands and convention, and the tables that it can replay."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from events.batches import in_batches
from events.duplicate.adjustments import NO_ADJUSTMENTS
from events.duplicate.events import BOARDS_IMPORTED, PAIRS_NAMED, BoardsImported, PairsNamed
from events.duplicate.formula import Formula
from events.duplicate.lines import Line
from events.duplicate.printed import award_differences, best_fit, pair_differences
from events.duplicate.projections import GAME, DuplicateNight, NightBoard, Pair
from events.files.projections import Imported
from events.log.canonical import canonical_bytes
from events.nights.nights import must_be_open
from events.refusal import Refusal
from events.roster.players import current_id
from events.tables.table import Table
from events.texts import name_key, number_key
from service.formats.bridge.board_sets import BoardSet
from service.formats.sheets.grid import Spot
from service.formats.usebio.deals import PlayedTable
from service.formats.usebio.pairs import Member
from service.formats.usebio.reading import PairsSession, read_session
from service.storage.append import Write
from service.usecases.callers import DIRECTOR
from service.usecases.club.settings import club_today
from service.usecases.context import Context, Progress, command, settle_decisions
from service.usecases.duplicate.explaining import explain_differences, explain_formula
from service.usecases.duplicate.importing import PAIRS_AN_EVENT, stated_adjustments, store_boards
from service.usecases.duplicate.pair_ranking import formula_of, ranked_night
from service.usecases.duplicate.played_tables import add_played_tables
from service.usecases.duplicate.scoring import formula_for, pin_formula
from service.usecases.files.choices import Choices
from service.usecases.files.finder import Finder
from service.usecases.files.landing import Landing, chosen_night
from service.usecases.files.previewing import SHOWN_ROWS, shown_row
from service.usecases.files.replies import ImportPlan, ImportReport, PlannedTable, Preview, import_report

Partnerships = Mapping[str, Sequence[str]]  # players' ids, by pair


def import_usebio(
    context: Context, content: bytes, date: datetime.date | None, progress: Progress, choices: Choices
) -> ImportReport:
    """Import a session, and report its convention. `date` serves if the file states none."""
    context.caller.must_have(DIRECTOR)
    # Read and rank before the club's head is taken, so that a file never holds up the tables for that.
    session = read_session(content, choices.get("encoding"))
    fit = best_fit(
        session.lines, session.method, session.fields, session.printed, session.adjustments or NO_ADJUSTMENTS
    )
    pairs, awards = list(pair_differences(fit, session.printed)), award_differences(session.lines, fit, session.printed)
    reply: ImportReport = _store(context, session, fit.formula, date, choices.get("night"), progress)
    explained = explain_formula(fit.formula, session.printed, differs=bool(pairs or awards))
    reply["convention"] = [sentence.render(translate=context.translate) for sentence in explained]
    if doubts := [*session.doubts, *explain_differences(pairs, awards)]:
        reply["warnings"] = reply.get("warnings", []) + [doubt.render(translate=context.translate) for doubt in doubts]
    return reply


@command(DIRECTOR)
def _store(
    context: Context,
    log: Write,
    session: PairsSession,
    formula: Formula,
    given: datetime.date | None,
    chosen: str | None,
    progress: Progress,
) -> ImportReport:
    """Store a session unless this very copy was imported before, and report what was added."""
    finder, landing = Finder(log), Landing(chosen_night(log, chosen), given, club_today(context, log))
    date, pairs = landing.date_for(session.date), _find_players(finder, session.pairs)
    fingerprint = _fingerprint(session._replace(date=date if chosen else session.date or given), formula, pairs)
    counts, tables = Counter[str](), list[tuple[Table, PlayedTable]]()
    if log.get(Imported, fingerprint) is None:
        night = _night_for(context, log, finder, landing, session)
        _pin(log, night, formula if any(session.printed) else formula_for(log, night, session.method), session.fields)
        counts = store_boards(context, log, night, _board_set(log, night, session))
        _name_pairs(log, night, pairs)
        tables = add_played_tables(log, night, session, progress)
        log.append(night, BOARDS_IMPORTED, BoardsImported(fingerprint=fingerprint))
        settle_decisions(context, log)
    counts["with_findings"] = sum(bool(table.play.tally.findings) for table, _ in tables)
    new = [table.id for table, _ in tables]
    warnings = [warning.render(translate=context.translate) for warning in landing.warnings]
    reply = import_report(new, log.size - log.command, len(session.tables) - len(new), counts, warnings)
    # The reply to a dry run is not stored, so it may hold names.
    if context.dry_run:
        reply["preview"] = _preview(session, date, landing.dates())
        planned = [_planned(session, played, date) for _, played in tables]
        reply["plan"] = ImportPlan(players=finder.new_players, nights=finder.new_nights, tables=planned)
    return reply


def _preview(session: PairsSession, date: datetime.date, nights: list[str]) -> Preview:
    rows = []
    for at, line in zip(session.found_on[:SHOWN_ROWS], session.lines, strict=False):
        ns, ew = (" & ".join(session.names(pair)) or pair for pair in (line.ns, line.ew))
        score = "{}% / {}%".format(*line.percentages) if line.percentages else line.score_ns
        rows.append(
            shown_row(Spot(None, at), {"date": date, "board": line.board, "ns": ns, "ew": ew, "score_ns": score})
        )
    return Preview(encoding=session.encoding, nights=nights, rows=rows, sheet_names=[], sheets=[])


def _planned(session: PairsSession, played: PlayedTable, date: datetime.date) -> PlannedTable:
    players = [*session.names(played.line.ns), *session.names(played.line.ew)]
    return PlannedTable(line=played.game.line, game=GAME, players=players, date=date.isoformat())


def _find_players(finder: Finder, pairs: Mapping[str, Sequence[Member]]) -> Partnerships:
    """Find or add everyone, those with numbers first. A name that comes twice is two people, unless with one number."""
    seats = [(pair, seat, member) for pair, members in pairs.items() for seat, member in enumerate(members)]
    spellings = defaultdict[str, list[str]](list)
    for *_, member in seats:
        spellings[name_key(member.name)].append(member.name)
    found, by_number, taken = dict[tuple[str, int], str](), dict[str, str](), set[str]()
    for pair, seat, (name, number) in sorted(seats, key=lambda one: one[2].number is None):
        player = by_number.get(number_key(number)) if number else None
        player = player or finder.player(name, spellings[name_key(name)], number=number, apart_from=taken)
        found[pair, seat] = by_number[number_key(number)] = player
        taken.add(player)
    return {pair: list(dict.fromkeys(found[pair, seat] for seat in range(len(pairs[pair])))) for pair in pairs}


def _fingerprint(session: PairsSession, formula: Formula, pairs: Partnerships) -> str:
    """Hash all that a session stores, with ids for names. So a copy with any of it corrected is imported afresh."""
    identity = [
        [str(session.date), list(formula), session.fields, len(session.tables)],
        sorted(map(list, pairs.items())),
        sorted(map(list, session.deals.items())),
        sorted(repr(tuple(line)) for line in session.lines),
        repr(session.adjustments and stated_adjustments(session.adjustments)),
    ]
    return sha256(b"usebio" + canonical_bytes(identity)).hexdigest()


def _night_for(context: Context, log: Write, finder: Finder, landing: Landing, session: PairsSession) -> str:
    """Find the open night that a session goes on, or open one."""
    date, chosen = landing.date_for(session.date), landing.chosen and landing.chosen.id
    night = _fitting_night(context, log, [chosen] if chosen else finder.nights(date), session)
    if night is None and chosen:
        refusal = Refusal("other_session", "That night has the scores or the cards of another session. Choose another.")
        raise refusal.adding(field="night")
    night = night or finder.new_night(date, session.name)
    must_be_open(log, night)
    landing.note(Spot(None, session.line), session.date, date)
    return night


def _fitting_night(context: Context, log: Write, nights: Sequence[str], session: PairsSession) -> str | None:
    """Choose the night that has an earlier copy of the session, or else one with no scores and no other cards."""
    on_travellers = {line[:4] for line in session.lines}
    at_tables = {(line.board, line.score_ns) for line in session.lines}  # where pairs may have no numbers
    unscored = []
    for night in nights:
        lines = ranked_night(log, context.installation.tables, night).lines
        same = sum(
            (line.board, line.score_ns) in at_tables if table else line[:4] in on_travellers for line, table in lines
        )
        if lines and 2 * same >= len(lines):
            return night
        if not lines and not any(_other_cards(log, night, session)):
            unscored.append(night)
    return next(iter(unscored), None)


def _other_cards(log: Write, night: str, session: PairsSession) -> Iterator[bool]:
    for board in log.find(NightBoard, night=night):
        if board.hands and board.number in session.deals:
            yield board.hands != session.deals[board.number]["hands"]


def _pin(log: Write, night: str, formula: Formula, fields: int) -> None:
    pinned = log.get(DuplicateNight, night)
    if pinned is None or (formula_of(pinned), pinned.fields) != (formula, fields):
        pin_formula(log, night, formula, fields)


def _board_set(log: Write, night: str, session: PairsSession) -> BoardSet:
    """Arrange the session by board. A board that only an earlier copy had gets an empty traveller."""
    travellers = {board.number: list[Line]() for board in log.find(NightBoard, night=night) if board.lines}
    for line in session.lines:
        travellers.setdefault(line.board, []).append(line)
    return BoardSet(
        session.date,
        session.line,
        session.deals,
        travellers,
        {},
        session.method,
        session.fields,
        {},
        session.adjustments,
    )


def _name_pairs(log: Write, night: str, pairs: Partnerships) -> None:
    """Name the pairs as the file does, and free any other number that their players had.

    A pair keeps players whom the file leaves out, since a director may have named them since.
    """
    before = {row.pair: {current_id(log, player) for player in row.players} for row in log.find(Pair, night=night)}
    after = {pair: [current_id(log, player) for player in players] for pair, players in pairs.items() if players}
    everyone = {player for players in after.values() for player in players}
    freed = [[pair, []] for pair, players in before.items() if pair not in after and players & everyone]
    named = [[pair, players] for pair, players in after.items() if not before.get(pair, set()).issuperset(players)]
    for batch in in_batches([*freed, *named], PAIRS_AN_EVENT):
        log.append(night, PAIRS_NAMED, PairsNamed(pairs=batch))
