"""Making a table of each line of a session that comes with its auction and play, so that it can be replayed.

The line on the traveller is what counts: the ranking passes over a game from a file where its board has one.
"""

from dataclasses import replace
from hashlib import sha256

from events.duplicate.projections import GAME, Pair
from events.files.projections import Imported
from events.games.play import read_action, start
from events.games.registry import find_game
from events.log.canonical import canonical_bytes
from events.roster.players import current_id
from events.roster.projections import PLACEHOLDER
from events.tables.table import Table
from events.texts import name_key
from service.formats.bridge.table import as_table
from service.formats.usebio.deals import PlayedTable
from service.formats.usebio.reading import PairsSession
from service.storage.append import Write
from service.usecases.context import Progress
from service.usecases.roster.names import PlayerNames
from service.usecases.roster.roster import enrol
from service.usecases.tables.recording import append_action, seat_table


def add_played_tables(
    log: Write, night: str, session: PairsSession, progress: Progress
) -> list[tuple[Table, PlayedTable]]:
    """Store the tables that a night does not have yet, and return them."""
    game, added = find_game(GAME), []
    for done, played in enumerate(session.tables, start=1):
        line = played.line
        fingerprint = sha256(b"played" + canonical_bytes([night, line.board, line.ns, line.ew])).hexdigest()
        if log.get(Imported, fingerprint) is None:
            players = _seats(log, night, played)
            record = as_table(replace(played.game, names=players), done)
            play, texts = start(game, players, record.record["options"]), {"notes": record.notes or None}
            table = seat_table(log, night, play, players, extra={"fingerprint": fingerprint}, texts=texts)
            for action in record.record["actions"]:
                table = append_action(log, table, read_action(game, action))
            added.append((table, played))
        progress(done, len(session.tables))
    return added


def _seats(log: Write, night: str, played: PlayedTable) -> list[str]:
    """Seat two pairs from North. A pair's first player is North or East, unless the game has them the other way."""
    names, stated, sides = PlayerNames(log), list(map(name_key, played.game.names)), []
    for side, number in enumerate((played.line.ns, played.line.ew)):
        pair = log.get(Pair, night, number)
        players = [current_id(log, player) for player in pair.players[:2]] if pair else []
        is_reversed = any(name_key(names[player]) == stated[side + 2 - 2 * at] for at, player in enumerate(players))
        sides.append([*players, None, None][:2][:: -1 if is_reversed else 1])
    seats = [sides[seat % 2][seat // 2] for seat in range(4)]
    return [player if player and seats.count(player) == 1 else enrol(log, None, PLACEHOLDER) for player in seats]
