"""The club's settings."""

from typing import NamedTuple

from events.club.events import CLUB_STREAM, SettingsChanged
from events.log.envelope import Event
from events.log.projection import Rows, projection
from events.wording import Json


@projection("proj_club_settings")
class ClubSettings(NamedTuple):
    id: str = CLUB_STREAM
    time_zone: str | None = None  # an IANA name; None follows the server's clock
    currency: str | None = None  # an ISO 4217 code
    minor_digits: int = 2
    title: str | None = None  # the digest of the club's name for people


def change_club_settings(rows: Rows, event: Event[SettingsChanged]) -> None:
    changes: Json = {**event.data, **event.texts}
    rows.put((rows.get(ClubSettings, CLUB_STREAM) or ClubSettings())._replace(**changes))
