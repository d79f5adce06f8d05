"""Filling the projections that a release has added or changed, when a database is opened."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from events.refusal import DAMAGE, Unavailable
from service.storage.database import Database
from service.storage.projection_versions import outdated_clubs
from service.storage.rebuilding import rebuild

# Takes a label for one piece of long work, and gives a function to call with how much is done, out of how much.
ShowProgress = Callable[[str], AbstractContextManager[Callable[[int, int], object]]]


def fill_outdated(
    database: Database, show_progress: ShowProgress, then: Callable[[str], object] | None = None
) -> dict[str, Exception]:
    """Rebuild every club whose projections are outdated. Return the error, by name, of each whose log would not fold.

    Such a club is left as it was, so that it can be audited and the others can be used. A rebuild stores its rows and
    their versions in one transaction, so it may be interrupted, and two processes may run it at once.
    `then` is called with the id of each club that has been rebuilt.
    """
    failures: dict[str, Exception] = {}
    for name, club in outdated_clubs(database).items():
        try:
            with show_progress(f"Updating {name} for this release") as progress:
                rebuild(database, club, progress)
                if then:
                    then(club)
        except Unavailable:
            raise
        except DAMAGE as error:
            failures[name] = error
    return failures
