"""Finding a spare copy and restoring it: on a fresh installation's first-run page, or by the command."""

import errno
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypedDict, TypeVar

from events.refusal import Refusal
from events.wording import quoted
from service.storage.spare_files import PREFIX, SpareFolder, drives, heads_in, spare_folders_in
from service.usecases.access.first_run import first_run_secret, must_be_first_run, spent_link
from service.usecases.folders import typed_path, unusable
from service.usecases.installation import Installation
from service.usecases.proofs.restoring import restore_if_empty
from service.usecases.proofs.spare_copy import name_folder, usable_folder

Outcome = TypeVar("Outcome")

_DAMAGE_RULES = ("not_a_backup", "damaged_backup", "audit_failed", "database_failed")


class FoundCopy(TypedDict):
    path: str
    clubs: list[str]
    last_entry: str
    is_spare: bool  # and not a backup


class FirstRestore(NamedTuple):
    clubs: list[str]
    last_entry: str
    fell_back: bool  # the latest backup was damaged, and the previous one was used


def find_copies(installation: Installation, secret: str, typed: str | None) -> list[FoundCopy]:
    """List the spare copies in a folder, or else on every drive, the latest first. A backup's own path will do too."""
    must_be_first_run(installation, secret)
    found: list[FoundCopy | None] = []
    for place in [typed_path(typed)] if typed else drives():
        try:
            paths = [place] if place.is_file() else [spare.path for spare in spare_folders_in(place)]
            found += map(_described, paths)
        except OSError as error:
            if typed:
                raise unusable(error) from None
    return sorted(filter(None, found), key=lambda copy: copy["last_entry"], reverse=True)


def restore_first(installation: Installation, secret: str, typed: str, *, keep_copying: bool) -> FirstRestore:
    """Restore a spare copy or a backup in place of making the first club. Whoever has the set-up link may."""
    must_be_first_run(installation, secret)
    path = typed_path(typed)

    def restore(backup: Path) -> Path:
        form_secret = SpareFolder(backup.parent).form_secret()
        if not restore_if_empty(backup, installation, form_secret if re.fullmatch("[0-9a-f]{64}", form_secret) else ""):
            raise spent_link()
        return backup

    try:
        backup, fell_back = restore_latest(path, restore)
    except OSError as error:
        raise Refusal("restore_failed", "Nothing was restored: {cause}.", cause=error.strerror) from None
    first_run_secret(installation)  # deletes it, now that there is a club
    last_entry = max((head.recorded for head in heads_in(backup)), default=installation.now())
    if keep_copying and backup.parent.name.startswith(PREFIX):
        # The restore stands even if the stick cannot be written. The desk then says that there is no spare copy.
        with suppress(Refusal, OSError):
            name_folder(installation, usable_folder(installation, str(backup.parent.parent)), backup.parent.name)
    return FirstRestore(list(installation.club_ids()), last_entry, fell_back)


def restore_latest(path: Path, restore: Callable[[Path], Outcome]) -> tuple[Outcome, bool]:
    """Restore a backup, or the spare copy in a folder. Say too whether its latest backup had to be passed over."""
    latest, *previous = _only_spare(path).backups() if path.is_dir() else [path]
    try:
        return restore(latest), False
    except (Refusal, OSError) as failure:
        is_damaged = failure.rule in _DAMAGE_RULES if isinstance(failure, Refusal) else failure.errno == errno.EIO
        if not (previous and is_damaged):
            raise
    return restore(previous[0]), True


def _only_spare(folder: Path) -> SpareFolder:
    found = spare_folders_in(folder)
    if not found:
        raise Refusal("no_spare_copy", "There is no spare copy in {folder}.", folder=quoted(str(folder)))
    if len(found) > 1 and found[0].path != folder:
        names = [spare.path.name for spare in found]
        raise Refusal("several_copies", "This folder has several spare copies. Name one: {names}.", names=names)
    return found[0]


def _described(path: Path) -> FoundCopy | None:
    heads = heads_in(path) if path.is_file() else SpareFolder(path).heads()
    if not heads:
        return None
    names, last_entry = [head.name for head in heads], max(head.recorded for head in heads)
    return FoundCopy(path=str(path), clubs=names, last_entry=last_entry, is_spare=path.is_dir())
