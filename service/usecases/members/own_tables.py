"""A finished table, or a whole night, as one of its players sees it."""

from typing import TypedDict

from events.disputes.projections import Dispute
from events.duplicate.projections import counted_of
from events.nights.nights import find_night, visit_of
from events.nights.projections import Night
from events.refusal import Forbidden
from events.roster.players import current_id
from events.standings.projections import Result
from events.standings.standings import credited
from events.tables.projections import TableRow
from service.storage.read import Read
from service.storage.seasons import results_at
from service.usecases.callers import PLAYER, STAFF
from service.usecases.club.settings import club_today
from service.usecases.context import Context, query
from service.usecases.duplicate.embargo import running_ranking
from service.usecases.duplicate.publishing import current_pairs, describe_pairs
from service.usecases.duplicate.replies import PublishedDuplicate
from service.usecases.duplicate.sharing import SharedHand, is_shareable, shared_hands
from service.usecases.members.disputing import is_caller, last_day_to_dispute
from service.usecases.members.results import Company, company_of, describe_result, is_shown
from service.usecases.proofs.checkpoints import checkpoint_covering
from service.usecases.roster.names import PlayerNames
from service.usecases.standings.replies import PlayerResult
from service.usecases.tables.loading import load_table, own_seat
from service.usecases.tables.replaying import replay_of
from service.usecases.tables.replies import Replay, TableHeading
from service.usecases.tables.stepping import heading_of
from service.usecases.tables.viewing import view_table


class TableDispute(TypedDict):
    id: str
    status: str
    is_own: bool
    text: str | None  # only of the caller's own
    recorded: str


class OwnTable(TableHeading, Replay, Company):
    seat: str
    disputes: list[TableDispute]
    last_day_to_dispute: str | None  # None if the club takes no disputes through a link
    may_dispute: bool
    shared_hands: list[SharedHand]
    has_record: bool


class EnteredPlace(TypedDict):
    name: str
    place: int
    points: int


class NightResult(PlayerResult):
    places: list[EnteredPlace]  # everyone's, if only the results were entered


class TableOfNight(TableHeading):
    counts: bool


class OwnNight(TypedDict):
    night: str
    date: str
    name: str | None
    is_cancelled: bool
    player: str
    results: list[NightResult]  # those without a table of their own
    tables: list[TableOfNight]
    duplicate: PublishedDuplicate | None
    is_ranking_held_back: bool
    checkpoint: str | None


class ClosingCheckpoint(TypedDict):
    checkpoint: str | None  # None until the night is closed, and signed


@query(PLAYER)
def show_own_table(context: Context, log: Read, table_id: str) -> OwnTable:
    table = load_table(context, log, table_id)
    view, seat = view_table(context, log, table), own_seat(context, log, table)
    assert seat is not None
    result, last_day = log.get(Result, table.id, seat), last_day_to_dispute(log, table)
    disputes = [_dispute(context, log, one) for one in log.find(Dispute, table_id=table.id) if not one.is_call]
    is_waiting = any(one["is_own"] and one["status"] in ("open", "appealed") for one in disputes)
    redacted = view.redacted()
    shareable = redacted if redacted and is_shareable(log, redacted) else None
    return {
        **heading_of(log, table.id),
        **replay_of(view),
        **(company_of(context, log, result) if result else Company(partners=[], opponents=[])),
        "seat": seat,
        "disputes": disputes,
        "last_day_to_dispute": last_day.isoformat() if last_day else None,
        "may_dispute": last_day is not None and club_today(context, log) <= last_day and not is_waiting,
        "shared_hands": shared_hands(log, shareable) if shareable else [],
        "has_record": shareable is not None,
    }


@query(PLAYER)
def show_own_night(context: Context, log: Read, night_id: str) -> OwnNight:
    """Gather a member's tables of one night, the duplicate boards that are released, and the night's checkpoint."""
    person = current_id(log, context.caller.player or "")
    night, results = find_night(log, night_id), results_at(log, night_id)
    own = [result for result in results if current_id(log, result.player) == person]
    sat_at = [
        row for row in log.find(TableRow, night=night.id) if any(current_id(log, one) == person for one in row.players)
    ]
    pairs = None if running_ranking(log, night.id) else current_pairs(log, context.installation.tables, night.id)
    is_in_pair = pairs is not None and any(player == person for one in pairs.pairs for player, _ in one.players)
    if not (own or sat_at or is_in_pair or visit_of(log, night.id, person)):
        raise Forbidden("other_night", "This link opens only the nights to which its owner came.")
    entered = [result for result in own if not log.get(TableRow, result.table_id)]
    return OwnNight(
        night=night.id,
        date=night.date,
        name=log.text(night.name),
        is_cancelled=night.cancelled_at is not None,
        player=person,
        results=[
            NightResult(**describe_result(context, log, night.date, result), places=_entered_places(log, result))
            for result in entered
            if is_shown(context, log, result)
        ],
        tables=[
            TableOfNight(**heading_of(log, row.id), counts=bool(row.result.places))
            for row in sat_at
            if not row.is_in_play
        ],
        duplicate=describe_pairs(log, night.id, pairs) if pairs and is_in_pair else None,
        is_ranking_held_back=not all(is_shown(context, log, result) for result in entered),
        checkpoint=_checkpoint(log, night),
    )


@query(*STAFF, PLAYER)
def closing_checkpoint(_context: Context, log: Read, night_id: str) -> ClosingCheckpoint:
    """Give the checkpoint that was signed when a night was last closed."""
    return {"checkpoint": _checkpoint(log, find_night(log, night_id))}


def _checkpoint(log: Read, night: Night) -> str | None:
    issued = None if night.closed_at is None else checkpoint_covering(log, night.closed_at)
    return issued.note if issued else None


def _dispute(context: Context, log: Read, dispute: Dispute) -> TableDispute:
    raised = log.stream(dispute.id)[0]
    is_own = is_caller(context, log, raised.actor)
    text = log.text(raised.texts.get("text")) if is_own else None
    return TableDispute(id=dispute.id, status=dispute.status, is_own=is_own, text=text, recorded=raised.recorded)


def _entered_places(log: Read, own: Result) -> list[EnteredPlace]:
    """List everyone's place in results that were entered without a table. A duplicate ranking is shown apart."""
    if own.table_id in counted_of(log, own.night).results.values():
        return []
    names, results = PlayerNames(log), credited(log, log.find(Result, table_id=own.table_id))
    places = (EnteredPlace(name=names[one.player], place=one.place, points=one.points) for one in results)
    return sorted(places, key=lambda one: (one["place"], one["name"]))
