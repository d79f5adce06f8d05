"""The club's settings."""

from typing import NamedTuple

from events.club.events import CLUB_STREAM, SettingsChanged
from events.log.envelope import Event
from events.log.projection import Rows, projection


@projection("proj_club_settings")
class ClubSettings(NamedTuple):
    id: str = CLUB_STREAM
    time_zone: str | None = None  # an IANA name; None follows the server's clock
    currency: str | None = None  # an ISO 4217 code
    minor_digits: int = 2
    title: str | None = None  # the digest of the club's name for people


def change_club_settings(rows: Rows, event: Event[SettingsChanged]) -> None:
    before, data = rows.get(ClubSettings, CLUB_STREAM) or ClubSettings(), event.data
    rows.put(
        ClubSettings(
            time_zone=data.get("time_zone", before.time_zone),
            currency=data.get("currency", before.currency),
            minor_digits=data.get("minor_digits", before.minor_digits),
            title=event.texts.get("title", before.title),
        )
    )
