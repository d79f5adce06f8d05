"""Closing a night, and reopening it."""

from typing import TypedDict

from events.disputes.disputes import open_disputes
from events.games.play import read_action
from events.log.event_type import NoData
from events.log.projection import existing
from events.nights.events import NIGHT_CLOSED, NIGHT_REOPENED, NightClosed
from events.nights.nights import find_night, find_open_night, must_not_be_cancelled, tables_in_play, visits
from events.nights.physical_tables import physical_number_of
from events.nights.projections import Night, TablePlace
from events.refusal import Refusal
from events.texts import clean_note
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.fees import without_fee
from service.usecases.books.night_books import loose_ends
from service.usecases.books.replies import LooseEnds
from service.usecases.callers import DIRECTOR, STAFF, TREASURER
from service.usecases.context import Context, command, query, settle_decisions
from service.usecases.duplicate.evenings import BoardsLeft, boards_left
from service.usecases.duplicate.pair_ranking import unnamed_pairs
from service.usecases.nights.nights import NightTable, describe_table
from service.usecases.proofs.backups import back_up_after_commit
from service.usecases.proofs.checkpoints import seal
from service.usecases.replies import Appended
from service.usecases.roster.names import NamedPlayer, named
from service.usecases.tables.recording import append_action


class OpenDispute(TypedDict):
    id: str
    table: str
    number: int  # the table's
    status: str


class NightReview(LooseEnds):
    tables: list[NightTable]
    disputes: list[OpenDispute]
    unrecorded_fees: list[NamedPlayer]
    unnamed_pairs: list[str]  # duplicate pair numbers that have scores and no players
    boards_left: BoardsLeft


class ClosedNight(Appended, LooseEnds):
    ended: list[str]
    disputes: list[str]
    unrecorded_fees: list[str]


@query(*STAFF)
def review_night(context: Context, log: Read, night_id: str) -> NightReview:
    """List whatever is unfinished, disputed or unrecorded at a night."""
    night = find_night(log, night_id)
    return {
        "tables": [describe_table(log, table) for table in tables_in_play(log, night.id)],
        "disputes": [
            {
                "id": dispute.id,
                "table": dispute.table_id,
                "number": existing(log, TablePlace, dispute.table_id).number,
                "status": dispute.status,
            }
            for dispute in open_disputes(log, night.id)
        ],
        "unrecorded_fees": named(log, _without_fee(log, night)),
        "unnamed_pairs": unnamed_pairs(log, context.installation.tables, night.id),
        "boards_left": boards_left(log, night.id),
        **loose_ends(log, night.id),
    }


@command(DIRECTOR, TREASURER)
def close_night(context: Context, log: Write, night_id: str, end_tables: bool = False) -> ClosedNight:
    """Close a night, sign a checkpoint and take a backup.

    Tables in play stop it, unless `end_tables` ends them. An open dispute does not, since it can be ruled on later.
    """
    night = find_open_night(log, night_id)
    unfinished = [table.id for table in tables_in_play(log, night.id)]
    if unfinished and not end_tables:
        raise (
            Refusal(
                "unfinished_tables",
                "Tables still in play: {numbers}. End them first, or close with `end_tables`.",
                numbers=[physical_number_of(log, table_id) for table_id in unfinished],
            )
            .on_a_page("Tables still in play: {numbers}. End them first.")
            .adding(tables=unfinished)
        )
    for table_id in unfinished:
        context.caller.must_have(DIRECTOR)
        table = context.installation.tables.load(log, table_id)
        append_action(log, table, read_action(table.play.game, {"type": "end"}))
    settle_decisions(context, log)
    closed = log.append(night.id, NIGHT_CLOSED, NightClosed())
    seal(context, log)
    back_up_after_commit(context, log)
    return {
        "position": closed.position,
        "ended": unfinished,
        "disputes": [dispute.id for dispute in open_disputes(log, night.id)],
        "unrecorded_fees": _without_fee(log, night),
        **loose_ends(log, night.id),
    }


@command(DIRECTOR)
def reopen_night(_context: Context, log: Write, night_id: str, reason: str) -> Appended:
    night = must_not_be_cancelled(find_night(log, night_id))
    if night.closed_at is None:
        raise Refusal("night_open", "The night of {date} is open already.", date=night.date)
    return {"position": log.append(night.id, NIGHT_REOPENED, NoData(), {"reason": clean_note(reason)}).position}


def _without_fee(log: Read, night: Night) -> list[str]:
    """List those who sat down without passing the door, if the night charges a fee."""
    came = visits(log, night.id) if night.settings["entry_fee"] else {}
    return without_fee(log, night.id, came)
