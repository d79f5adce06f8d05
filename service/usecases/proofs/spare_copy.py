"""Naming the folder of the spare copy, and reporting the copy's state."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypedDict

from events.refusal import Forbidden, Refusal
from events.wording import quoted, say
from service.storage import clubs
from service.storage.append import Write
from service.storage.database import Transaction
from service.storage.read import Read
from service.storage.site_folder import LIST as SITE_LIST
from service.storage.spare_files import PREFIX, SpareFolder, drives, spare_folders_in
from service.storage.spare_state import SpareState, SpareStateFile
from service.usecases.callers import ADMIN, STAFF
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, Warned, heed
from service.usecases.folders import bad_folder, typed_path, unusable
from service.usecases.installation import Installation
from service.usecases.proofs.spare_copying import PROBLEMS, catch_up, holds_more

OFF, KEPT, BEHIND = "off", "kept", "behind"
STATES = (OFF, KEPT, BEHIND, *PROBLEMS)
MOST_SECONDS_BEHIND = 120


class SpareStatus(TypedDict):
    state: str
    cause: str | None  # of a failure, in the system's words
    copied: str | None
    age_seconds: int | None
    behind_seconds: int | None  # the age of the oldest event that the copy lacks; None if it lacks none
    same_disk: bool
    folder: str | None


class FolderChoices(TypedDict):
    drives: list[str]
    others: list[str]  # spare copies in the named folder that this installation does not keep up


@query(*STAFF)
def show_spare_copy(context: Context, log: Read) -> SpareStatus:
    """Say how the copy stands for this club. Only an admin who may change the folder learns its path."""
    status = _status(context.installation, [log])
    may_change = context.caller.has(ADMIN) and not _obstacle(context.installation, log.transaction)
    return status if may_change else status | {"folder": None}


@query(*STAFF)
def why_not_named(context: Context, log: Read, *, at_the_machine: bool = True) -> Refusal | None:
    """Return the refusal that an admin would get on naming a folder, or None."""
    if refusal := _obstacle(context.installation, log.transaction):
        return refusal
    if not at_the_machine:
        return Forbidden(
            "not_at_the_machine",
            "The folder can be chosen only on the computer that runs Cardnight. There, open the address that begins"
            " with 127.0.0.1, or run `cardnight spare-copy`.",
        )
    return None


def folder_choices(context: Context, *, at_the_machine: bool) -> FolderChoices:
    _must_be_allowed(context, at_the_machine)
    state, others = SpareStateFile(context.installation.folder).read(), []
    with suppress(OSError):
        others = spare_folders_in(Path(state.folder)) if state.folder else []
    return FolderChoices(
        drives=list(map(str, drives())), others=[str(spare.path) for spare in others if spare.path.name != state.name]
    )


def choose_folder(context: Context, typed: str, *, at_the_machine: bool) -> Warned:
    """Name the folder as a club's admin, and make the first copy.

    They must sit at the machine, or a stolen password would let anyone probe the server's folders and write to them.
    """
    _must_be_allowed(context, at_the_machine)
    folder = usable_folder(context.installation, typed)
    return _set_folder(context, folder, list(doubts_about(context.installation, folder)))


def stop_spare_copy(context: Context) -> Warned:
    """Stop copying, as a club's admin. What is on the stick stays there."""
    _must_be_allowed(context, at_the_machine=True)
    return _set_folder(context, None, [])


@command(ADMIN)
def _set_folder(context: Context, log: Write, folder: Path | None, doubts: Iterable[Doubt]) -> Warned:
    """Name the folder after the commit, so that no table waits for the stick. It is a command only for retries."""
    log.after_commit.append(lambda: name_folder(context.installation, folder))
    return heed(context, doubts)


def whole_status(installation: Installation) -> SpareStatus:
    """Say how the copy stands for all clubs together."""
    with installation.database.reading() as transaction:
        return _status(installation, [Read(transaction, club) for club in clubs.all_clubs(transaction).values()])


