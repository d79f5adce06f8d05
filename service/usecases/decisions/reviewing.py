"""Seeing what is left due on a night, and settling it from a preview.

Commands leave nothing due. An older release could, and its figures stay as stored until a person settles them here.
"""

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from events.books.projections import owner
from events.nights.nights import find_night
from events.refusal import Refusal, Stale
from service.storage.append import Write
from service.storage.ledger import postings_between
from service.storage.read import Read
from service.usecases.basis import basis_of
from service.usecases.books.dating import current_account
from service.usecases.callers import AUDITOR, DIRECTOR, STAFF, TREASURER
from service.usecases.context import Context, command, query, rehearsing, settle_decisions
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.decisions.settling import left_due
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.roster.names import PlayerNames
from service.usecases.tables.consequences import Consequences, consequences, figures_of, players_in


class LeftDue(TypedDict):
    kind: str
    position: int
    message: str


class BalanceChange(TypedDict):
    account: str
    player: str | None
    unit: str
    amount: int


class SettlementPreview(Consequences):
    settles: list[LeftDue]
    balances: list[BalanceChange]  # empty for a caller who may not read the books
    names: dict[str, str]
    basis: str


@query(*STAFF)
def list_due(
    context: Context, log: Read, night: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[LeftDue]:
    return slice_of([_described(context, log, *found) for found in _in_sight(context, log, night)], after, limit)


def preview_settlement(context: Context, night: str) -> SettlementPreview:
    """Show all that settling a night would change. It is really appended, and then rolled back."""
    return _rehearse(rehearsing(context), night)


@command(DIRECTOR, TREASURER)
def settle_night(context: Context, log: Write, night: str, basis: str) -> Appended:
    """Book what is left due, even on a closed night, if that is still what the preview showed."""
    if _settle(context, log, night)["basis"] != basis:
        raise Stale("stale_basis", "This is no longer what was previewed. Preview it again.")
    return Appended(position=log.size - 1)


@command(DIRECTOR, TREASURER)
def _rehearse(context: Context, log: Write, night: str) -> SettlementPreview:
    return _settle(context, log, night)


def _settle(context: Context, log: Write, night: str) -> SettlementPreview:
    first, before, settles = log.size, figures_of(log, night), []
    for kind, due in _in_sight(context, log, night):
        settles.append(_described(context, log, kind, due))
        due.append(log)
    if not settles:
        raise Refusal("no_change", "Every figure of this night is up to date.")
    settle_decisions(context, log)
    followed = consequences(before, figures_of(log, night, earlier=before))
    balances = _balance_changes(log, first) if _reads_books(context) else []
    players = (*players_in(followed), *(row["player"] for row in balances))
    names = PlayerNames(log)
    previewed = [[(due["kind"], due["position"]) for due in settles], followed, balances]
    return SettlementPreview(
        **followed,
        settles=settles,
        balances=balances,
        names={player: names[player] for player in players if player},
        basis=basis_of(previewed),
    )


def _in_sight(context: Context, log: Read, night: str) -> Iterator[tuple[DecisionKind, Due]]:
    found = left_due(log, context.installation.tables, find_night(log, night).id)
    return ((kind, due) for kind, due in found if _reads_books(context) or not kind.is_private)


def _reads_books(context: Context) -> bool:
    return context.caller.has(TREASURER, AUDITOR)


def _described(context: Context, log: Read, kind: DecisionKind, due: Due) -> LeftDue:
    return LeftDue(
        kind=kind.name, position=due.position, message=due.sentence.render(PlayerNames(log), context.translate)
    )


def _balance_changes(log: Read, first: int) -> list[BalanceChange]:
    moved = Counter[tuple[str, str]]()
    for line in postings_between(log, first, log.size):
        moved[current_account(log, line.account), line.unit] += line.amount
    return [
        BalanceChange(account=account, player=owner(account), unit=unit, amount=amount)
        for (account, unit), amount in sorted(moved.items())
        if amount
    ]
