"""Every event type, with the folds that it goes through. A type that is not listed here cannot be written or read."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from events.access import projections as access
from events.access.events import ACCESS_CHANGED, ACCESS_GRANTED, ACCESS_REVOKED, PASSWORD_SET
from events.bank import projections as bank
from events.bank.events import (
    LINE_ADDED,
    LINE_REMOVED,
    MATCH_UNDONE,
    MATCHED,
    STATEMENT_ADDED,
    STATEMENT_CHANGED,
    STATEMENT_WITHDRAWN,
)
from events.books import dating, openings, subscriptions
from events.books import projections as books
from events.books.events import (
    BOOK_ENTRY,
    CATEGORY_ADDED,
    CATEGORY_RENAMED,
    COUNT_EXPLAINED,
    COUNT_TAKEN,
    SETTLING_UNDONE,
    STAKE_SETTLED,
    SUBSCRIBERS_SET,
    SUBSCRIPTION_SET,
)
from events.club import projections as club
from events.club.events import FOUNDED, SETTINGS_CHANGED
from events.competitions import projections as competitions
from events.competitions.events import (
    COMPETITION_CHANGED,
    COMPETITION_OPENED,
    COMPETITION_PUBLISHED,
    ENTRANT_CHANGED,
    ENTRANTS_ENTERED,
    LINES_PUBLISHED,
    ROUND_OPENED,
    ROUND_STRUCK,
    SUBSTITUTE_NAMED,
    TABLE_COUNTED,
    TIE_SETTLED,
    WITHDRAWAL_SET,
)
from events.disputes import projections as disputes
from events.disputes.events import DISPUTE_APPEALED, DISPUTE_MOVED, DISPUTE_RAISED, DISPUTE_WITHDRAWN, TESTIMONY_GIVEN
from events.duplicate import adjustments
from events.duplicate import evening_projections as evenings
from events.duplicate import projections as duplicate
from events.duplicate.events import (
    BOARD_ANNOTATED,
    BOARD_FOULED,
    BOARD_PREPARED,
    BOARD_SCORED,
    BOARDS_IMPORTED,
    BOARDS_RELEASED,
    DIRECTOR_CALLED,
    LINE_MARKED,
    METHOD_PINNED,
    MINIMUM_SET,
    MOVEMENT_SET,
    PAIRS_NAMED,
    PAIRS_PUBLISHED,
    PENALTY_GIVEN,
    PENALTY_WITHDRAWN,
    RANKING_COUNTED,
    RANKING_POSTED,
    TRAVELLERS_PUBLISHED,
)
from events.files import projections as files
from events.history import projections as history
from events.log.envelope import AnyEvent, Event, decode_with
from events.log.event_type import Data, EventType, Postings
from events.log.projection import LAYOUTS, Rows
from events.members import projections as members
from events.members.events import MEMBER_TERMS_SET
from events.nights import clock, templates
from events.nights import projections as nights
from events.nights.events import (
    CHECK_IN_UNDONE,
    CHECKED_IN,
    CLOCK_PAUSED,
    CLOCK_RESUMED,
    CLOCK_STARTED,
    CLOCK_STOPPED,
    GUEST_RESTATED,
    NIGHT_CANCELLED,
    NIGHT_CHANGED,
    NIGHT_CLOSED,
    NIGHT_OPENED,
    NIGHT_REOPENED,
    NIGHT_RESTORED,
    PLAYER_LEFT,
    SEATING_CHANGED,
    SEATING_DRAWN,
    TEMPLATE_REMOVED,
    TEMPLATE_SAVED,
    TERMS_SET,
    TIME_ADDED,
    TIME_CALLED,
)
from events.proofs import projections as proofs
from events.proofs.events import KEY_ANNOUNCED, PERSON_ERASED, RECEIPT_ISSUED
from events.roster import projections as roster
from events.roster.events import (
    CONTACT_CHANGED,
    PLAYER_ADDED,
    PLAYER_MERGED,
    PLAYER_RENAMED,
    PLAYER_UNMERGED,
    STATUS_CHANGED,
)
from events.site import projections as site
from events.site.events import INITIALS_SET, REPLAY_SET
from events.standings import projections as standings
from events.standings.events import (
    FIGURES_PUBLISHED,
    PUBLICATION_MADE,
    PUBLICATION_WITHDRAWN,
    RESULTS_ENTERED,
    SEASON_CHANGED,
    SEASON_OPENED,
)
from events.tables import projections as tables
from events.tables.events import (
    ACTION_RECORDED,
    CARD_REFUSED,
    FINES_RESTATED,
    REFUSALS_CLEARED,
    RESULT_RESTATED,
    RULING_WITHDRAWN,
    TABLE_CORRECTED,
    TABLE_OPENED,
    TABLE_RULED,
    TAKEN_BACK,
)
from events.years.events import YEAR_CLOSED, YEAR_REOPENED

# A projection is registered when its module is imported, so only here are the layouts sure to be complete.
__all__ = ["CATALOGUE", "EVENT_TYPES", "LAYOUTS", "decode", "fold", "postings_of"]

Fold = Callable[[Rows, Event[Data]], None]


class Listed(NamedTuple):
    event_type: EventType[Any]
    folds: tuple[Fold[Any], ...]


def listed(event_type: EventType[Data], *folds: Fold[Data]) -> Listed:
    """Pair a type with its folds, which run in this order. Its postings and its place in the history come last."""
    if event_type.postings:
        folds += (_post,)
    if not event_type.is_detail and history.mention_scoring not in folds:
        folds += (history.mention,)
    return Listed(event_type, folds)


def _post(rows: Rows, event: AnyEvent) -> None:
    if postings := postings_of(event):
        books.post(rows, event.position, postings)
        openings.note_move(rows, event, postings)
        dating.note_cash(rows, event, postings)


CATALOGUE = {
    "club": (
        listed(FOUNDED, proofs.announce_key),
        listed(SETTINGS_CHANGED, club.change_club_settings),
    ),
    "roster": (
        listed(PLAYER_ADDED, roster.add_player),
        listed(PLAYER_RENAMED, roster.rename_player),
        listed(STATUS_CHANGED, roster.change_status),
        listed(PLAYER_MERGED, roster.merge_player),
        listed(PLAYER_UNMERGED, roster.unmerge_player),
        listed(CONTACT_CHANGED, roster.change_contact),
    ),
    "access": (
        listed(ACCESS_GRANTED, access.grant),
        listed(ACCESS_CHANGED, access.change),
        listed(PASSWORD_SET),
        listed(ACCESS_REVOKED),
    ),
    "nights": (
        listed(NIGHT_OPENED, nights.open_night),
        listed(NIGHT_CHANGED, nights.change_night, openings.follow_date),
        listed(NIGHT_CLOSED, nights.close_night, access.expire_passes, clock.stop),
        listed(NIGHT_REOPENED, nights.reopen_night),
        listed(NIGHT_CANCELLED, nights.cancel_night, clock.stop),
        listed(NIGHT_RESTORED, nights.restore_night),
        listed(TEMPLATE_SAVED, templates.save_template),
        listed(TEMPLATE_REMOVED, templates.remove_template),
        listed(CHECKED_IN, nights.check_in),
        listed(TERMS_SET, nights.set_terms),
        listed(GUEST_RESTATED, nights.restate_guest),
        listed(CHECK_IN_UNDONE, nights.undo_check_in),
        listed(PLAYER_LEFT, nights.leave),
        listed(SEATING_DRAWN, nights.draw_seating),
        listed(SEATING_CHANGED, nights.change_seating),
        listed(CLOCK_STARTED, clock.start),
        listed(CLOCK_PAUSED, clock.pause),
        listed(CLOCK_RESUMED, clock.resume),
        listed(TIME_ADDED, clock.add_time),
        listed(TIME_CALLED, clock.call_time),
        listed(CLOCK_STOPPED, clock.stop),
    ),
    "tables": (
        listed(TABLE_OPENED, tables.open_table, nights.place_table, duplicate.open_table, files.note_import),
        listed(ACTION_RECORDED, tables.record_action, duplicate.note_report, history.mention_scoring),
        listed(TABLE_CORRECTED, tables.correct, tables.change_chip_value, duplicate.correct_table),
        listed(TAKEN_BACK, tables.correct, duplicate.correct_table),
        listed(TABLE_RULED, tables.rule, disputes.close_by_ruling),
        listed(RULING_WITHDRAWN, tables.rule, disputes.reopen),
        listed(RESULT_RESTATED, tables.restate_result),
        listed(FINES_RESTATED),
        listed(CARD_REFUSED, tables.note_refusal),
        listed(REFUSALS_CLEARED, tables.clear_refusals),
    ),
    "disputes": (
        listed(DISPUTE_RAISED, disputes.raise_dispute),
        listed(DISPUTE_MOVED, disputes.move),
        listed(TESTIMONY_GIVEN, disputes.note_testimony),
        listed(DISPUTE_APPEALED, disputes.appeal),
        listed(DISPUTE_WITHDRAWN, disputes.withdraw),
    ),
    "books": (
        listed(
            BOOK_ENTRY,
            books.note_reversal,
            books.note_prizes,
            openings.note_decision,
            subscriptions.note_charge,
            bank.note_entry,
        ),
        listed(COUNT_TAKEN),
        listed(COUNT_EXPLAINED),
        listed(CATEGORY_ADDED, books.add_category),
        listed(CATEGORY_RENAMED, books.rename_category),
        listed(SUBSCRIPTION_SET, subscriptions.set_subscription),
        listed(SUBSCRIBERS_SET, subscriptions.set_subscribers),
        listed(STAKE_SETTLED),
        listed(SETTLING_UNDONE),
    ),
    "bank": (
        listed(STATEMENT_ADDED, bank.add_statement),
        listed(STATEMENT_CHANGED, bank.change_statement),
        listed(STATEMENT_WITHDRAWN, bank.withdraw_statement),
        listed(LINE_ADDED, bank.add_line),
        listed(LINE_REMOVED, bank.remove_line),
        listed(MATCHED, bank.add_match),
        listed(MATCH_UNDONE, bank.undo_match),
    ),
    "years": (
        listed(YEAR_CLOSED),
        listed(YEAR_REOPENED),
    ),
    "standings": (
        listed(RESULTS_ENTERED, standings.enter, files.note_import),
        listed(SEASON_OPENED, standings.set_season),
        listed(SEASON_CHANGED, standings.set_season),
        listed(FIGURES_PUBLISHED),
        listed(PUBLICATION_MADE, standings.publish),
        listed(PUBLICATION_WITHDRAWN, standings.withdraw_publication),
    ),
    "competitions": (
        listed(COMPETITION_OPENED, competitions.set_competition),
        listed(COMPETITION_CHANGED, competitions.set_competition),
        listed(ENTRANTS_ENTERED, competitions.enter),
        listed(ENTRANT_CHANGED, competitions.change_entrant),
        listed(WITHDRAWAL_SET, competitions.set_withdrawal),
        listed(SUBSTITUTE_NAMED, competitions.name_substitute),
        listed(TIE_SETTLED, competitions.settle_tie),
        listed(ROUND_OPENED, competitions.open_round),
        listed(ROUND_STRUCK, competitions.strike_round),
        listed(TABLE_COUNTED, competitions.count_table),
        listed(LINES_PUBLISHED),
        listed(COMPETITION_PUBLISHED, competitions.publish),
    ),
    "duplicate": (
        listed(METHOD_PINNED, duplicate.pin),
        listed(BOARD_PREPARED, duplicate.prepare),
        listed(BOARD_ANNOTATED),
        listed(BOARDS_RELEASED, duplicate.release),
        listed(PAIRS_NAMED, duplicate.name_pairs),
        listed(BOARD_SCORED, duplicate.score, evenings.drop_marks),
        listed(BOARD_FOULED, adjustments.foul),
        listed(PENALTY_GIVEN, adjustments.penalise),
        listed(PENALTY_WITHDRAWN, adjustments.withdraw_penalty),
        listed(MINIMUM_SET, adjustments.set_minimum),
        listed(MOVEMENT_SET, evenings.set_movement),
        listed(LINE_MARKED, evenings.mark_line),
        listed(DIRECTOR_CALLED, evenings.note_call),
        listed(RANKING_POSTED, duplicate.post),
        listed(RANKING_COUNTED, duplicate.count),
        listed(PAIRS_PUBLISHED),
        listed(TRAVELLERS_PUBLISHED),
        listed(BOARDS_IMPORTED, files.note_import),
    ),
    "members": (listed(MEMBER_TERMS_SET, members.set_terms),),
    "site": (
        listed(INITIALS_SET, site.set_initials),
        listed(REPLAY_SET, site.set_replay),
    ),
    "proofs": (
        listed(KEY_ANNOUNCED, proofs.announce_key),
        listed(RECEIPT_ISSUED),
        listed(PERSON_ERASED),
    ),
}
EVENT_TYPES = {event_type.name: event_type for subject in CATALOGUE.values() for event_type, _ in subject}
FOLDS = {event_type.name: folds for subject in CATALOGUE.values() for event_type, folds in subject}
UPGRADES = {name: event_type.upgrades for name, event_type in EVENT_TYPES.items()}

decode = partial(decode_with, UPGRADES)


def fold(rows: Rows, event: AnyEvent) -> None:
    """Apply one event to every projection."""
    for step in FOLDS[event.type]:
        step(rows, event)


def postings_of(event: AnyEvent) -> Postings | None:
    """Return the transaction that an event's type declares. The chips of a table's outcomes are not among these."""
    declared = EVENT_TYPES[event.type].postings
    return declared(event.data) if declared else None
