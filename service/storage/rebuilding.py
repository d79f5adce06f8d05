"""Remaking a club's projections from its log alone, while its tables play on."""

import marshal
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice, pairwise
from tempfile import TemporaryFile
from typing import IO

from events.catalogue import decode, fold
from events.log.merkle import leaf_hash
from events.refusal import Refusal
from events.tables.quiet import is_quiet_action
from service.storage import statements
from service.storage.append import Write, write_rows
from service.storage.broken_text import reading_broken_text
from service.storage.careers import drop_careers
from service.storage.clubs import all_clubs
from service.storage.database import Database, Transaction
from service.storage.projection_versions import record_current_versions
from service.storage.read import BATCH, Read
from service.storage.refolding import Difference, FreshRows
from service.storage.schema import PROJECTIONS, Values
from service.storage.search_codes import code_repairs, repair_codes
from service.storage.spill import open_spill_file

_BY_NAME = {rows.name: rows for rows in PROJECTIONS.values()}


def rebuild(
    database: Database,
    club: str,
    progress: Callable[[int, int], object],
    before_writing: Callable[[], object] = lambda: None,
) -> int:
    """Remake a club's projections, and return the size of its log.

    It folds a snapshot with no lock held, then mends what differs and catches up in one transaction.
    So readers never see a half-built projection, and writers wait only for the rows that were wrong.
    """
    with open_spill_file() as spill, TemporaryFile() as journal_repairs, TemporaryFile() as other_repairs:
        fresh = FreshRows(spill)
        with database.reading() as transaction, reading_broken_text(transaction):
            snapshot, folded = Read(transaction, club), 0
            for start, stop in snapshot.spans():
                folded = _fold_all(fresh, snapshot.hashed_records(start, stop), folded)
                _set_aside(club, fresh.journal_differences(snapshot, folded), journal_repairs)
                progress(folded, snapshot.size)
            if folded != snapshot.size:
                raise _damaged(min(folded, snapshot.size))
            _set_aside(club, fresh.remaining_differences(snapshot), other_repairs)
            codes = code_repairs(snapshot)
        before_writing()
        with database.writing() as transaction:
            # No command touches an old journal row, so on PostgreSQL the bulk is mended before anyone has to wait.
            _repair(transaction, journal_repairs)
            log = Write(transaction, club, actor="", now="")
            _repair(transaction, other_repairs)
            repair_codes(transaction, codes)
            if database.path:
                _drop_rows_of_no_club(transaction)
            _fold_all(fresh, log.hashed_records(folded, log.size), folded)
            write_rows(transaction, club, fresh.written_since(folded))
            record_current_versions(transaction, club)
            drop_careers(transaction, club)  # they rest on the projections
            return log.size


def _fold_all(fresh: FreshRows, batch: Iterable[Values], due: int) -> int:
    for position, record, hashes in batch:
        if position != due or not hashes.startswith(leaf_hash(record)):
            raise _damaged(due)
        if not is_quiet_action(record):
            fresh.position = position
            fold(fresh, decode(record))
        due += 1
    return due


def _drop_rows_of_no_club(transaction: Transaction) -> None:
    """Delete the rows of a SQLite file whose club's id was damaged. Ranges spare a walk through every sound row."""
    ids = sorted(all_clubs(transaction).values())
    gaps = list(pairwise(["", *ids, b""]))  # SQLite sorts bytes after all text
    for name in _BY_NAME:
        transaction.cursor.executemany(f"DELETE FROM {name} WHERE club > ? AND club < ?", gaps)


def _damaged(position: int) -> Refusal:
    return Refusal(
        "damaged_log",
        "The log is damaged at position {position}, so nothing was rebuilt. Restore a backup.",
        position=position,
    )


def _set_aside(club: str, differences: Iterable[Difference], repairs: IO[bytes]) -> None:
    """Write the repairs for some differences to a temporary file, since there may be one for every row."""
    remaining = iter(differences)
    while batch := list(islice(remaining, BATCH)):
        deletes: defaultdict[str, list[Values]] = defaultdict(list)
        puts: defaultdict[str, list[Values]] = defaultdict(list)
        for rows, key, _, folded, _ in batch:
            (puts if folded else deletes)[rows.name].append((club, *(folded or key)))
        # As one string, which is read in one call and not in one for each value.
        marshal.dump(marshal.dumps((dict(deletes), dict(puts))), repairs)


def _repair(transaction: Transaction, repairs: IO[bytes]) -> None:
    repairs.seek(0)
    with suppress(EOFError):
        while True:
            deletes, puts = marshal.loads(marshal.load(repairs))
            for name, keys in deletes.items():
                transaction.run_many(statements.delete_by_key(_BY_NAME[name]), keys)
            for name, values in puts.items():
                transaction.run_many(statements.upsert(_BY_NAME[name], transaction.dialect.name), values)
