"""Keeping the chosen folders up to date. It follows the log from outside, so no command waits or fails for it."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from events.club.events import SETTINGS_CHANGED
from events.competitions.events import COMPETITION_PUBLISHED
from events.duplicate.events import BOARD_PREPARED, BOARDS_RELEASED
from events.nights.events import NIGHT_CANCELLED, NIGHT_CHANGED, NIGHT_CLOSED, NIGHT_REOPENED, NIGHT_RESTORED
from events.proofs.events import KEY_ANNOUNCED, PERSON_ERASED
from events.refusal import Refusal, Unavailable
from events.roster.events import PLAYER_MERGED, PLAYER_RENAMED, PLAYER_UNMERGED, STATUS_CHANGED
from events.site.events import INITIALS_SET, REPLAY_SET
from events.site.projections import ChosenReplay
from events.standings.events import PUBLICATION_MADE, PUBLICATION_WITHDRAWN
from service.storage.read import Read
from service.storage.site_state import SiteChoice, SiteState, SiteUpdate, has_sites
from service.usecases.callers import STAFF
from service.usecases.context import Context, Progress, no_progress, operator_of, query
from service.usecases.installation import Installation
from service.usecases.site.replays import first_sale_of_chips
from service.usecases.site.writing import DrawSite, write_site

PAUSE_SECONDS, PAUSE_AFTER_FAILURE_SECONDS, LONGEST_STOP_SECONDS = 2, 30, 15
EVENTS_BETWEEN_NOTES, MOST_EVENTS_LOOKED_THROUGH = 100, 10_000
# Besides these, any event of a table whose replay is chosen calls for an update.
BEARS_ON_THE_SITE = frozenset(
    event_type.name
    for event_type in (
        *(PUBLICATION_MADE, PUBLICATION_WITHDRAWN, COMPETITION_PUBLISHED, INITIALS_SET, REPLAY_SET),
        *(PERSON_ERASED, PLAYER_RENAMED, PLAYER_MERGED, PLAYER_UNMERGED, STATUS_CHANGED),
        *(NIGHT_CHANGED, NIGHT_CLOSED, NIGHT_REOPENED, NIGHT_CANCELLED, NIGHT_RESTORED),
        *(BOARD_PREPARED, BOARDS_RELEASED, SETTINGS_CHANGED, KEY_ANNOUNCED),
    )
)

logger = logging.getLogger("cardnight")


def keep_sites(installation: Installation, draw: DrawSite) -> None:
    """Keep updating in a server's background, and once more when the installation is closed."""
    stopping = Event()

    def keep() -> None:
        while not stopping.wait(PAUSE_AFTER_FAILURE_SECONDS if update_sites(installation, draw) else PAUSE_SECONDS):
            pass
        update_sites(installation, draw)

    def stop() -> None:
        stopping.set()
        thread.join(LONGEST_STOP_SECONDS)  # an update that is cut short is finished by the next

    thread = Thread(target=keep, name="results site", daemon=True)
    installation.before_close.append(stop)
    thread.start()


def update_sites(installation: Installation, draw: DrawSite, progress: Progress = no_progress) -> list[str]:
    """Update each club's folder that is behind, and give the causes of any failures. It never raises."""
    try:
        return list(_update_each(installation, draw, progress)) if has_sites(installation.folder) else []
    except Exception as error:
        logger.error("The results site could not be updated: %s", _cause(error))
        return [_cause(error)]


def is_behind(log: Read, last: SiteUpdate | None) -> bool:
    """Tell whether anything that the site shows may have changed. A restored log has another root."""
    if last is None or not 0 < last.size <= log.size or log.root(last.size).hex() != last.root:
        return True
    if log.size - last.size > MOST_EVENTS_LOOKED_THROUGH or (first_sale_of_chips(log) or 0) >= last.size:
        return True
    return any(
        event.type in BEARS_ON_THE_SITE or log.get(ChosenReplay, event.stream.rpartition(":")[2])
        for event in log.stored(last.size, log.size)
    )


def _update_each(installation: Installation, draw: DrawSite, progress: Progress) -> Iterator[str]:
    for name, club_id in installation.club_ids().items():
        state = SiteState(installation.folder, club_id)
        if choice := state.choice():
            # Whoever holds the site is writing it now, and looks at the log again afterwards.
            with suppress(Unavailable), state.held(wait_seconds=0):
                if cause := _update(operator_of(installation, name), state, choice, draw, progress):
                    yield cause


def _update(context: Context, state: SiteState, choice: SiteChoice, draw: DrawSite, progress: Progress) -> str | None:
    last = state.last_update()
    size, root, is_due = _look(context, last)
    if last and not (is_due or last.problem):
        # Saving how far it has looked is a write to the disk, so it is not done for every card played.
        if size - last.size > EVENTS_BETWEEN_NOTES:
            state.note(last._replace(size=size, root=root))
        return None
    try:
        # A folder that has gone is not made again, since it may be on a disk that is not plugged in.
        Path(choice.folder).stat()
        write_site(context, Path(choice.folder), draw, choice.language, progress)
    except Exception as error:
        if not (last and last.problem == _cause(error)):
            logger.error("The results site could not be updated: %s", _cause(error))
            state.note(SiteUpdate(choice, 0, "", last.updated if last else None, _cause(error)))
        return _cause(error)
    state.note(SiteUpdate(choice, size, root, context.installation.now()))
    return None


@query(*STAFF)
def _look(_context: Context, log: Read, last: SiteUpdate | None) -> tuple[int, str, bool]:
    return log.size, log.edge.root.hex(), is_behind(log, last)


def _cause(error: Exception) -> str:
    """Word a failure. The message of any other kind of error could quote a card or a name."""
    if isinstance(error, OSError):
        return f"{error.strerror}."
    return str(error) if isinstance(error, Refusal) else f"{type(error).__name__}."
