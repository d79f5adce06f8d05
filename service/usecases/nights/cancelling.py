"""Cancelling a night that was opened by mistake, and restoring it.

Its check-ins and unscored tables stay in place and count nowhere. Cash that was handed over stays booked.
"""

from collections import Counter

from events.books.projections import CHIPS
from events.competitions.projections import Competition, CompetitionNight, Round
from events.disputes.disputes import open_disputes
from events.duplicate.projections import NightBoard
from events.log.event_type import NoData
from events.log.projection import existing
from events.nights.events import NIGHT_CANCELLED, NIGHT_RESTORED, NightCancelled
from events.nights.nights import companies, find_night, must_not_be_cancelled
from events.nights.projections import Night, TablePlace
from events.refusal import Refusal
from events.roster.players import must_be_different_people
from events.standings.events import RESULTS_ENTERED, ResultsEntered
from events.standings.projections import Entered
from events.standings.publishing import must_not_be_public
from events.tables.projections import TableRow
from events.texts import clean_note
from service.storage.append import Write
from service.storage.ledger import night_postings
from service.storage.read import Read
from service.usecases.books.dating import current_account
from service.usecases.books.posting import find_entry, first_position, post_entry, reverse_alone, standing_entries
from service.usecases.callers import DIRECTOR, PLAYER, SCORER, STAFF
from service.usecases.context import Context, command, query, settle_decisions
from service.usecases.decisions.settling import left_due
from service.usecases.doubts import WarnedAppended, heed
from service.usecases.nights.nights import second_night
from service.usecases.years.signed import in_signed_year

# Only whoever keeps the books knows whether these really happened, and on which night they belong.
_FOR_THE_TREASURER = (
    *("issue", "return", "buy_in", "cash_out", "carry"),
    *("fine", "transfer", "write_off", "float", "over_short"),
)


@command(DIRECTOR)
def cancel_night(context: Context, log: Write, night_id: str, reason: str) -> WarnedAppended:
    """Cancel a night, open or closed. Its fees are reversed, and its entered results and their prizes withdrawn."""
    night, texts = must_not_be_cancelled(find_night(log, night_id)), {"reason": clean_note(reason)}
    _must_have_no_play(log, night)
    _must_have_clear_books(log, night)
    must_not_be_public(log, night.id)
    warned = heed(context, in_signed_year(log, night.date))
    entered = [results for results in log.find(Entered, night=night.id) if results.lines]
    for results in entered:
        log.append(results.id, RESULTS_ENTERED, ResultsEntered(night=night.id, game=results.game, lines=[]))
    settle_decisions(context, log)
    fees = standing_entries(log, night.id, "fee")
    reverse_alone(log, fees)
    data = NightCancelled(fees=[fee.position for fee in fees], results=[results.id for results in entered])
    return {"position": log.append(night.id, NIGHT_CANCELLED, data, texts).position, **warned}


@command(DIRECTOR)
def restore_night(context: Context, log: Write, night_id: str) -> WarnedAppended:
    """Bring a cancelled night back as it was, with its fees and entered results."""
    night = find_night(log, night_id)
    if night.cancelled_at is None:
        raise Refusal("not_cancelled", "The night of {date} is not cancelled.", date=night.date)
    warned = heed(context, [*second_night(log, night.date), *in_signed_year(log, night.date)])
    cancelled = NIGHT_CANCELLED.expect(log.event(night.cancelled_at)).data
    log.append(night.id, NIGHT_RESTORED, NoData())
    for position in cancelled["fees"]:
        fee = find_entry(log, position)
        post_entry(log, {**fee.data, "replaces": first_position(fee)})
    for results in cancelled["results"]:
        last = RESULTS_ENTERED.among(log.stream(results))[-2].data.copy()
        last.pop("fingerprint", None)
        log.append(results, RESULTS_ENTERED, last)
    for company in companies(log, night.id).values():
        try:
            must_be_different_people(log, company)
        except Refusal as refusal:
            refusal.within("Two who sat at one table have been merged since. Undo that merge first. {cause}")
            raise
    # Merges and changes of status were not applied to the night while it was cancelled.
    for _, due in left_due(log, context.installation.tables, night.id):
        due.append(log)
    return {"position": log.size - 1, **warned}


@query(*STAFF, SCORER, PLAYER)
def is_cancelled(_context: Context, log: Read, night_id: str) -> bool:
    return find_night(log, night_id).cancelled_at is not None


def _must_have_no_play(log: Read, night: Night) -> None:
    scored = [table for table in log.find(TableRow, night=night.id) if any(table.result)]
    if numbers := sorted({existing(log, TablePlace, table.id).physical_number for table in scored}):
        raise Refusal(
            "night_played",
            "Tables with scores: {numbers}. Void them first, or change the night's date if only that is wrong.",
            numbers=numbers,
        )
    if any(board.lines for board in log.find(NightBoard, night=night.id)):
        raise Refusal("night_played", "This night has scores on its travellers. Strike them first.")
    for held in log.find(CompetitionNight, night=night.id):
        has_round = any(round_.night == night.id for round_ in log.find(Round, competition=held.competition))
        if has_round and not existing(log, Competition, held.competition).cancelled:
            raise Refusal("night_played", "A competition has a round on this night. Take the round back first.")
    if open_disputes(log, night.id):
        raise Refusal("night_disputed", "A call or dispute waits for the director. Close it first.")


def _must_have_clear_books(log: Read, night: Night) -> None:
    if standing_entries(log, night.id, *_FOR_THE_TREASURER):
        raise Refusal(
            "night_has_entries",
            "This night's books hold more than fees and payments. The treasurer must reverse the rest first.",
        )
    chips = Counter[str]()
    for line in night_postings(log, night.id):
        if line.unit == CHIPS:
            chips[current_account(log, line.account)] += line.amount
    if any(chips.values()):
        raise Refusal("night_has_entries", "A ruling of this night has moved chips. Withdraw it first.")
