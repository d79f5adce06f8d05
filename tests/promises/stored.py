"""The files that each release stored. `python -m tests.promises.stored NAME` makes a new release's, once."""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.offline import check_receipt
from tests.support.api import Api
from tests.support.every_event import LOGIN, PASSWORD, every_event

HERE = Path(__file__).parent
CLUB = "every-event"


class Stored:
    """One release's files. `then` has what its club answered at the time, and the ids with which to go on."""

    def __init__(self, name):
        self.folder = HERE / name
        self.then = json.loads((self.folder / "club.json").read_bytes())

    def unpacked(self, name, target):
        target.parent.mkdir(exist_ok=True)
        target.write_bytes(gzip.decompress((self.folder / f"{name}.gz").read_bytes()))
        return target


def routes_with_figures(api, made):
    nights = [night["id"] for night in api.items("/nights")]
    tables = [table["id"] for night in nights for table in api.items("/tables", night=night)]
    return [
        *("/players", "/nights", "/standings", "/ledger/balances", "/years", "/subscriptions", "/bank/statements"),
        "/ledger/report?from=2025-01-01&to=2026-12-31",
        f"/standings?season={made.season}",
        f"/published/{made.nights[0]}",
        f"/nights/{made.nights[1]}/duplicate",
        f"/nights/{made.nights[1]}/duplicate/movement",
        *(f"/standings?competition={one['id']}" for one in api.items("/competitions")),
        *(f"/tables/{table}/replay" for table in tables),
    ]


def without_words(reply):
    """Sentences may be reworded, and what could be recorded next may grow."""
    if isinstance(reply, dict):
        passing = ("words", "message", "explanation", "text", "next", "action_in_words")
        return {key: without_words(value) for key, value in reply.items() if key not in passing}
    return list(map(without_words, reply)) if isinstance(reply, list) else reply


def store(folder, work):
    folder.mkdir()
    with Installation(work) as installation:
        made = every_event(installation, CLUB)
        api = Api(installation, CLUB, made.token)
        corrected = api.items("/tables", night=made.nights[0])[0]["id"]
        receipt = api.post(f"/players/{made.players[1]}/receipts", {"table": corrected})["receipt"]
        (folder / "receipt.txt").write_bytes(receipt.encode())
        (folder / "checkpoint.txt").write_bytes(api.get("/checkpoint"))
        back_up(installation, work / "backup")
        files = {"archive": api.get("/exports/archive"), "backup": (work / "backup").read_bytes()}
        then = {
            "club": CLUB,
            "token": made.token,
            "login": {"login": LOGIN, "password": PASSWORD},
            "events": api.size(),
            "night": made.nights[1],
            "live": made.live,
            "corrected": corrected,
            "swap": made.players[:2],
            "receipt": check_receipt(receipt.encode())["statement"],
            "replies": {route: without_words(api.send("GET", route, 200)) for route in routes_with_figures(api, made)},
        }
    for name, content in (files | {"database": (work / DATABASE_FILE).read_bytes()}).items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
    (folder / "club.json").write_text(json.dumps(then, ensure_ascii=False, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        store(HERE / sys.argv[1], Path(scratch))
