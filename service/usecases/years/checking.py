"""The audit's check of the years that have been closed."""

from collections.abc import Iterator

from events.audit.findings import AuditFinding, error, warning
from events.refusal import DAMAGE
from service.storage.read import Read
from service.usecases.years.adjustments import adjustments_to
from service.usecases.years.dated_books import DatedBooks
from service.usecases.years.signed import Year, all_years


def year_findings(log: Read) -> Iterator[AuditFinding]:
    """Work out each closed year's figures again, and point out what has been done to it since."""
    for year in all_years(log):
        last = year.closing.data.get("last")
        if not _follows_from_the_books(log, year):
            yield error(
                "signed_figures",
                year.position,
                "The figures that were signed for the year to {last} are not those that its entries give.",
                last=last,
            )
        elif year.reopening:
            yield warning(
                "year_reopened", year.reopening.position, "The year to {last} was signed, and then reopened.", last=last
            )
        elif adjustments := adjustments_to(log, year):
            yield warning(
                "year_adjusted",
                year.position,
                "The books of the year to {last} have changed since it was signed. Adjustments: {count}.",
                last=last,
                count=len(adjustments),
            )


def _follows_from_the_books(log: Read, year: Year) -> bool:
    try:
        return DatedBooks.as_signed(log, year).figures(year.period) == year.closing.data["figures"]
    except DAMAGE:
        return False
