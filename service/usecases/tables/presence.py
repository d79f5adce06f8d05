"""Who sits at a table in play."""

from events.games.play import Play
from events.nights.nights import tables_in_play
from events.roster.players import current_id
from service.storage.read import Read
from service.usecases.context import Context


def still_seated(play: Play) -> list[str]:
    """List the players who have not left the table, followed by whoever runs its game."""
    players = play.game.view(play.state, ())["players"]
    return list(dict.fromkeys([*players, *play.game.options.seated(play.options)]))


def playing_at(context: Context, log: Read, night_id: str) -> dict[str, str]:
    """Map each player to the table in play at which they sit. Someone who has left theirs mid-game is free."""
    tables = (context.installation.tables.load(log, row.id) for row in tables_in_play(log, night_id))
    return {current_id(log, player): table.id for table in tables for player in still_seated(table.play)}