def usable_folder(installation: Installation, typed: str) -> Path:
    """Check that the spare copy can be kept in a folder, and return its real path."""
    if installation.database.path is None:
        raise _on_postgresql()
    folder = typed_path(typed)
    try:
        if not folder.is_dir():
            raise bad_folder("no_folder", say("There is no folder {folder}. Is the stick in?", folder=quoted(typed)))
        if (folder := folder.resolve()).is_relative_to(installation.folder.resolve()):
            raise bad_folder("inside_data", say("This is Cardnight's own data folder, or inside it. Choose another."))
        if folder == Path("/"):
            raise bad_folder("system_folder", say("This is the top of the computer's own disk. Choose a folder."))
        if any((path / SITE_LIST).exists() for path in (folder, *folder.parents)):
            raise bad_folder(
                "inside_site", say("This folder is part of a results site, which is public. Choose another.")
            )
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unusable(error) from None
    return folder


def doubts_about(installation: Installation, folder: Path) -> Iterator[Doubt]:
    if _is_on_same_disk(installation, folder):
        yield Doubt(
            "same_disk",
            say("This folder is on the same disk as Cardnight's data, so the two would be lost together."),
        )
    name = SpareStateFile(installation.folder).read().name
    if name and _holds_more(installation, folder / name):
        yield Doubt(
            "newer_copy",
            say(
                "The spare copy in this folder has entries that this computer lacks. It will be left as it is, and a"
                " new one will be started beside it."
            ),
        )


def name_folder(installation: Installation, folder: Path | None, name: str | None = None) -> None:
    """Keep the spare copy in a folder from now on, or with None stop. `name` takes over a copy that is there."""
    file = SpareStateFile(installation.folder)
    with file.held() as state:
        name = name or state.name
        if folder is None:
            file.write(SpareState(name))
            return
        if not name or _holds_more(installation, folder / name):
            name = PREFIX + secrets.token_hex(4)
        try:
            (folder / name).mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise unusable(error) from None
        file.write(SpareState(name, str(folder), _is_on_same_disk(installation, folder)))
    catch_up(installation)


def _status(installation: Installation, logs: Iterable[Read]) -> SpareStatus:
    """Say how the copy stands for these clubs. The stick is not touched, so one that hangs holds up no page."""
    state = SpareStateFile(installation.folder).read() if installation.database.path else SpareState()

    def age(moment: str) -> int:
        return max(0, int((installation.clock() - datetime.fromisoformat(moment)).total_seconds()))

    lacking = [log.event((state.sizes or {}).get(log.club, 0)) for log in logs if state.folder]
    behind = max((age(event.recorded) for event in lacking if event), default=None)
    is_behind = state.copied is None or (behind or 0) > MOST_SECONDS_BEHIND
    return SpareStatus(
        state=state.problem or (BEHIND if is_behind else KEPT) if state.folder else OFF,
        cause=state.cause,
        copied=state.copied,
        age_seconds=age(state.copied) if state.copied else None,
        behind_seconds=behind,
        same_disk=state.same_disk,
        folder=state.folder,
    )


def _must_be_allowed(context: Context, at_the_machine: bool) -> None:
    context.caller.must_have(ADMIN)
    if refusal := why_not_named(context, at_the_machine=at_the_machine):
        raise refusal


def _obstacle(installation: Installation, transaction: Transaction) -> Refusal | None:
    """Return the reason why no club's admin may name a folder in this installation, or None."""
    if installation.database.path is None:
        return _on_postgresql()
    if len(clubs.all_clubs(transaction)) > 1:
        return Refusal(
            "several_clubs",
            "The spare copy would hold other clubs too, so only whoever runs the server can set it, with"
            " `cardnight spare-copy`.",
        )
    return None


def _on_postgresql() -> Refusal:
    return Refusal(
        "on_postgresql",
        "This installation keeps its data in PostgreSQL, so Cardnight makes no spare copy. Whoever runs that database"
        " protects it with its own backups or a standby server.",
    )


def _is_on_same_disk(installation: Installation, folder: Path) -> bool:
    return folder.stat().st_dev == installation.folder.stat().st_dev


def _holds_more(installation: Installation, path: Path) -> bool:
    with installation.database.reading() as transaction:
        return holds_more(SpareFolder(path), transaction)
