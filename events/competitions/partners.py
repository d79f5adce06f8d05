"""Changing a draw by hand without parting partners. At a table they sit opposite one another."""

from events.competitions.progress import Progress
from events.nights.events import Seats
from events.nights.projections import Night, Seating
from events.nights.seating import moved, swapped
from events.refusal import Refusal


def swapped_with_partners(progress: Progress, seating: Seating, one: str, other: str) -> Seats:
    """Return the seats after two people change places, and their partners too.

    A substitute, or someone who only makes up a table, takes the one seat and keeps its partner.
    """
    seats = swapped(seating, one, other)
    partner, others_partner = _partner(progress, seating, one), _partner(progress, seating, other)
    if partner is None or others_partner is None or len({one, other, partner, others_partner}) < 4:
        return seats
    return swapped(seating._replace(**seats), partner, others_partner)


def moved_with_partner(progress: Progress, night: Night, seating: Seating, player: str, to: int | None) -> Seats:
    """Return the seats after two partners move to a table, counted from 1, or with None sit out."""
    partner = _partner(progress, seating, player)
    if partner is None:
        raise Refusal("partners_apart", "{player} has no partner in this competition.", player=player)
    return moved(night, seating, player, to, partner)


def _partner(progress: Progress, seating: Seating, player: str) -> str | None:
    """Find who sits opposite a player, or for one with no seat, who plays with them in this round."""
    for players in (table["players"] for table in seating.tables if player in table["players"]):
        return players[players.index(player) - len(players) // 2]
    number = progress.next_step.round
    entrant = progress.entrants.playing_for(number).get(player)
    lineup = progress.entrants.lineup(entrant, number) if entrant in progress.next_step.field and entrant else []
    return lineup[lineup.index(player) - 1] if player in lineup else None
