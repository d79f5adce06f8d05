"""Correcting a table, previewing that, and taking back the latest entry."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

import orjson

from events.disputes.projections import Dispute
from events.disputes.rulings import must_keep_ruled_players
from events.nights.nights import must_be_open
from events.nights.projections import Attendance
from events.refusal import Refusal, Stale
from events.roster.players import current_player, must_be_different_people
from events.roster.projections import PLACEHOLDER
from events.tables.changes import ENTERED, named_ids
from events.tables.corrections import correction_data, must_be_latest_entry_of, taking_back
from events.tables.events import TABLE_CORRECTED, TAKEN_BACK
from events.tables.redaction import as_seen, round_of
from events.tables.table import Table, evolve
from events.texts import clean_note
from events.wording import Json
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.prizes import settle_prizes_again
from service.usecases.callers import DIRECTOR, SCORER
from service.usecases.context import Context, command
from service.usecases.nights.attendance import mark_present
from service.usecases.tables.comparing import difference
from service.usecases.tables.consequences import consequences, figures_of
from service.usecases.tables.recording import must_be_at_version
from service.usecases.tables.viewing import TableView, load_table, sight_of


@command(DIRECTOR)
def correct_table(
    context: Context, log: Write, table_id: str, reason: str, changes: object, basis: str | None = None
) -> Json:
    table = load_table(context, log, table_id)
    must_be_as_previewed(table, basis)
    stored, figures = table.read_changes(changes), figures_of(log, table.night) if basis else {}
    corrected = append_correction(log, table, stored, clean_note(reason))
    return conclude(log, table, corrected, stored, figures, basis)


def preview_correction(context: Context, table_id: str, changes: object, basis: str | None = None) -> Json:
    """Every consequence of a correction. It is really appended, and then rolled back."""
    return _rehearse(rehearsing(context), table_id, changes, basis)


@command(DIRECTOR, SCORER)
def take_back(context: Context, log: Write, table_id: str, expected_version: int | None = None) -> Json:
    table = load_table(context, log, table_id)
    must_be_at_version(table, expected_version)
    must_be_open(log, table.night)
    changes = taking_back(table)
    must_be_latest_entry_of(table, context.caller.actor)
    for dispute in log.find(Dispute, table_id=table.id):
        if dispute.is_open and not dispute.is_call and dispute.action == changes[0]["action"]:
            raise Refusal("entry_disputed", "The latest entry is disputed, so it is for the director to correct.")
    event = log.append(table.id, TAKEN_BACK, correction_data(table, changes, log.size), after=table.version)
    return {"position": event.position, "version": event.version}


def rehearsing(context: Context) -> Context:
    """A preview uses up no idempotency key, and is never answered from an earlier reply."""
    return replace(context, dry_run=True, idempotency=None)


def for_rehearsal(context: Context, log: Read, table: Table, changes: Sequence[Json]) -> Table:
    """Without the cards hidden from the caller. A preview leaves no trace, so trying each card would find them."""
    sight = sight_of(context, log, table, table)
    if seen := as_seen(table, sight):
        return seen
    hidden = (number for number, step in enumerate(table.steps()) if "hidden" in sight.action(step.action, number))
    first = 0 if sight.viewer.absent else round_of(table.play, next(hidden)).start
    is_new = any(line.origin != ENTERED and line.step >= first for line in table.edited(changes, log.size))
    # Where even played cards are hidden, a bare strike could name one, in saying why a later entry no longer fits.
    if is_new or (sight.viewer.absent and named_ids(changes)):
        raise Refusal(
            "hidden_cards", "A preview would give hidden cards away. Wait for the round's end, or go without."
        )
    return table


@command(DIRECTOR)
def _rehearse(context: Context, log: Write, table_id: str, changes: object, basis: str | None) -> Json:
    table = load_table(context, log, table_id)
    must_be_as_previewed(table, basis)
    stored, figures = table.read_changes(changes), figures_of(log, table.night)
    table = for_rehearsal(context, log, table, stored)
    return preview_of(context, log, table, append_correction(log, table, stored, None), stored, figures)


def preview_of(context: Context, log: Write, before: Table, after: Table, request: object, figures: Json) -> Json:
    """`figures` are the night's before anything was appended."""
    settle_prizes_again(log, before.night)
    followed = consequences(figures, figures_of(log, before.night))
    views = TableView(context, log, before, before), TableView(context, log, before, after)
    shown = difference(*views)
    shown["names"] |= {row["player"]: views[1].names[row["player"]] for rows in followed.values() for row in rows}
    return (
        shown | followed | {"basis": _basis(before, after, request, followed), "rulings": views[1].rulings_in_force()}
    )


def must_be_as_previewed(table: Table, basis: str | None) -> None:
    """Asked first, since the steps that a stale preview names may no longer be the same actions."""
    if basis is not None and basis.partition("-")[0] != str(table.version):
        raise _stale(table)


def conclude(log: Write, before: Table, after: Table, request: object, figures: Json, basis: str | None) -> Json:
    """Let prizes follow. The position is the command's last, so the record as of it has the whole change."""
    if after.play.game.version != before.play.game.version and not basis:
        raise Refusal("preview_due", "New rules can change any result. Preview the correction, and send its `basis`.")
    settle_prizes_again(log, before.night)
    if basis and basis != _basis(before, after, request, consequences(figures, figures_of(log, before.night))):
        raise _stale(before)
    return {"position": log.size - 1, "version": after.version}


def append_correction(
    log: Write, table: Table, changes: Sequence[Json], reason: str | None, account: str | None = None
) -> Table:
    data = correction_data(table, changes, log.size)
    if account:
        data["account"] = account
    participants = data["outcome"].get("participants", ())
    newcomers = [current_player(log, player) for player in participants if player not in table.play.tally.chips]
    if newcomers:
        must_be_different_people(log, participants)
    corrected = evolve(table, log.append(table.id, TABLE_CORRECTED, data, {"reason": reason}, after=table.version))
    must_keep_ruled_players(corrected)
    unlisted = [player for player in newcomers if not log.get(Attendance, table.night, player.id)]
    mark_present(log, table.night, [player.id for player in unlisted if player.status != PLACEHOLDER])
    return corrected


def _basis(table: Table, after: Table, request: object, followed: Json) -> str:
    """Play at other tables makes a preview stale only if it alters what the preview showed."""
    tally = after.play.tally
    previewed = orjson.dumps(
        [table.id, request, dict(tally.chips), dict(tally.points), followed], option=orjson.OPT_SORT_KEYS
    )
    return f"{table.version}-{sha256(previewed).hexdigest()[:32]}"


def _stale(table: Table) -> Refusal:
    return Stale("stale_basis", "This is no longer what was previewed. Preview it again.").adding(version=table.version)
