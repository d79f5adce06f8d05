"""What has been imported, so that a file adds nothing twice."""

from typing import NamedTuple

from events.log.projection import projection


@projection("proj_imports")
class Imported(NamedTuple):
    fingerprint: str
    table_id: str
