"""Entering a table's results whole: from a paper slip, a spreadsheet or a duplicate ranking."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from events.duplicate.projections import counted_of
from events.games.registry import find_game
from events.nights.nights import find_night, must_be_open, visit_of
from events.refusal import NotFound
from events.roster.players import current_player
from events.roster.projections import PLACEHOLDER
from events.standings.entered import EnteredLine, placed_lines
from events.standings.events import RESULTS_ENTERED, ResultsEntered
from events.standings.projections import Entered, true_scale
from events.texts import clean_note
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, STAFF
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, Warned, heed
from service.usecases.duplicate.own_play import withheld_results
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
    scale: str
    rows: list[EnteredRow]


class ReplacedResults(Appended, Warned):
    pass


def enter_results(
    log: Write,
    night: str,
    game: str,
    rows: Sequence[EnteredLine],
    replaces: str | None = None,
    fingerprint: str | None = None,
    scale: str | None = None,
    in_pairs: bool = False,
) -> str:
    """Store results at an open night. They count in the standings and move no chips in the books. Returns their id.

    With `replaces` they take the place of earlier ones and keep that id; an empty `rows` then withdraws them.
    """
    must_be_open(log, night)
    data = results_data(log, night, game, rows, scale)
    if fingerprint:
        data["fingerprint"] = fingerprint
    if in_pairs:
        data["in_pairs"] = True
    if replaces is None:
        mark_present(log, night, _people(log, data))
    return store_results(log, replaces, data)


def results_data(log: Read, night: str, game: str, rows: Sequence[EnteredLine], scale: str | None) -> ResultsEntered:
    rows = [row._replace(player=current_player(log, row.player).id) for row in rows]
    data = ResultsEntered(night=night, game=game, lines=placed_lines(find_game(game), rows))
    if scale:
        data["scale"] = scale
    return data


def store_results(log: Write, results_id: str | None, data: ResultsEntered, reason: str | None = None) -> str:
    """Append results, on a closed night too, and check in whoever the night does not know yet. Returns their id."""
    night = data["night"]
    mark_present(log, night, [player for player in _people(log, data) if visit_of(log, night, player) is None])
    return log.append(results_id or log.new_id("r"), RESULTS_ENTERED, data, {"reason": reason}).stream


def _people(log: Read, data: ResultsEntered) -> list[str]:
    return [line[0] for line in data["lines"] if current_player(log, line[0]).status != PLACEHOLDER]


@command(DIRECTOR)
def add_results(
    _context: Context, log: Write, night: str, game: str, rows: Sequence[EnteredRow], scale: str | None = None
) -> Created:
    return {"id": enter_results(log, night, game, [EnteredLine(**row) for row in rows], scale=scale)}


@command(DIRECTOR)
def replace_results(
    context: Context, log: Write, results_id: str, rows: Sequence[EnteredRow], reason: str, scale: str | None = None
) -> ReplacedResults:
    """Replace or withdraw entered results. Like any correction, this needs no reopening of the night."""
    before = _find_entered(log, results_id)
    data = results_data(log, before.night, before.game, [EnteredLine(**row) for row in rows], scale)
    store_results(log, results_id, data, clean_note(reason))
    sentence = say("These results come from a duplicate ranking, which takes over again when it next changes.")
    doubts = [Doubt("from_ranking", sentence)] if results_id in counted_of(log, before.night).results.values() else []
    return {"position": log.size - 1, **heed(context, doubts)}


@query(*STAFF)
def list_entered(
    context: Context, log: Read, night: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[EnteredResults]:
    found = log.find(Entered, night=find_night(log, night).id)
    hidden = withheld_results(context, log, night)
    return slice_of([_described(one) for one in found if one.lines and one.id not in hidden], after, limit)


def _described(entered: Entered) -> EnteredResults:
    rows = [
        EnteredRow(player=player, place=place, points=points, chips=chips)
        for player, place, points, chips in sorted(entered.lines, key=lambda line: line[1])
    ]
    return EnteredResults(
        id=entered.id, night=entered.night, game=entered.game, scale=true_scale(entered.scale), rows=rows
    )


def _find_entered(log: Read, results_id: str) -> Entered:
    entered = log.get(Entered, results_id)
    if entered is None:
        raise NotFound("unknown_results", "This club has no entered results {id}.", id=quoted(results_id))
    return entered
