"""Judging a whole SQLite file with all its clubs, and mending one whose pages or indexes are damaged."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from events.refusal import DAMAGE, Refusal, Unavailable
from service.storage import clubs, remaking, salvage
from service.storage.backup_files import BackupFolder
from service.storage.broken_text import reading_broken_text
from service.storage.database import Database
from service.storage.filling import fill_outdated
from service.storage.migrating import migrate
from service.storage.read import Read
from service.usecases.audit.checks import all_findings
from service.usecases.context import Progress, no_progress

Answer = TypeVar("Answer")


def file_fault(database: Database) -> str | None:
    """Return SQLite's words for the first fault in its file. PostgreSQL looks after its own files."""
    database.must_be_in_place()
    return salvage.first_fault(database.path) if database.path else None


def beside_file_check(
    database: Database,
    progress: Progress,
    work: Callable[[Progress, Callable[[], None]], Answer],
    if_damaged: Callable[[str], Answer],
) -> Answer:
    """Do some work while a thread checks the file. If there is a fault, drop the work and call `if_damaged` with it.

    `work` gets a progress to report to, and a function that waits for the verdict, to call before it writes anything.
    """
    database.must_be_in_place()
    with ThreadPoolExecutor(1) as thread:
        check = thread.submit(file_fault, database)  # SQLite lets go of Python's lock meanwhile

        def must_be_sound() -> None:
            if fault := check.result():
                raise salvage.DamagedFile(fault)

        def watching(done: int, total: int) -> None:
            if check.done() or done >= total:
                must_be_sound()
            progress(done, total)

        try:
            answer = work(watching, must_be_sound)
            must_be_sound()
        except Exception:
            # Reading a damaged file can fail in any way at all.
            if not (fault := check.result()):
                raise
        else:
            return answer
    return if_damaged(fault)


def first_failing_club(copy: Database, progress: Progress = no_progress) -> str | None:
    """Bring a throwaway copy up to this release, and name the first club whose audit finds an error."""
    _bring_up_to_date(copy, progress)
    with copy.reading() as transaction, reading_broken_text(transaction):
        for name, club_id in clubs.all_clubs(transaction).items():
            try:
                if any(finding.severity == "error" for finding in all_findings(Read(transaction, club_id), progress)):
                    return name
            except Unavailable:
                raise
            except DAMAGE:
                return name
    return None


@contextmanager
def remade_copy(damaged: Database, club_name: str, progress: Progress) -> Iterator[tuple[Database, str]]:
    """Make a throwaway database from the rows of a damaged one. Gives it with the club's id."""
    assert damaged.path
    with TemporaryDirectory(prefix="cardnight-remade-") as folder:
        remaking.remake(damaged.path, path := Path(folder, damaged.path.name))
        with closing(Database(path)) as copy:
            _bring_up_to_date(copy, progress)
            with copy.reading() as transaction:
                club_id = clubs.club_id(transaction, club_name)
            if club_id is None:
                raise _damaged_club(club_name)
            yield copy, club_id


def mend_file(damaged: Database, club_name: str, progress: Progress) -> int:
    """Replace a damaged file's contents with a remade copy, if every club in that passes its audit.

    Writers wait meanwhile, or their entries would be lost. Returns the size of the club's log.
    """
    with damaged.sole_writer(), remade_copy(damaged, club_name, progress) as (copy, club_id):
        if failing := first_failing_club(copy, progress):
            raise _damaged_club(failing)
        assert copy.path
        assert damaged.path
        kept = BackupFolder(damaged.path.parent).new_path("replaced", datetime.now(UTC)).with_suffix(".damaged")
        remaking.copy_over(copy.path, damaged.path, kept)
        with copy.reading() as transaction:
            return Read(transaction, club_id).size


def _bring_up_to_date(copy: Database, progress: Progress) -> None:
    migrate(copy)
    # A club that cannot be filled goes on to fail its audit.
    fill_outdated(copy, lambda _label: nullcontext(progress))


def _damaged_club(name: str) -> Refusal:
    return Refusal("damaged_log", "The record of the club {club} is damaged. Restore an earlier backup.", club=name)
