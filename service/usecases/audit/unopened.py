"""Audit and rebuild of a data folder that could not be opened, in case a damaged file is the cause.

Each function returns None if it is not.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from service.storage.database import Database
from service.usecases.audit.auditing import AuditReport, Rebuilt, audit_damaged_file
from service.usecases.audit.whole_file import file_fault, mend_file
from service.usecases.context import Progress
from service.usecases.installation import DATABASE_FILE, data_folder


def audit(folder: Path | None, club_name: str, progress: Progress) -> AuditReport | None:
    with _if_damaged(folder) as found:
        return audit_damaged_file(*found, club_name, progress) if found else None


def rebuild(folder: Path | None, club_name: str, progress: Progress) -> Rebuilt | None:
    with _if_damaged(folder) as found:
        return Rebuilt(events=mend_file(found[0], club_name, progress)) if found else None


@contextmanager
def _if_damaged(folder: Path | None) -> Iterator[tuple[Database, str] | None]:
    """Give the folder's database and its fault, if it has both."""
    path = data_folder(folder) / DATABASE_FILE
    if os.environ.get("CARDNIGHT_DATABASE_URL") or not path.is_file():
        yield None
        return
    with closing(Database(path)) as database:
        fault = file_fault(database)
        yield (database, fault) if fault else None
