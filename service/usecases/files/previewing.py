"""Previewing a large import on a copy of its club, so that the tables do not wait for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from service.storage.club_copy import copy_club
from service.storage.snapshots import give_up_durability
from service.usecases.context import Context
from service.usecases.installation import DATABASE_FILE, Installation

SMALL_FILE = 16 * 1024  # previewed in a moment, and so not worth a copy


@contextmanager
def importing_into(context: Context, content: bytes) -> Iterator[Context]:
    """Give the context in which to import a file: that of a throwaway copy, if this is a large file's preview."""
    if not context.dry_run or len(content) <= SMALL_FILE:
        yield context
        return
    with TemporaryDirectory(prefix="cardnight-preview-") as folder:
        copy_club(context.installation.database, context.club_id, Path(folder, DATABASE_FILE))
        with Installation(Path(folder), filling=None) as copy:
            give_up_durability(copy.database)
            copy.clock = context.installation.clock
            yield replace(context, installation=copy)
