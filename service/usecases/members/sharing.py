"""A member's table or hand as a file, holding only what they may see. Names are as the public would read them."""

import orjson

from events.nights.nights import find_night
from events.refusal import NotFound
from events.tables.table import Table
from service.storage.read import Read
from service.usecases.callers import PLAYER
from service.usecases.context import Context, query
from service.usecases.duplicate.sharing import hand_as_pbn, is_shareable
from service.usecases.roster.names import PlayerNames
from service.usecases.tables.loading import load_table
from service.usecases.tables.viewing import view_table


@query(PLAYER)
def own_hand_file(context: Context, log: Read, table_id: str, number: int) -> bytes:
    """Write one hand of bridge as PBN. Hands count from 1."""
    return hand_as_pbn(log, _as_seen(context, log, table_id), number).encode()


@query(PLAYER)
def own_table_record(context: Context, log: Read, table_id: str) -> bytes:
    """Write a table of any game as a table record, which `check` and `import` read."""
    table, known, names = _as_seen(context, log, table_id), PlayerNames(log), dict[str, str]()
    game = table.play.game
    for seat, player in enumerate(table.play.tally.chips, start=1):
        # Two people may have the same initials, and a record tells players apart by name.
        names[player] = f"{known[player]} ({seat})" if known[player] in names.values() else known[player]
    record = {
        "game": game.name,
        "date": find_night(log, table.night).date,
        "players": [names[player] for player in table.players],
        "options": game.options.renamed(table.play.options, names.__getitem__),
        "actions": [game.shapes[step.action["type"]].renamed(step.action, names.__getitem__) for step in table.steps()],
    }
    return orjson.dumps(record, option=orjson.OPT_INDENT_2)


def _as_seen(context: Context, log: Read, table_id: str) -> Table:
    redacted = view_table(context, log, load_table(context, log, table_id)).redacted()
    if redacted is None or not is_shareable(log, redacted):
        raise NotFound("not_shareable", "This table cannot be shared while some of its cards are hidden.")
    log.shows_initials = True
    return redacted
