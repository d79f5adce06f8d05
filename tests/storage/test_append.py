import json
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from threading import Barrier

import pytest
import rfc8785

from events.books.events import BOOK_ENTRY
from service.storage.append import Write
from service.usecases.installation import Installation
from tests.support import shif
from tests.support.api import Api
from tests.support.processes import serving
from tests.support.tampering import stored_bytes

CLIENTS = 16


def test_an_event_is_canonical_salted_and_hashed_as_stored(api):
    shif.played(api)
    listed = api.items("/events", limit=7)
    records = [b64decode(event["record"]) for event in listed]
    envelopes = [json.loads(record) for record in records]
    assert [event["position"] for event in envelopes] == list(range(len(listed)))
    assert [rfc8785.dumps(event) for event in envelopes] == records
    assert [b64decode(event["leaf"]) for event in listed] == [sha256(b"\x00" + record).digest() for record in records]
    assert len({event["salt"] for event in envelopes}) == len(listed)


def test_names_and_tokens_stay_out_of_the_log(api):
    api.post("/players", {"name": "Philippa"}, key="first")
    stored = stored_bytes(api.installation, "events", "retries", "credentials", "proj_players")

    assert b"Philippa" in stored_bytes(api.installation, "texts")
    assert b"Philippa" not in stored
    assert api.token.encode() not in stored


def test_each_club_counts_its_own_positions(api):
    shif.played(api)
    other = Api.for_new_club(api.installation, "hilltop")
    other.players("Ann")
    assert [event["position"] for event in other.items("/events")] == [0, 1]


def test_a_failed_command_leaves_neither_events_nor_cached_state(api, monkeypatch):
    table = shif.seated(api)
    size, flush = api.size(), Write.flush

    def flush_and_fail(log):
        flush(log)
        if log.size > log.command:
            raise OSError

    with monkeypatch.context() as failing:
        failing.setattr(Write, "flush", flush_and_fail)
        api.post(f"/tables/{table.id}/actions", table.actions[0], status=500)
    assert (api.size(), api.balances()) == (size, {})
    assert api.act(table.id, table.actions[0])["version"] == 2


def test_cached_state_catches_up_with_another_writer(api, database_url):
    table = shif.seated(api)
    with Installation(api.installation.folder, database_url) as second:
        writers = [api, Api(second, api.club, api.token)]
        for turn, action in enumerate(table.actions):
            writers[turn % 2].act(table.id, action)
    assert api.get(f"/tables/{table.id}")["winners"] == [table.players[3]]


def test_an_unbalanced_transaction_stops_the_write(api):
    club = api.installation.club_id(api.club)
    with pytest.raises(AssertionError, match="sum to zero"), api.installation.database.writing() as transaction:
        Write(transaction, club, "operator", "").append(
            "books", BOOK_ENTRY, {"kind": "x", "night": None, "postings": [["bank", "chips", 1]]}
        )


def test_sixteen_clients_at_once_store_one_action(api, database_url):
    table = shif.seated(api)
    path, together = f"{api.prefix}/tables/{table.id}/actions", Barrier(CLIENTS)

    def send_all(query, action, keys):
        def send(key):
            together.wait()
            return server.request("POST", path + query, action, api.headers | {"Idempotency-Key": key})

        with ThreadPoolExecutor(CLIENTS) as pool:
            return list(pool.map(send, keys))

    size = api.size()
    shuffle = {"type": "shuffle", "by": table.players[0]}  # legal any number of times
    with serving(api.installation.folder, database_url) as server:
        retried = send_all("", shuffle, ["same"] * CLIENTS)
        raced = send_all("?expected_version=2", shuffle, map(str, range(CLIENTS)))
    assert retried == [(201, {"position": size, "version": 2, "step": 0})] * CLIENTS
    assert sorted(status for status, _ in raced) == [201] + [409] * (CLIENTS - 1)
    assert api.size() == size + 2
