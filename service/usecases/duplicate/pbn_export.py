"""Bridge as PBN: every scored hand as corrected, then the nights' other boards. It shows every hand."""

from collections.abc import Iterator, Mapping
from typing import IO

from events.duplicate.projections import DuplicateNight, NightBoard, Pair
from events.duplicate.travellers import traveller
from events.games.bridge.calls import SEATS
from events.games.bridge.state import DUPLICATE
from events.nights.nights import find_night
from events.roster.projections import PLACEHOLDER, Player
from events.tables.projections import TableRow
from events.tables.table import fold_table
from service.formats.bridge.game import Hands
from service.formats.bridge.pbn_writing import HEADER, Tags, board_text, game_text, played_hands
from service.storage.read import Read
from service.usecases.callers import AUDITOR
from service.usecases.context import Context, Progress, query
from service.usecases.files.export import Selection
from service.usecases.roster.names import PlayerNames

_SCORINGS = {"matchpoints": "MP", "butler": "IMP;Butler", "cross-imps": "IMP;Cross"}


@query(AUDITOR)
def write_pbn(_context: Context, log: Read, out: IO[bytes], selection: Selection, progress: Progress) -> None:
    only = {"night": find_night(log, selection.night).id} if selection.night else {}
    rows, shown = log.find(TableRow, game="bridge", **only), set[tuple[str, int | None]]()
    out.write(HEADER.encode())
    for done, row in enumerate(rows, start=1):
        out.write("".join(_games(log, row, shown)).encode())
        progress(done, len(rows))
    for night in log.find(DuplicateNight, **only):
        out.write("".join(_boards(log, night, shown)).encode())


def _games(log: Read, row: TableRow, shown: set[tuple[str, int | None]]) -> Iterator[str]:
    """Yield each of a table's hands as PBN, and add to `shown` the prepared boards whose cards were written."""
    heading, known = _heading(log, row.night), PlayerNames(log)
    names = {player: "" if _is_placeholder(log, player) else known[player] for player in row.players}
    for number, played in enumerate(played_hands(fold_table(log.stream(row.id))), start=1):
        board = log.get(NightBoard, row.night, played.scored.board.number) if played.scoring == DUPLICATE else None
        hands = played.hands
        if board and not hands and not played.is_reported:
            hands = _by_seat(board.hands)
            shown.add((row.night, board.number))
        yield game_text(heading, played, number, names, hands)


def _boards(log: Read, night: DuplicateNight, shown: set[tuple[str, int | None]]) -> Iterator[str]:
    heading, names = _heading(log, night.night) | {"Scoring": _SCORINGS[night.method]}, PlayerNames(log)
    pairs = {pair.pair: [names[player] for player in pair.players] for pair in log.find(Pair, night=night.night)}
    for board in log.find(NightBoard, night=night.night):
        if board.lines or (board.hands and (night.night, board.number) not in shown):
            tags = heading | {"Board": board.number, "Dealer": board.dealer, "Vulnerable": board.vulnerable}
            yield board_text(tags, _by_seat(board.hands), traveller(board), pairs)
            pairs = {}


def _heading(log: Read, night_id: str) -> Tags:
    night = find_night(log, night_id)
    return {"Event": log.text(night.name), "Date": night.date.replace("-", ".")}


def _is_placeholder(log: Read, player_id: str) -> bool:
    player = log.get(Player, player_id)
    return player is None or player.status == PLACEHOLDER


def _by_seat(hands: Mapping[str, list[str]]) -> Hands:
    return {SEATS.index(seat): cards for seat, cards in hands.items()}
