"""The kinds of export."""

from dataclasses import replace
from typing import IO

from events.refusal import NotFound, Refusal
from events.wording import quoted
from service.usecases.context import Context, Progress, no_progress
from service.usecases.duplicate.dealing import write_deals
from service.usecases.duplicate.pbn_export import write_pbn
from service.usecases.duplicate.usebio_export import write_usebio
from service.usecases.files.archive_export import export_archive
from service.usecases.files.export import Export, Selection
from service.usecases.files.hledger_export import write_journal
from service.usecases.files.records_export import write_records
from service.usecases.files.sheet_exports import SHEET_EXPORTS
from service.usecases.years.journal import write_typed_journal
from service.usecases.years.sheets import YEAR_SHEETS

EXPORTS = {
    "archive": Export(export_archive, "application/jsonl", ".cardnight"),
    "deals": Export(write_deals, "application/x-pbn", ".pbn", ("night",)),
    "hledger": Export(write_journal, "text/plain", ".journal"),
    "hledger-accounts": Export(write_typed_journal, "text/plain", ".journal", ("year",)),
    "pbn": Export(write_pbn, "application/x-pbn", ".pbn", ("night",), labels_names=True),
    "records": Export(write_records, "application/jsonl", ".jsonl", ("night",), labels_names=True),
    "usebio": Export(write_usebio, "application/xml", ".xml", ("night",)),
    **SHEET_EXPORTS,
    **YEAR_SHEETS,
}
_ASKED_AS = {"first": "from", "last": "to"}


def export(
    context: Context, kind: str, out: IO[bytes], selection: Selection, progress: Progress = no_progress
) -> Export:
    found = EXPORTS.get(kind)
    if found is None:
        raise NotFound("unknown_export", "{kind} is not one of: {kinds}.", kind=quoted(kind), kinds=sorted(EXPORTS))
    for name, value in selection._asdict().items():
        if value is not None and name not in found.selects:
            raise Refusal(
                "not_selectable",
                "An export of {kind} cannot be limited by `{field}`.",
                kind=kind,
                field=_ASKED_AS.get(name, name),
            )
    found.write(replace(context, labels_names=found.labels_names), out, selection, progress)
    return found
