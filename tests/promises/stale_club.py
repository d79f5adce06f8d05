"""A club whose slips the first release mended only in part. It uses nothing but that release's routes.

That release ran this once, to make the files in format-1-stale/. They are never made again.
"""

import gzip
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from service.usecases.installation import Installation
from tests.support.api import Api
from tests.support.records import seat

END = {"type": "end"}
SETTINGS = {"entry_fee": 0, "buy_in_chips": 100, "buy_in_price": 1000}


def play(api):
    players = api.players("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    api.post("/seasons", {"name": "Spring", "starts": "2026-03-01", "ends": "2026-03-31"})
    cases = (_ruled_then_corrected, _abandoned, _unposted, _posted_as_points, _merged_guest, _counted, _floats)
    for day, case in enumerate(cases, start=10):
        case(api, api.night(f"2026-03-{day}", settings=SETTINGS), players)


def figures(api):
    """Every standing and balance, by name."""
    names = {player["id"]: player["name"] for player in api.items("/players")}
    scopes = {night["date"]: {"night": night["id"]} for night in api.items("/nights")}
    scopes |= {"season": {"season": api.items("/seasons")[0]["id"]}, "bridge": {"game": "bridge"}}
    found = {
        scope: {
            names[row["player"]]: [row["place"], row["chips"], row["points"], row.get("score")]
            for row in api.items("/standings", **query)
        }
        for scope, query in scopes.items()
    }
    for unit in ("chips", "cash"):
        found[unit] = {names.get(holder, holder): balance for holder, balance in api.balances(unit).items()}
    return {scope: rows for scope, rows in found.items() if rows}


def _hand(contract, declarer, tricks, **more):
    return {"type": "result", "contract": contract, "declarer": declarer, "tricks": tricks, **more}


def _ruled_then_corrected(api, night, players):
    north, east, south, west = four = players[:4]
    table = api.table(night, "bridge", four, stake={"chips": 1, "per_points": 10})
    hands = [_hand("4H", north, 10), _hand("6SX", north, 9), _hand("2S", west, 8), _hand("2C", south, 8)]
    api.act(table, seat(four), *hands, END)
    api.post(f"/tables/{table}/rulings", {"step": 2, "kind": "void", "reason": "Fourteen cards"})
    api.post(f"/tables/{table}/rulings", {"step": 1, "kind": "fine", "player": north, "amount": 3, "reason": "Slow"})
    api.post(f"/tables/{table}/corrections", {"reason": "Seats", "changes": [{"swap": [north, east]}]})
    api.post(f"/nights/{night}/prizes", {"amounts": [1000]})
    api.post(f"/nights/{night}/close")


def _abandoned(api, night, players):
    api.act(api.table(night, "shif-shof-shum", players[:5]), END)


def _unposted(api, night, players):
    for four, tricks in ((players[:4], (10, 7)), (players[4:], (11, 8))):
        table = api.table(night, "bridge", four, scoring="duplicate")
        api.act(table, _hand("4S", four[0], tricks[0], board=1), _hand("1NT", four[0], tricks[1], board=2), END)


def _posted_as_points(api, night, players):
    _unposted(api, night, players)
    api.post(f"/nights/{night}/duplicate/postings")


def _merged_guest(api, night, players):
    ann, bob, cy = players[:3]
    guest = api.post(f"/nights/{night}/check-ins", {"name": "Anne"})["player"]
    api.act(api.table(night, "picket", [guest, bob, cy]), {"type": "result", "chips": {guest: 9, bob: -9}}, END)
    api.post(f"/players/{guest}/merge", {"into": ann})


def _counted(api, night, players):
    gus = players[6]
    api.post("/ledger/buy-ins", {"night": night, "player": gus})
    count = api.post(f"/nights/{night}/counts", {"stacks": {gus: 200}})
    api.post("/ledger/buy-ins", {"night": night, "player": gus})
    api.post(f"/counts/{count['position']}/settlement")


def _floats(api, night, _players):
    api.post(f"/nights/{night}/float", {"cash": 16_000})
    api.post(f"/nights/{api.night('2026-03-02', settings=SETTINGS)}/float", {"cash": 1000})


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        club, target = Api.for_new_club(installation), Path(sys.argv[1])
        play(club)
        (target / "figures.json").write_text(json.dumps(figures(club)))
        (target / "archive.gz").write_bytes(gzip.compress(club.get("/exports/archive")))
