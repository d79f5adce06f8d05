"""Changing a draw by hand without parting partners. At a table they sit opposite one another."""

from events.competitions.progress import Progress
from events.nights.events import DrawnTable, Seats
from events.nights.projections import Night, Seating
from events.nights.seating import must_be_legal, swapped
from events.refusal import Refusal


def swapped_with_partners(progress: Progress, seating: Seating, one: str, other: str) -> Seats:
    """Return the seats after two people change places, and their partners too.

    A substitute, or someone who only makes up a table, takes the one seat and keeps its partner.
    """
    seats, (partner, others_partner) = (
        swapped(seating, one, other),
        (_partner(progress, seating, p) for p in (one, other)),
    )
    if partner is None or others_partner is None or len({one, other, partner, others_partner}) < 4:
        return seats
    return swapped(seating._replace(**seats), partner, others_partner)


def moved_with_partner(progress: Progress, night: Night, seating: Seating, player: str, to: int | None) -> Seats:
    """Return the seats after two partners move to a table, counted from 1, or with None sit out."""
    if to is not None and not 1 <= to <= len(seating.tables):
        raise Refusal("out_of_range", "The tables run from 1 to {last}.", last=len(seating.tables)).adding(field="to")
    partner = _partner(progress, seating, player)
    if partner is None:
        raise Refusal("partners_apart", "{player} has no partner in this competition.", player=player)
    pair, tables = (player, partner), []
    for number, table in enumerate(seating.tables, start=1):
        players = [each for each in table["players"] if each not in pair]
        if number == to:
            players = [player, *players[: len(players) // 2], partner, *players[len(players) // 2 :]]
        if len(players) != len(table["players"]):
            must_be_legal(night, table["game"], len(players))
        tables.append(DrawnTable(game=table["game"], players=players))
    sitting_out = [each for each in seating.sitting_out if each not in pair]
    return Seats(tables=tables, sitting_out=[*sitting_out, *pair] if to is None else sitting_out)


def _partner(progress: Progress, seating: Seating, player: str) -> str | None:
    """Find who sits opposite a player, or for one with no seat, who plays with them in this round."""
    for players in (table["players"] for table in seating.tables if player in table["players"]):
        return players[players.index(player) - len(players) // 2]
    number = progress.next_step.round
    entrant = progress.entrants.playing_for(number).get(player)
    lineup = progress.entrants.lineup(entrant, number) if entrant in progress.next_step.field and entrant else []
    return lineup[lineup.index(player) - 1] if player in lineup else None
