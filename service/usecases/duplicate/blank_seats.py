"""Keeping the place of a pair whose players nobody has named, so that the pairs below it do not move up."""

from collections.abc import Sequence

from events.duplicate.projections import GAME
from events.games.registry import find_game
from events.roster.players import current_player
from events.roster.projections import PLACEHOLDER
from events.standings.entered import EnteredLine, placed_lines
from events.standings.events import ResultsEntered
from events.standings.projections import Entered
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.roster.roster import enrol

BLANK = ""  # stands for a player in results that are due; stored results have a placeholder there


def due_results(night: str, rows: Sequence[EnteredLine], scale: str) -> ResultsEntered:
    """Give a field's results as they should be stored, with `BLANK` in place of each unknown player."""
    told_apart = [row._replace(player=str(index)) for index, row in enumerate(rows)]
    lines = [[rows[int(index)].player, *figures] for index, *figures in placed_lines(find_game(GAME), told_apart)]
    return ResultsEntered(night=night, game=GAME, lines=sorted(lines), scale=scale)


def player_or_blank(log: Read, player_id: str) -> str:
    player = current_player(log, player_id)
    return BLANK if player.status == PLACEHOLDER else player.id


def with_placeholders(log: Write, results_id: str | None, due: ResultsEntered) -> ResultsEntered:
    """Put a placeholder in each blank seat. Those that the results had before serve again."""
    before = log.get(Entered, results_id) if results_id else None
    spare = (line[0] for line in (before.lines if before else ()) if player_or_blank(log, line[0]) == BLANK)
    lines = [[player or next(spare, None) or enrol(log, None, PLACEHOLDER), *rest] for player, *rest in due["lines"]]
    return {**due, "lines": sorted(lines)}
