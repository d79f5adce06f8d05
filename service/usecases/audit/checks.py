"""Every check of the audit, in one pass over the log."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from math import inf

from events.audit.book_checks import BookChecks
from events.audit.books import zero_sum
from events.audit.findings import AuditFinding, error
from events.audit.log import LogChecks
from events.audit.receipts import receipts
from events.audit.regular import RegularTables
from events.audit.rules import RuleChecks
from events.audit.texts import TextChecks
from events.batches import in_batches
from events.catalogue import decode, fold
from events.log.envelope import NEWER_FORMAT, AnyEvent, Stored
from events.nights.projections import Night
from events.proofs.events import RECEIPT_ISSUED
from events.refusal import DAMAGE, Unreadable
from events.wording import say
from service.storage.guards import missing_guards
from service.storage.read import Read
from service.storage.refolding import Difference, FreshRows
from service.storage.side_tables import Text
from service.storage.spill import open_spill_file
from service.usecases.audit.checkpoint_checks import SEALED, seal_findings, signature_findings
from service.usecases.bank.reconciliation import stale_findings
from service.usecases.context import Progress
from service.usecases.decisions.settling import left_due
from service.usecases.members.careers import career_findings
from service.usecases.second_process import second_process
from service.usecases.tables.cache import TableCache
from service.usecases.years.checking import year_findings

# Each check takes this many events in a row, which keeps both its code and the events in the processor's caches.
_RUN = 250
LARGE_LOG = 20_000  # from so many events on, a second process saves more time than it takes to start


def all_findings(log: Read, progress: Progress, *, may_start_process: bool = False) -> Iterator[AuditFinding]:
    is_sound = True
    for finding in _findings_in_log(log, progress, is_shared=may_start_process and log.size >= LARGE_LOG):
        is_sound &= finding.severity != "error"
        yield finding
    # Decisions are compared through the projections, which only a sound club can be trusted to have right.
    if is_sound:
        yield from _left_due(log)
        yield from stale_findings(log)
        yield from year_findings(log)
        yield from career_findings(log)


def _left_due(log: Read) -> Iterator[AuditFinding]:
    for night in log.every(Night):
        # A reader and a cache for each night keep the memory of a long history small.
        for _, due in left_due(Read(log.transaction, log.club), TableCache(), night.id):
            sentence = say("{what} A director or the treasurer can bring this up to date.", what=due.sentence)
            yield AuditFinding("left_due", due.position, "warning", sentence)


def _findings_in_log(log: Read, progress: Progress, *, is_shared: bool) -> Iterator[AuditFinding]:
    for guard in missing_guards(log.transaction):
        yield error("guards", None, "The trigger {guard}, which protects the log, is missing or altered.", guard=guard)
    with open_spill_file() as spill, second_process(RegularTables().not_passing, is_wanted=is_shared) as judge:
        checks = _Checks(log, FreshRows(spill))
        batches = judge.answers(log.batches(), _records) if judge else ((batch, None) for batch in log.batches())
        for batch, not_passing in batches:
            findings = checks.batch(batch, not_passing)
            yield from sorted(findings, key=lambda found: inf if found.position is None else found.position)
            progress(batch[-1].position + 1, log.size)
        yield from checks.end()


def _records(batch: list[Stored]) -> Sequence[bytes]:
    return [stored.record for stored in batch]


class _Checks:
    def __init__(self, log: Read, fresh: FreshRows) -> None:
        self._log, self._whole, self._fresh, self._books = log, LogChecks(log.club), fresh, BookChecks()
        self._rules, self._texts = RuleChecks(log.stream), TextChecks(lambda digest: log.get(Text, digest))
        self._regular = RegularTables()

    def batch(self, batch: list[Stored], not_passing: list[int] | None) -> list[AuditFinding]:
        """Check a batch. `not_passing` is what the quick check of the rules left, if a second process has made it."""
        unusual = None if not_passing is None else {batch[index].position for index in not_passing}
        found = [*self._whole.positions(batch), *self._whole.hashes(batch), *self._whole.versions(batch)]
        for run in in_batches(batch, _RUN):
            found += self._meaning(run, unusual)
        return [*found, *_projection_findings(self._fresh.journal_differences(self._log, batch[-1].position + 1))]

    def _meaning(self, run: Sequence[Stored], unusual: Container[int] | None) -> list[AuditFinding]:
        """Decode a run of events, and check what they say.

        An event on which one check raises is reported once, and kept from the checks after it.
        """
        found: list[AuditFinding] = []
        readable: dict[int, AnyEvent] = {}
        for stored in run:
            try:
                readable[stored.position] = event = decode(stored.record)
                found += self._whole.indexes(stored, event)
            except DAMAGE as failure:
                found.append(_undecodable(stored.position, failure))
        if unusual is None:
            unusual = {position for position, event in readable.items() if not self._regular.passes(event)}
        for check in (self._texts.event, zero_sum, self._books.event, self._fold):
            found += self._each(check, readable)
        return found + self._each(self._rules.outcomes, {at: event for at, event in readable.items() if at in unusual})

    def _each(
        self, check: Callable[[AnyEvent], Iterable[AuditFinding]], readable: dict[int, AnyEvent]
    ) -> list[AuditFinding]:
        found: list[AuditFinding] = []
        for position, event in list(readable.items()):
            self._fresh.position = position
            try:
                found += check(event)
            except DAMAGE:
                found.append(_unreadable(position))
                del readable[position]
        return found

    def _fold(self, event: AnyEvent) -> Iterable[AuditFinding]:
        fold(self._fresh, event)
        if event.type in SEALED:
            return seal_findings(self._log, event)
        return receipts(self._fresh, event, self._log.event) if RECEIPT_ISSUED.matches(event) else ()

    def end(self) -> Iterator[AuditFinding]:
        yield from self._whole.head(self._log.size, self._log.edge.packed)
        yield from _projection_findings(self._fresh.remaining_differences(self._log))
        yield from self._texts.end()
        yield from self._rules.end()
        yield from self._books.end()
        yield from signature_findings(self._log)


def _undecodable(position: int, failure: Exception) -> AuditFinding:
    if isinstance(failure, Unreadable) and failure.rule == NEWER_FORMAT:
        return AuditFinding("readable", position, "error", failure.sentence)
    return _unreadable(position)


def _unreadable(position: int) -> AuditFinding:
    return error("readable", position, "The event cannot be read, or does not follow from those before it.")


def _projection_findings(differences: Iterable[Difference]) -> Iterator[AuditFinding]:
    for rows, key, stored, folded, position in differences:
        place = {"table": rows.table.name, "key": key}
        if stored is None:
            yield error("projections", position, "{table} lacks the row for {key}.", **place)
        elif folded is None:
            yield error("projections", position, "{table} has a row for {key} that the log does not give.", **place)
        else:
            for column, found, due in zip(rows.fields, stored, folded, strict=True):
                if found != due:
                    yield error(
                        "projections",
                        position,
                        "{table} has {column} {found} for {key}, but the log gives {due}.",
                        column=column.name,
                        found=found,
                        due=due,
                        **place,
                    )
