"""When two entries on the roster can be one person."""

from events.log.projection import Facts
from events.nights.nights import companies, nights_attended
from events.refusal import Refusal
from events.roster.players import merged_ids
from events.roster.projections import PLACEHOLDER, Player


def must_be_on_roster(player: Player) -> Player:
    if player.status == PLACEHOLDER:
        raise Refusal("placeholder", "This is a blank seat or a guest entered by mistake, not someone on the roster.")
    if player.merged_into:
        raise Refusal(
            "merged_player", "{player} has been merged into {other}.", player=player.id, other=player.merged_into
        ).on_a_page("This entry has been merged into {other}.")
    return player


def must_be_mergeable(facts: Facts, duplicate: Player, kept: Player) -> None:
    """Refuse to merge two players who have sat at one table, since they would become their own opponent."""
    if must_be_on_roster(duplicate).id == must_be_on_roster(kept).id:
        raise Refusal("same_player", "{player} cannot be merged into themselves.", player=kept.id)
    ones, others = set(merged_ids(facts, duplicate.id)), set(merged_ids(facts, kept.id))
    theirs = {night.id for night in nights_attended(facts, others)}
    for night in nights_attended(facts, ones):
        for company in companies(facts, night.id).values() if night.id in theirs else ():
            if ones & company and others & company:
                raise Refusal(
                    "sat_together",
                    "{player} and {other} sat at one table on {date}, so they are two people.",
                    player=duplicate.id,
                    other=kept.id,
                    date=night.date,
                )
