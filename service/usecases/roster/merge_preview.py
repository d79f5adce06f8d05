"""Showing all that a merge would change. It is really appended, and then rolled back."""

from collections import Counter
from typing import TypedDict

from events.books.projections import Balance, owner
from events.nights.nights import nights_attended
from events.roster.players import find_player, merged_ids
from events.standings.standings import came_as_guest
from service.storage.append import Write
from service.storage.read import Read
from service.storage.seasons import nights_with_results
from service.usecases.books.dating import current_account
from service.usecases.books.prize_lists import night_awards
from service.usecases.callers import ADMIN, AUDITOR, DIRECTOR, TREASURER
from service.usecases.competitions.seasons import counting_for
from service.usecases.context import Context, command, rehearsing, settle_decisions
from service.usecases.decisions.reviewing import BalanceChange
from service.usecases.roster.names import shown_names
from service.usecases.roster.roster import append_merge
from service.usecases.tables.consequences import Consequences, NightFigures, consequences, figures_of, players_in


class MergedNight(Consequences):
    """A night to which the merged player came. A season or a competition is shown with the last of its nights.

    `night_standings` may be empty where the player's place only passes to the other name.
    """

    night: str
    date: str
    guest_before: bool
    guest_after: bool


class MergePreview(TypedDict):
    nights: list[MergedNight]
    balances: list[BalanceChange]  # empty for a caller who may not read the books
    names: dict[str, str]


def preview_merge(context: Context, player_id: str, into: str) -> MergePreview:
    return _rehearse(rehearsing(context), player_id, into)


@command(ADMIN, DIRECTOR)
def _rehearse(context: Context, log: Write, player_id: str, into: str) -> MergePreview:
    attended = nights_attended(log, merged_ids(log, find_player(log, player_id).id))
    last_night = {competition: night.id for night in attended for competition in counting_for(log, night)}
    # Compare the nights that show a competition, the other entry or prizes. Elsewhere only a name changes.
    compared = {
        *last_night.values(),
        *_nights_of(log, into),
        *(one.id for one in attended if night_awards(log, one.id)),
    }

    def figures(night: str) -> NightFigures:
        wanted = [competition for competition, last in last_night.items() if last == night]
        return figures_of(log, night, only=wanted) if night in compared else NightFigures({}, {}, {}, {}, [], {})

    before = [(night, figures(night.id), came_as_guest(log, night.id, player_id)) for night in attended]
    held = _balances(log)
    append_merge(log, player_id, into)
    settle_decisions(context, log)
    nights = [
        MergedNight(
            **consequences(earlier, figures(night.id)),
            night=night.id,
            date=night.date,
            guest_before=was_guest,
            guest_after=came_as_guest(log, night.id, into),
        )
        for night, earlier, was_guest in before
    ]
    moved = _balances(log)
    moved.subtract(held)
    balances = [
        BalanceChange(account=account, player=owner(account), unit=unit, amount=amount)
        for (account, unit), amount in sorted(moved.items())
        if amount and context.caller.has(TREASURER, AUDITOR)
    ]
    affected = (player for night in nights for player in players_in(night))
    players = {*affected, *(line["player"] for line in balances), player_id, into}
    # Each entry's own name, since the two are still to be told apart.
    names = shown_names(log, {one: find_player(log, one).name for one in players if one})
    return MergePreview(nights=nights, balances=balances, names=names)


def _nights_of(log: Read, player_id: str) -> set[str]:
    """Find the nights to which a player came, or at which they have a result."""
    ids = merged_ids(log, find_player(log, player_id).id)
    return {night.id for night in nights_attended(log, ids)}.union(*(nights_with_results(log, one) for one in ids))


def _balances(log: Read) -> Counter[tuple[str, str]]:
    """Give the balance of every account in each unit, with merged players as one."""
    balances = Counter[tuple[str, str]]()
    for row in log.find(Balance):
        balances[current_account(log, row.account), row.unit] += row.balance
    return balances
