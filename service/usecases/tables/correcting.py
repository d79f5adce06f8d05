"""Correcting a table, previewing that, and taking back the latest entry."""

from collections.abc import Sequence

from events.disputes.projections import Dispute
from events.disputes.rulings import must_keep_ruled_players
from events.nights.nights import must_be_open
from events.nights.projections import Attendance
from events.refusal import Refusal, Stale
from events.roster.players import current_player, must_be_different_people
from events.roster.projections import PLACEHOLDER
from events.tables.corrections import correction_data, must_be_latest_entry_of, taking_back
from events.tables.events import TABLE_CORRECTED, TAKEN_BACK, StoredChange
from events.tables.table import Table, evolve
from events.texts import clean_note
from service.storage.append import Write
from service.usecases.basis import basis_of
from service.usecases.books.stakes import ChangedStakes, changed_stakes
from service.usecases.callers import DIRECTOR, SCORER
from service.usecases.context import Context, command, rehearsing, settle_decisions
from service.usecases.nights.attendance import mark_present
from service.usecases.tables.comparing import difference
from service.usecases.tables.consequences import Consequences, NightFigures, consequences, figures_of, players_in
from service.usecases.tables.earlier_games import heed_earlier_game
from service.usecases.tables.loading import load_table
from service.usecases.tables.recording import must_be_at_version
from service.usecases.tables.replies import DescribedRuling, TableAmended, TableDifference
from service.usecases.tables.viewing import view_table


class TablePreview(TableDifference, Consequences):
    basis: str  # sent back with the change, it makes sure that the effect is still this one
    rulings: list[DescribedRuling]  # those that will be in force
    stakes: ChangedStakes | None


@command(DIRECTOR)
def correct_table(
    context: Context, log: Write, table_id: str, reason: str, changes: object, basis: str | None = None
) -> TableAmended:
    table = load_table(context, log, table_id)
    must_be_as_previewed(table, basis)
    stored, figures = table.read_changes(changes), figures_of(log, table.night) if basis else None
    corrected = append_correction(log, table, stored, clean_note(reason))
    return conclude(context, log, table, corrected, stored, figures, basis)


def preview_correction(context: Context, table_id: str, changes: object, basis: str | None = None) -> TablePreview:
    """Show every consequence of a correction. It is really appended, and then rolled back."""
    return _rehearse(rehearsing(context), table_id, changes, basis)


@command(DIRECTOR, SCORER)
def take_back(context: Context, log: Write, table_id: str, expected_version: int | None = None) -> TableAmended:
    table = load_table(context, log, table_id)
    must_be_at_version(table, expected_version)
    must_be_open(log, table.night)
    warned = heed_earlier_game(context, log, table)
    changes = taking_back(table)
    must_be_latest_entry_of(table, context.caller.actor)
    for dispute in log.find(Dispute, table_id=table.id):
        if dispute.is_open and not dispute.is_call and dispute.action == changes[0]["action"]:
            raise Refusal("entry_disputed", "The latest entry is disputed, so it is for the director to correct.")
    event = log.append(table.id, TAKEN_BACK, correction_data(table, changes, log.size), after=table.version)
    return TableAmended(position=event.position, version=event.version, **warned)


@command(DIRECTOR)
def _rehearse(context: Context, log: Write, table_id: str, changes: object, basis: str | None) -> TablePreview:
    table = load_table(context, log, table_id)
    must_be_as_previewed(table, basis)
    stored, figures = table.read_changes(changes), figures_of(log, table.night)
    table = view_table(context, log, table).for_preview(stored)
    return preview_of(context, log, table, append_correction(log, table, stored, None), stored, figures)


def preview_of(
    context: Context, log: Write, before: Table, after: Table, request: object, figures: NightFigures
) -> TablePreview:
    """Describe a change that has just been appended. `figures` are the night's from before it."""
    # Decisions must follow the redacted table, since the real one could give a card away by what it makes of a change.
    context.installation.tables.suppose(log, after)
    settle_decisions(context, log)
    followed = consequences(figures, figures_of(log, before.night, earlier=figures))
    was, now = view_table(context, log, before), view_table(context, log, before, after)
    shown = difference(was, now)
    for player in players_in(followed):
        shown["names"][player] = now.names[player]
    basis, stakes = _basis(before, after, request, followed), changed_stakes(context, log, before, after, shown)
    return TablePreview(**shown, **followed, basis=basis, rulings=now.rulings(), stakes=stakes)


def must_be_as_previewed(table: Table, basis: str | None) -> None:
    """Refuse if the table has changed since the preview. Check this first: its steps may now be other actions."""
    if basis is not None and basis.partition("-")[0] != str(table.version):
        raise _stale(table)


def conclude(
    context: Context,
    log: Write,
    before: Table,
    after: Table,
    request: object,
    figures: NightFigures | None,
    basis: str | None,
) -> TableAmended:
    """Finish a correction or a ruling: settle what follows from it, and refuse if the effect is not what was previewed.

    `figures` are the night's from before the change, and are needed only with a `basis`. The reply's position is the
    command's last, so the record as of that position has the whole change.
    """
    if after.play.game.version != before.play.game.version and not basis:
        raise Refusal("preview_due", "New rules can change any result. Preview the correction, and send its `basis`.")
    settle_decisions(context, log)
    if basis:
        assert figures
        if basis != _basis(
            before, after, request, consequences(figures, figures_of(log, before.night, earlier=figures))
        ):
            raise _stale(before)
    return TableAmended(position=log.size - 1, version=after.version)


def append_correction(
    log: Write, table: Table, changes: Sequence[StoredChange], reason: str | None, testimony_id: str | None = None
) -> Table:
    data = correction_data(table, changes, log.size)
    if testimony_id:
        data["account"] = testimony_id
    participants = data["outcome"].get("participants", ())
    newcomers = [current_player(log, player) for player in participants if player not in table.play.tally.chips]
    if newcomers:
        must_be_different_people(log, participants)
    corrected = evolve(table, log.append(table.id, TABLE_CORRECTED, data, {"reason": reason}, after=table.version))
    must_keep_ruled_players(corrected)
    unlisted = [player for player in newcomers if not log.get(Attendance, table.night, player.id)]
    mark_present(log, table.night, [player.id for player in unlisted if player.status != PLACEHOLDER])
    return corrected


def _basis(table: Table, after: Table, request: object, followed: Consequences) -> str:
    """Make a digest of a preview. Play at other tables changes it only if that alters what the preview showed."""
    tally = after.play.tally
    return f"{table.version}-{basis_of([table.id, request, dict(tally.chips), dict(tally.points), followed])}"


def _stale(table: Table) -> Refusal:
    return Stale("stale_basis", "This is no longer what was previewed. Preview it again.").adding(version=table.version)
