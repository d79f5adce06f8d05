"""Coming by each kind of token through the API."""

from types import SimpleNamespace

PASSWORD = "queen of spades"


def add_user(api, login, *roles, **more):
    return api.post("/accounts", {"login": login, "password": PASSWORD, "roles": roles, **more})["id"]


def knock(api, path, body, status, address):
    reply = api.client.post(api.prefix + path, json=body, environ_base={"REMOTE_ADDR": address})
    assert reply.status_code == status, reply.text
    return api.with_token(reply.json["token"]) if status == 201 else reply


def sign_in(api, login, password=PASSWORD, status=201, address="192.168.1.2"):
    """A client with the new token, or else the failed reply."""
    return knock(api, "/sessions", {"login": login, "password": password}, status, address)


def enter_table(api, pin, status=201, address="192.168.1.2"):
    return knock(api, "/table-sessions", {"pin": pin}, status, address)


def with_roles(api, *roles, **more):
    return api.with_token(api.post("/tokens", {"name": " and ".join(roles), "roles": roles, **more})["token"])


def as_scorer(api, table):
    return api.with_token(api.post(f"/tables/{table}/pass")["secret"])


def as_player(api, player):
    return api.with_token(api.post(f"/players/{player}/link")["token"])


def two_tables(api):
    night, players = api.night(), api.players("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    table, other = (api.table(night, "bridge", four, scoring="duplicate") for four in (players[:4], players[4:]))
    return SimpleNamespace(night=night, players=players, table=table, other=other)
