"""Clients that record through a real server, keep what it acknowledged, and resend what it did not."""

import datetime
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import count
from random import Random
from threading import Event
from typing import NamedTuple

from events.catalogue import decode
from events.games.registry import PACKAGES
from service.simulation import simulator
from service.usecases.callers import OPERATOR
from service.usecases.club.founding import found_club
from service.usecases.context import operator_of
from service.usecases.nights.nights import open_night
from service.usecases.roster.roster import add_player
from tests.faults.sites import wait_for
from tests.support.tampering import sql

CLUB = "riverside"
PREFIX = f"/api/v1/clubs/{CLUB}"


class Request(NamedTuple):
    path: str
    body: dict


def scorer(random, night, people, game):
    playing = simulator(game)
    while True:
        record = playing.simulate(random, people[: max(playing.PARTICIPANTS[0], 4)], 1)
        opening = {"night": night, "game": game, "players": record["players"], "options": record["options"]}
        table = yield Request("/tables", opening)
        for action in record["actions"]:
            yield Request(f"/tables/{table['id']}/actions", action)


def treasurer(random, night, people):
    """No rule stops a payment from being stored twice, so here all depends on the key."""
    for amount in count(1):
        yield Request(
            "/ledger/entries", {"night": night, "kind": "payment", "player": random.choice(people), "amount": amount}
        )


class Client:
    def __init__(self, name, token, script):
        self.name, self.token, self._script = name, token, script
        self.pending, self.acknowledged, self.failures = next(script), [], []

    def headers(self, number):
        return {"Authorization": f"Bearer {self.token}", "Idempotency-Key": f"{self.name} {number}"}

    def send(self, server):
        """The pending request, always under the same key."""
        return server.request(
            "POST", PREFIX + self.pending.path, self.pending.body, self.headers(len(self.acknowledged))
        )

    def step(self, server):
        status, reply = self.send(server)
        assert status in (201, 503), reply
        if status == 503:
            self.failures.append(reply)
        else:
            self.acknowledged.append((self.pending, reply))
            self.pending = self._script.send(reply)
        return status


class Hall:
    """A table of each game, and the treasurer."""

    def __init__(self, site, random, clock=None):
        self.site = site
        with site.opened() as installation:
            installation.clock = clock or installation.clock
            self.token = found_club(installation, CLUB)["token"]
            club = operator_of(installation, CLUB)
            self.people = [add_player(club, f"Member {number}")["id"] for number in range(8)]
            self.night = open_night(club, datetime.date(2026, 3, 14))["id"]
        scripts = [scorer(Random(random.random()), self.night, self.people, game) for game in PACKAGES]
        scripts.append(treasurer(Random(random.random()), self.night, self.people))
        self.clients = [Client(number, self.token, script) for number, script in enumerate(scripts)]

    @property
    def acknowledged(self):
        return [pair for client in self.clients for pair in client.acknowledged]

    @property
    def failures(self):
        return [failure for client in self.clients for failure in client.failures]

    def ask(self, server, path, body=None):
        method = "GET" if body is None else "POST"
        return server.request(method, PREFIX + path, body, {"Authorization": f"Bearer {self.token}"})

    @contextmanager
    def playing(self, server, *, until_killed=False):
        over = Event()

        def play(client):
            try:
                while not over.is_set():
                    if client.step(server) == 503:
                        over.wait(0.02)
            except (OSError, HTTPException):
                if not until_killed:
                    raise

        with ThreadPoolExecutor(len(self.clients)) as pool:
            self._plays = [pool.submit(play, client) for client in self.clients]
            try:
                yield
            finally:
                over.set()
                for one in self._plays:
                    one.result()

    def hold_on(self, condition):
        """Until the condition holds, or a client gives up."""
        wait_for(lambda: condition() or any(play.done() for play in self._plays), pause=0.02)

    def wait_for_more(self, number):
        goal = len(self.acknowledged) + number
        self.hold_on(lambda: len(self.acknowledged) >= goal)

    def settle(self, server):
        assert [client.step(server) for client in self.clients] == [201] * len(self.clients)

    def must_be_stored(self, *, settled=True):
        """Each acknowledged request is in the log once, where its reply said, and the audit passes.

        Until clients have settled, the log may also hold the request that each still waits on. Gives their number.
        """
        with self.site.opened() as installation:
            events = [decode(bytes(record)) for (record,) in sql(installation, "SELECT record FROM events")]
        stored = {place: _gist(request) for event in events for place, request in self._requests_in(event)}
        for request, reply in self.acknowledged:
            assert stored.pop(reply.get("id") or reply["position"], None) == _gist(request), reply
        allowed = Counter() if settled else Counter(_gist(client.pending) for client in self.clients)
        assert Counter(stored.values()) <= allowed
        self.site.must_pass_audit(CLUB)
        return len(stored)

    def _requests_in(self, event):
        data = event.data
        if event.type == "books.entry" and data["kind"] == "payment":
            yield event.position, Request("/ledger/entries", {"amount": max(line[-1] for line in data["postings"])})
        elif event.type == "table.opened" and data["night"] == self.night:
            yield event.stream, Request("/tables", {"game": data["game"]})
        elif event.type == "table.action" and event.actor != OPERATOR.actor:
            yield event.position, Request(f"/tables/{event.stream}/actions", data["action"])


def _gist(request):
    told_by = {"/tables": "game", "/ledger/entries": "amount"}.get(request.path)
    return request.path, json.dumps(request.body[told_by] if told_by else request.body, sort_keys=True)


def write_records(path, random, tables):
    """A file to import, and the number of its actions."""
    names = [f"Visitor {number}" for number in range(8)]
    games = [simulator(random.choice(sorted(PACKAGES))) for _ in range(tables)]
    records = [game.simulate(random, names[: max(game.PARTICIPANTS[0], 4)], 1) for game in games]
    path.write_text("".join(json.dumps(record | {"date": "2026-01-08"}) + "\n" for record in records), "utf-8")
    return sum(len(record["actions"]) for record in records)
