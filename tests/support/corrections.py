"""A rubber with a wrong first hand, and callers with one role."""

from types import SimpleNamespace

from service.storage.append import Write
from service.usecases.access.authentication import issue_token
from tests.support import records


def result(contract, declarer, tricks, **fields):
    return {"type": "result", "contract": contract, "declarer": declarer, "tricks": tricks, **fields}


def played(table, written):
    return records.tricks(*written, players=table.players)


def bridge_table(api, **options):
    players = api.players("North", "East", "South", "West")
    night = api.night()
    table = api.table(night, "bridge", players, **options)
    if options.get("scoring") != "duplicate":
        api.act(table, records.seat(players))
    places = dict(zip(("north", "east", "south", "west"), players, strict=True))
    return SimpleNamespace(
        id=table, path=f"/tables/{table}", night=night, players=players, seat=records.seat(players), **places
    )


def misrecorded_rubber(api, **options):
    """The sheet shows 220 to 110, but the first hand was really four hearts, which `mend` puts right."""
    table = bridge_table(api, **options)
    hands = [("3H", table.north, 10), ("2S", table.east, 8), ("4S", table.south, 9), ("3NT", table.north, 9)]
    table.position = api.act(table.id, *(result(*hand) for hand in hands))["position"]
    table.mend = {"reason": "It was four hearts", "changes": [{"step": 1, "with": result("4H", table.north, 10)}]}
    return table


def sides(shown):
    return sum(hand["ns"] for hand in shown["hands"]), sum(hand["ew"] for hand in shown["hands"])


def signed_in(api, *roles, player=None, table=None):
    installation = api.installation
    club = installation.club_id(api.club)
    with installation.database.writing() as transaction:
        log = Write(transaction, club, "operator", installation.now())
        token = issue_token(log, roles, player, table)
        log.flush()
    return api.with_token(token)


def audit_errors(api):
    return [finding for finding in api.get("/audit")["findings"] if finding["severity"] == "error"]
