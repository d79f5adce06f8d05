"""Whether this node can serve."""

from service.storage import clubs
from service.storage.read import Read
from service.usecases.installation import Installation


def check_health(installation: Installation) -> None:
    """Raise unless the database answers. It makes two indexed lookups, so it is as quick at any size."""
    database = installation.database
    database.must_be_in_place()
    with database.reading() as transaction:
        clubs.club_id(transaction, "")
        Read(transaction, "").version("")
