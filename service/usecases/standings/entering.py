"""Entering a table's results whole: from a paper slip, a spreadsheet or a duplicate ranking."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from events.games.registry import find_game
from events.nights.nights import find_night, must_be_open
from events.refusal import NotFound
from events.roster.players import current_id, current_player
from events.roster.projections import PLACEHOLDER
from events.standings.entered import EnteredLine, placed_lines
from events.standings.events import RESULTS_ENTERED, ResultsEntered
from events.standings.projections import Entered
from events.texts import clean_note
from events.wording import quoted
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, STAFF
from service.usecases.context import Context, command, query
from service.usecases.nights.attendance import mark_present
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended, Created


class EnteredRow(TypedDict):
    """One player's result as a director states it."""

    player: str
    place: NotRequired[int]
    points: NotRequired[int]
    chips: NotRequired[int]


class EnteredResults(TypedDict):
    id: str
    night: str
    game: str
    rows: list[EnteredRow]


def enter_results(
    log: Write,
    night: str,
    game: str,
    rows: Sequence[EnteredLine],
    replaces: str | None = None,
    fingerprint: str | None = None,
    reason: str | None = None,
) -> str:
    """Store results that count in the standings and move no chips in the books. Returns their id.

    With `replaces` they take the place of earlier ones and keep that id; an empty `rows` then withdraws them.
    """
    must_be_open(log, night)
    rows = [row._replace(player=current_player(log, row.player).id) for row in rows]
    data = ResultsEntered(night=night, game=game, lines=placed_lines(find_game(game), rows))
    known = {current_id(log, line[0]) for line in _find_entered(log, replaces).lines} if replaces else set()
    seated = [row.player for row in rows if current_player(log, row.player).status != PLACEHOLDER]
    mark_present(log, night, [player for player in seated if player not in known])
    if fingerprint:
        data["fingerprint"] = fingerprint
    texts = {"reason": None if reason is None else clean_note(reason)}
    return log.append(replaces or log.new_id("r"), RESULTS_ENTERED, data, texts).stream


@command(DIRECTOR)
def add_results(_context: Context, log: Write, night: str, game: str, rows: Sequence[EnteredRow]) -> Created:
    return {"id": enter_results(log, night, game, [EnteredLine(**row) for row in rows])}


@command(DIRECTOR)
def replace_results(
    _context: Context, log: Write, results_id: str, rows: Sequence[EnteredRow], reason: str
) -> Appended:
    before = _find_entered(log, results_id)
    enter_results(log, before.night, before.game, [EnteredLine(**row) for row in rows], results_id, reason=reason)
    return {"position": log.size - 1}


@query(*STAFF)
def list_entered(
    _context: Context, log: Read, night: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[EnteredResults]:
    found = log.find(Entered, night=find_night(log, night).id)
    return slice_of([_described(entered) for entered in found if entered.lines], after, limit)


def _described(entered: Entered) -> EnteredResults:
    rows = [
        EnteredRow(player=player, place=place, points=points, chips=chips)
        for player, place, points, chips in sorted(entered.lines, key=lambda line: line[1])
    ]
    return {"id": entered.id, "night": entered.night, "game": entered.game, "rows": rows}


def _find_entered(log: Read, results_id: str) -> Entered:
    entered = log.get(Entered, results_id)
    if entered is None:
        raise NotFound("unknown_results", "This club has no entered results {id}.", id=quoted(results_id))
    return entered
