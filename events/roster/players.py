"""Who is on the roster."""

from collections import Counter
from collections.abc import Iterable

from events.log.projection import Facts
from events.refusal import NotFound, Refusal
from events.roster.projections import GUEST, MEMBER, Player
from events.wording import quoted


def roster_status(status: str) -> str:
    """Check that a status is member or guest. Nobody may ask for a placeholder directly."""
    if status not in (MEMBER, GUEST):
        raise Refusal("bad_status", "A player is either a member or a guest.").adding(field="status")
    return status


def find_player(facts: Facts, player_id: str) -> Player:
    """Get a player whose id came in a request's path. An unknown id is `NotFound`."""
    player = facts.get(Player, player_id)
    if player is None:
        raise NotFound("unknown_player", "This club has no player {id}.", id=quoted(player_id))
    return player


def known_player(facts: Facts, player_id: str) -> Player:
    """Get a player whose id came in a request's body. An unknown id is a plain refusal."""
    player = facts.get(Player, player_id)
    if player is None:
        raise Refusal("unknown_player", "This club has no player {id}.", id=quoted(player_id))
    return player


def current_player(facts: Facts, player_id: str) -> Player:
    """Get the player with this id, following merges. New entries are made under that player."""
    return known_player(facts, current_id(facts, player_id))


def current_id(facts: Facts, player_id: str) -> str:
    """Follow merges to the id that a player now counts as.

    Merges are applied on reading, so undoing one moves no results or debts.
    """
    while (player := facts.get(Player, player_id)) and player.merged_into:
        player_id = player.merged_into
    return player_id


def merged_ids(facts: Facts, player_id: str) -> list[str]:
    """List a player's id, and the ids of everyone merged into them."""
    ids = [player_id]
    for known in ids:
        if player := facts.get(Player, known):
            ids.extend(player.absorbed)
    return ids


def must_be_different_people(facts: Facts, players: Iterable[str]) -> None:
    """Refuse a list that names someone twice, counting merged ids as one person."""
    for player, times in Counter(current_id(facts, player) for player in players).items():
        if times > 1:
            raise Refusal("repeated_player", "{player} is named twice.", player=player)
