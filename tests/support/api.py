"""A client of one club's API."""

from service.app import create_app
from service.usecases.club.founding import found_club


class Api:
    def __init__(self, installation, club, token, app=None):
        self.installation, self.club, self.token = installation, club, token
        self.app = app or create_app(installation)
        self.client = self.app.test_client()
        self.prefix = f"/api/v1/clubs/{club}"

    @classmethod
    def for_new_club(cls, installation, club="riverside", app=None):
        return cls(installation, club, found_club(installation, club)["token"], app)

    def with_token(self, token):
        return Api(self.installation, self.club, token, self.app)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def send(self, method, path, status, headers=None, **options):
        reply = self.client.open(self.prefix + path, method=method, headers=self.headers | (headers or {}), **options)
        assert reply.status_code == status, reply.text
        return reply.json if reply.is_json else reply.data

    def get(self, path, status=200, **query):
        return self.send("GET", path, status, query_string=query)

    def post(self, path, body=None, status=201, key=None, **query):
        headers = {"Idempotency-Key": key} if key else None
        return self.send("POST", path, status, headers, json={} if body is None else body, query_string=query)

    def items(self, path, **query):
        page = self.get(path, **query)
        return page["items"] + (self.items(path, **query | {"after": page["next"]}) if page["next"] else [])

    def players(self, *names):
        return [self.post("/players", {"name": name})["id"] for name in names]

    def night(self, date="2026-03-14", **body):
        return self.post("/nights", {"date": date, **body})["id"]

    def table(self, night, game, players, **options):
        return self.post("/tables", {"night": night, "game": game, "players": players, "options": options})["id"]

    def act(self, table, *actions):
        return [self.post(f"/tables/{table}/actions", action) for action in actions][-1]

    def balances(self, unit="chips", **query):
        """By player id, or by account for the club's own."""
        rows = self.items("/ledger/balances", **query)
        return {row["player"] or row["account"]: row["balance"] for row in rows if row["unit"] == unit}

    def size(self):
        return len(self.items("/events", limit=1000))
