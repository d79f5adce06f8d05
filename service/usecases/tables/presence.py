"""Who sits at a table in play."""

from events.games.play import Play
from events.nights.nights import still_here, tables_in_play
from events.refusal import Refusal
from events.roster.players import current_id
from events.roster.projections import Player
from events.tables.table import Table
from service.storage.read import Read
from service.usecases.context import Context


def still_seated(play: Play) -> list[str]:
    """List the players who have not left the table, followed by whoever runs its game."""
    players = play.game.view(play.state, ())["players"]
    return list(dict.fromkeys([*players, *play.game.options.seated(play.options)]))


def playing_at(context: Context, log: Read, night_id: str) -> dict[str, str]:
    """Map each player to the table in play at which they sit. Someone who has left theirs mid-game is free."""
    rows = tables_in_play(log, night_id)
    log.get_many(Player, (player for row in rows for player in row.players))  # at once, since each is looked up below
    tables = (context.installation.tables.load(log, row.id) for row in rows)
    return {current_id(log, player): table.id for table in tables for player in still_seated(table.play)}


def free_to_join(context: Context, log: Read, table: Table) -> list[str]:
    """List, by current id, those who are at the night and at no other table in play."""
    seated = playing_at(context, log, table.night)
    return [player for player in still_here(log, table.night) if seated.get(player, table.id) == table.id]


def must_be_free_to_join(context: Context, log: Read, table: Table, player: str) -> None:
    """Refuse a phone's newcomer unless they are here and free. The refusal names nobody, as a phone has no roster."""
    if player not in still_seated(table.play) and current_id(log, player) not in free_to_join(context, log, table):
        raise Refusal(
            "not_free", "A phone can add only someone who is checked in and at no other table. Ask the director."
        )
