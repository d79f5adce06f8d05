"""What an examiner gets: the pack from the club's own server, and the examination of an archive on any computer."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple, Protocol, TypedDict
from zipfile import ZIP_DEFLATED, ZipFile

from events.log.signatures import Checkpoint
from events.wording import Translate
from service.formats.proof_files import kept_checkpoint
from service.storage.read import Read
from service.usecases.audit.auditing import AuditReport, audit
from service.usecases.bank.reconciliation import reconciliation_on
from service.usecases.bank.replies import Reconciliation
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_settings, show_settings
from service.usecases.context import Context, Progress, no_progress, query
from service.usecases.files.export import Selection
from service.usecases.files.exporting import export
from service.usecases.proofs.archives import VerifiedArchive, verified_log, verify_archive
from service.usecases.years.accounts import Chosen, accounts_of, checked_period, choose, year_around, year_summary
from service.usecases.years.adjustments import adjustments_to
from service.usecases.years.dated_books import DatedBooks
from service.usecases.years.replies import Accounts, Adjustment, Wanted, YearSummary
from service.usecases.years.signed import all_years, signed_years

ARCHIVE, CHECKPOINT = "archive.cardnight", "year.checkpoint"


class Papers(TypedDict):
    """A period's accounts, with what an examiner reads beside them."""

    accounts: Accounts
    adjustments: list[Adjustment]
    reconciliation: Reconciliation
    years: list[YearSummary]


class Pack(Papers):
    audit: AuditReport
    has_archive: bool


class Examination(NamedTuple):
    verified: VerifiedArchive
    papers: Papers | None  # only if the archive passes
    kept_size: int | None  # how many events the examiner's own checkpoint vouches for


class Printer(Protocol):
    """Draws the examiner's pages in one language."""

    def wording(self, currency: str | None, minor_digits: int, /) -> Translate: ...

    def pack_pages(self, pack: Pack, /) -> Mapping[str, str]:
        """Draw the pages of a pack, by the names of their files."""


def write_pack(context: Context, out: IO[bytes], wanted: Wanted, printer: Printer) -> Accounts:
    """Write the examiner's pack as a zip file. The archive shows every hand, so only an auditor's pack has it."""
    settings = show_settings(context)
    wording = printer.wording(settings["currency"], settings["minor_digits"])
    context = replace(context, translate=wording, labels_names=True)
    papers = _show_papers(context, wanted)
    accounts, has_archive = papers["accounts"], context.caller.has(AUDITOR)
    first, last = (
        datetime.date.fromisoformat(date) for date in (accounts["period"]["first"], accounts["period"]["last"])
    )
    dates = Selection(first=first, last=last, year=wanted.year)
    files = {
        "accounts.xlsx": ("accounts-xlsx", dates),
        "cash-book.xlsx": ("cash-book-xlsx", dates),
        "books.journal": ("hledger-accounts", Selection(year=wanted.year if accounts["signed"] else None)),
        **({ARCHIVE: ("archive", Selection())} if has_archive else {}),
    }
    with ZipFile(out, "w", ZIP_DEFLATED) as pack:
        for name, page in printer.pack_pages(Pack(**papers, audit=audit(context), has_archive=has_archive)).items():
            pack.writestr(name, page)
        if note := accounts["signed"] and accounts["signed"]["checkpoint"]:
            pack.writestr(CHECKPOINT, note)
        for name, (kind, selection) in files.items():
            with pack.open(name, "w", force_zip64=name == ARCHIVE) as file:
                export(context, kind, file, selection)
    return accounts


def examine_archive(
    path: Path, checkpoint: bytes | None, wanted: Wanted, printer: Printer, progress: Progress = no_progress
) -> Examination:
    """Verify an archive, and work out a year's figures from its entries: by default the last year that is signed."""
    period = checked_period(wanted.first, wanted.last) if wanted.first or wanted.last else None
    found: list[Papers] = []

    def check(log: Read, kept: Checkpoint | None, club_name: str) -> VerifiedArchive:
        translate = printer.wording(club_settings(log).currency, club_settings(log).minor_digits)
        verified = verified_log(log, kept, progress, translate)
        if verified["ok"]:
            log.labels_names = True
            year = next((one for one in reversed(signed_years(log)) if period in (None, one.period)), None)
            chosen = Chosen(period or (year.period if year else year_around(log, _last_day(log))), year)
            found.append(_papers(log, chosen, club_name, translate, is_worked_out=True))
        return verified

    verified = verify_archive(path, checkpoint, progress, check)
    return Examination(verified, found[0] if found else None, kept_checkpoint(checkpoint).size if checkpoint else None)


@query(TREASURER, AUDITOR)
def _show_papers(context: Context, log: Read, wanted: Wanted) -> Papers:
    return _papers(log, choose(context, log, wanted), context.club_name, context.translate, is_worked_out=False)


def _papers(log: Read, chosen: Chosen, club_name: str, translate: Translate, *, is_worked_out: bool) -> Papers:
    period, year = chosen
    figures = DatedBooks.as_signed(log, year).figures(period) if is_worked_out else None
    return Papers(
        accounts=accounts_of(log, chosen, club_name, translate, figures),
        adjustments=adjustments_to(log, year, translate) if year and chosen.is_whole_year else [],
        reconciliation=reconciliation_on(log, period.last, translate),
        years=[year_summary(log, one, translate) for one in all_years(log)],
    )


def _last_day(log: Read) -> datetime.date:
    event = log.event(log.size - 1)
    assert event, "A club's log begins with its founding."
    return datetime.date.fromisoformat(event.recorded[:10])
