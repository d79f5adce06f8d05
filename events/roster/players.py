"""Who is on the roster."""

from collections import Counter
from collections.abc import Iterable

from events.log.projection import Facts
from events.refusal import NotFound, Refusal
from events.roster.projections import GUEST, MEMBER, Player
from events.wording import quoted


def roster_status(status: str) -> str:
    """Only an import makes a placeholder."""
    if status not in (MEMBER, GUEST):
        raise Refusal("bad_status", "A player is either a member or a guest.").adding(field="status")
    return status


def find_player(facts: Facts, player_id: str) -> Player:
    """The player that a path names."""
    player = facts.get(Player, player_id)
    if player is None:
        raise NotFound("unknown_player", "This club has no player {id}.", id=quoted(player_id))
    return player


def known_player(facts: Facts, player_id: str) -> Player:
    """The player that a body names."""
    player = facts.get(Player, player_id)
    if player is None:
        raise Refusal("unknown_player", "This club has no player {id}.", id=quoted(player_id))
    return player


def current_player(facts: Facts, player_id: str) -> Player:
    """Who takes part in something new under this id: the player, or whoever they have been merged into."""
    return known_player(facts, current_id(facts, player_id))


def current_id(facts: Facts, player_id: str) -> str:
    """Whose results and debts this player's now are. A merge is applied on reading, so undoing it moves nothing."""
    while (player := facts.get(Player, player_id)) and player.merged_into:
        player_id = player.merged_into
    return player_id


def merged_ids(facts: Facts, player_id: str) -> list[str]:
    """This player, and everyone merged into them."""
    ids = [player_id]
    for known in ids:
        if player := facts.get(Player, known):
            ids.extend(player.absorbed)
    return ids


def must_be_different_people(facts: Facts, players: Iterable[str]) -> None:
    """Two ids that have been merged are one person."""
    for player, times in Counter(current_id(facts, player) for player in players).items():
        if times > 1:
            raise Refusal("repeated_player", "{player} is named twice.", player=player)
