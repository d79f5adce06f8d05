"""Keeping the chosen folders up to date. The log is read after commands commit, so none waits or fails for this."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from events.club.events import SETTINGS_CHANGED
from events.competitions.events import COMPETITION_PUBLISHED
from events.duplicate.events import BOARD_PREPARED, BOARDS_RELEASED
from events.nights.events import NIGHT_CANCELLED, NIGHT_CHANGED, NIGHT_CLOSED, NIGHT_REOPENED, NIGHT_RESTORED
from events.proofs.events import KEY_ANNOUNCED, PERSON_ERASED
from events.refusal import Unavailable
from events.roster.events import PLAYER_MERGED, PLAYER_RENAMED, PLAYER_UNMERGED, STATUS_CHANGED
from events.site.events import INITIALS_SET, REPLAY_SET
from events.site.projections import ChosenReplay
from events.standings.events import PUBLICATION_MADE, PUBLICATION_WITHDRAWN
from service.storage.read import Read
from service.storage.site_state import SiteChoice, SiteState, SiteUpdate, has_sites
from service.usecases.background import repeat_until_closed, safe_cause
from service.usecases.callers import STAFF
from service.usecases.context import Context, Progress, no_progress, operator_of, query
from service.usecases.installation import Installation
from service.usecases.site.replays import first_sale_of_chips
from service.usecases.site.writing import DrawSite, write_site

PAUSE_SECONDS, PAUSE_AFTER_FAILURE_SECONDS = 2, 30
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
    logged: list[str] = []

    def update() -> float:
        causes = update_sites(installation, draw)
        for cause in set(causes).difference(logged):
            logger.error("The results site could not be updated: %s", cause)
        logged[:] = causes
        return PAUSE_AFTER_FAILURE_SECONDS if causes else PAUSE_SECONDS

    repeat_until_closed(installation, "results site", update)


def update_sites(installation: Installation, draw: DrawSite, progress: Progress = no_progress) -> list[str]:
    """Update each club's folder that is behind, and give the causes of any failures. It never raises."""
    try:
        return list(_update_each(installation, draw, progress)) if has_sites(installation.folder) else []
    except Exception as error:
        return [safe_cause(error)]


def is_behind(log: Read, last: SiteUpdate | None) -> bool:
    """Tell whether anything that the site shows may have changed since the last update, or by a restore."""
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
    """Write one club's site if it is behind or has failed before. Return the cause of a failure, or None."""
    last = state.last_update()
    size, root, is_due = _size_root_and_is_behind(context, last)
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
        cause = safe_cause(error)
        if not (last and last.problem == cause):
            state.note(SiteUpdate(choice, 0, "", last.updated if last else None, cause))
        return cause
    state.note(SiteUpdate(choice, size, root, context.installation.now()))
    return None


@query(*STAFF)
def _size_root_and_is_behind(_context: Context, log: Read, last: SiteUpdate | None) -> tuple[int, str, bool]:
    return log.size, log.edge.root.hex(), is_behind(log, last)
