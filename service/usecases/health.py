"""Whether this node can serve."""

from events.refusal import Unavailable
from service.storage import clubs
from service.storage.read import Read
from service.usecases.installation import Installation


def check_health(installation: Installation) -> None:
    """Raise unless the database answers. It makes two indexed lookups, so it is as quick at any size."""
    database = installation.database
    # An open SQLite file goes on taking writes after it is deleted, and they are lost.
    if database.path and not database.path.is_file():
        raise Unavailable("database_failed", "The database file is gone.")
    with database.reading() as transaction:
        clubs.club_id(transaction, "")
        Read(transaction, "").version("")
