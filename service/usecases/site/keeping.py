"""Choosing a folder in which a club's site is kept up to date, and reporting its state."""

from pathlib import Path
from tempfile import TemporaryFile
from typing import TypedDict

from events.refusal import Refusal
from service.storage.append import Write
from service.storage.read import Read
from service.storage.site_folder import SiteFolder
from service.storage.site_state import SiteChoice, SiteState
from service.usecases.callers import ADMIN, STAFF
from service.usecases.context import Context, command, query
from service.usecases.doubts import Warned
from service.usecases.folders import typed_path, unusable
from service.usecases.site.updating import is_behind
from service.usecases.site.writing import holds_private_folder, private_files

OFF, UPDATING, KEPT, FAILED = STATES = ("off", "updating", "kept", "failed")
LANGUAGES = ("en", "ru", "fr")


class SiteStatus(TypedDict):
    state: str
    cause: str | None  # of a failure
    updated: str | None
    folder: str | None  # only for an admin
    language: str | None


@query(*STAFF)
def show_site(context: Context, log: Read) -> SiteStatus:
    """Report the folder's state. It is not touched, so a disk that hangs holds up no page."""
    state = SiteState(context.installation.folder, context.club_id)
    choice, last = state.choice(), state.last_update()
    cause = last.problem if last else None
    return SiteStatus(
        state=OFF if not choice else FAILED if cause else UPDATING if is_behind(log, last) else KEPT,
        cause=cause,
        updated=last.updated if last else None,
        folder=choice.folder if choice and context.caller.has(ADMIN) else None,
        language=choice.language if choice else None,
    )


def choose_folder(context: Context, typed: str, language: str = "en", *, at_the_machine: bool) -> Warned:
    """Name the folder as a club's admin. It is made if its parent exists, and filled in the background.

    They must sit at the machine, or a stolen password would let anyone probe the server's folders and write to them.
    """
    context.caller.must_have(ADMIN)
    if not at_the_machine:
        raise Refusal("not_at_the_machine", "The site's folder can be chosen only on the computer that runs Cardnight.")
    if language not in LANGUAGES:
        raise Refusal("bad_language", "The language is one of: {codes}.", codes=LANGUAGES).adding(field="language")
    return _choose(context, SiteChoice(str(_usable_folder(context, typed)), language, context.installation.now()))


def stop_keeping(context: Context) -> Warned:
    """Stop updating the folder. What is in it stays there."""
    return _choose(context, None)


@command(ADMIN)
def _choose(context: Context, log: Write, choice: SiteChoice | None) -> Warned:
    log.after_commit.append(lambda: SiteState(context.installation.folder, context.club_id).choose(choice))
    return Warned()


def _usable_folder(context: Context, typed: str) -> Path:
    installation = context.installation
    try:
        folder = typed_path(typed).resolve()
        if folder.is_relative_to(installation.folder.resolve()) or holds_private_folder(installation, folder):
            raise private_files()
        folder.mkdir(exist_ok=True)
        TemporaryFile(dir=folder).close()
        SiteFolder(folder, context.club_id)  # it refuses a folder that holds someone else's site
    except OSError as error:
        raise unusable(error) from None
    return folder
