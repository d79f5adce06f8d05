"""Counting the cards that a table's phones are refused, and showing that count to the director."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypedDict

from events.games.game import Action
from events.log.event_type import NoData
from events.log.projection import existing
from events.nights.nights import find_night, must_be_open
from events.nights.projections import TablePlace
from events.refusal import CardMisplaced, Refusal
from events.tables.card_refusals import must_not_need_director, needs_director, refusals_now, rests_on_hidden_cards
from events.tables.events import CARD_REFUSED, REFUSALS_CLEARED, CardRefused, TableRound
from events.tables.projections import CardRefusals
from events.tables.table import Table
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, SCORER, STAFF
from service.usecases.context import Context, TracedRefusal, command, query
from service.usecases.paging import EVERYTHING, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.tables.loading import load_table


class RefusedCards(TypedDict):
    table: str
    number: int
    physical_number: int
    count: int  # in all the table's rounds
    needs_director: bool


@contextmanager
def counting_refusals(context: Context, log: Read, table: Table, action: Action) -> Iterator[None]:
    """Guard a phone's action. A refusal that rests on a hidden card is counted, once it has ended the command."""
    if not table.play.game.moves[action["type"]].is_checked_against_hands:
        yield
        return
    refusals = refusals_now(log, table)
    must_not_need_director(refusals)
    try:
        yield
    except CardMisplaced as refusal:
        if action in refusals.tried or not rests_on_hidden_cards(table, action):
            raise
        noting = replace(context, dry_run=False, idempotency=None)
        raise TracedRefusal(refusal, lambda: _note_refusal(noting, refusals, action)) from None


@command(SCORER)
def _note_refusal(_context: Context, log: Write, seen: CardRefusals, action: Action) -> NoData:
    refusals = log.get(CardRefusals, seen.night, seen.table_id, seen.round) or seen
    if action not in refusals.tried:
        # Requests that were sent together may all have been judged before the first was counted.
        must_not_need_director(refusals)
        data = CardRefused(table=seen.table_id, round=seen.round, action=action)
        log.append(seen.night, CARD_REFUSED, data, is_routine=True)
    return NoData()


@command(DIRECTOR)
def clear_refusals(context: Context, log: Write, table_id: str) -> Appended:
    """Let a table's phones enter cards again."""
    table = load_table(context, log, table_id)
    must_be_open(log, table.night)
    refusals = refusals_now(log, table)
    if len(refusals.tried) == refusals.cleared:
        raise Refusal("no_change", "This table has no refused cards to clear.")
    data = TableRound(table=table.id, round=refusals.round)
    return {"position": log.append(table.night, REFUSALS_CLEARED, data).position}


@query(*STAFF)
def list_refused_cards(
    context: Context, log: Read, night_id: str, after: str | None = None, limit: int = EVERYTHING
) -> Page[RefusedCards]:
    """List a night's tables that were refused any card. The cards are not named."""
    night = find_night(log, night_id)
    counts: dict[str, int] = {}
    for refusals in log.find(CardRefusals, night=night.id):
        counts[refusals.table_id] = counts.get(refusals.table_id, 0) + len(refusals.tried)
    items = [
        RefusedCards(
            table=table_id,
            number=existing(log, TablePlace, table_id).number,
            physical_number=existing(log, TablePlace, table_id).physical_number,
            count=count,
            needs_director=night.is_open and needs_director(refusals_now(log, load_table(context, log, table_id))),
        )
        for table_id, count in counts.items()
    ]
    return slice_of(items, after, limit)
