"""A club with floats that the first release left wrong by opposite amounts. It uses nothing but that release's routes.

That release ran this once, to make format-1-floats/archive.gz. It is never made again.
"""

import gzip
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from service.usecases.installation import Installation
from tests.support.api import Api


def play(api):
    """Each night starts with 50.00. A payment of 10.00 on the first night is reversed just before the last."""
    [ann] = api.players("Ann")
    first = _night(api, "2026-01-06")
    payment = api.post("/ledger/entries", {"night": first, "kind": "payment", "player": ann, "amount": 1000})
    _night(api, "2026-01-13")
    _night(api, "2026-01-20")
    api.post(f"/ledger/entries/{payment['position']}/reversal", {"reason": "Never paid"})
    _night(api, "2026-01-27")


def _night(api, date):
    night = api.night(date)
    api.post(f"/nights/{night}/float", {"cash": 5000})
    return night


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        club = Api.for_new_club(installation)
        play(club)
        (Path(sys.argv[1]) / "archive.gz").write_bytes(gzip.compress(club.get("/exports/archive")))
