"""Long work holds up no reader, and a writer that cannot get its lock is told so."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random
from urllib.parse import urlencode

import pytest

from events.refusal import Unavailable
from service.storage.append import Write
from service.usecases.context import operator_of, rehearsing
from service.usecases.files.importing import import_file
from service.usecases.files.previewing import SMALL_FILE
from service.usecases.installation import Installation
from service.usecases.roster.roster import add_player
from tests.faults.hall import write_records
from tests.hosting.wire import begin, reply_on, signed_in
from tests.support.api import Api
from tests.support.processes import serving

BUSY = "The record is busy with long work, such as an import. Try again in a moment."


@contextmanager
def locked(api):
    """Hold a club as a long command does."""
    club_id = api.installation.club_id(api.club)
    with api.installation.database.writing() as transaction:
        Write(transaction, club_id, "", "")
        yield


def crowd_of_writers(links, server, api):
    """More of them than the server has threads."""
    bodies = [b'{"name": "Guest %02d"}' % number for number in range(30)]
    headers = api.headers | {"Content-Length": len(bodies[0])}
    return [links.enter_context(begin(server, "POST", f"{api.prefix}/players", headers, body)) for body in bodies]


def test_writers_that_wait_too_long_get_a_503_and_store_nothing(hall, server):
    size = hall.size()
    with locked(hall), ExitStack() as links:
        replies = [reply_on(link) for link in crowd_of_writers(links, server, hall)]
        problems = [json.load(reply) for reply in replies]

    assert {(problem["status"], problem["rule"], problem["detail"]) for problem in problems} == {(503, "busy", BUSY)}
    assert hall.size() == size
    assert server.request("POST", f"{hall.prefix}/players", {"name": "Ann"}, hall.headers)[0] == 201


def test_a_form_that_waits_too_long_comes_back_with_what_was_typed(hall, server):
    csrf, headers = signed_in(hall, "application/x-www-form-urlencoded")
    [player] = hall.players("Bob")
    fields = {"form": "payment-cash", "kind": "payment", "player": player, "amount": "12.50"}
    body = urlencode({"csrf": csrf, "back": f"/{hall.club}/statements/{player}", **fields})

    with locked(hall):
        status, page = server.request("POST", f"/{hall.club}/books/entries", body, headers | {"Host": "localhost"})

    assert (status, BUSY in page.decode(), b'value="12.50"' in page) == (503, True, True)


def test_waiting_writers_hold_up_no_reader_and_on_postgresql_no_other_club(api, database_url):
    other = Api.for_new_club(api.installation, "hilltop", api.app)
    with serving(api.installation.folder, database_url, CARDNIGHT_LOCK_WAIT="600") as server, ExitStack() as links:
        with locked(api):
            writers = crowd_of_writers(links, server, api)
            for _ in range(3):
                assert server.request("GET", f"{api.prefix}/players", None, api.headers)[1]["items"] == []
            if database_url:
                assert server.request("POST", f"{other.prefix}/players", {"name": "Ann"}, other.headers)[0] == 201

        assert {reply_on(link).status for link in writers} == {201}


def test_a_thread_gives_up_on_a_lock_that_its_own_process_holds(api, club):
    api.installation.database.limit_waiting(0.05)

    with ThreadPoolExecutor() as pool, locked(api), pytest.raises(Unavailable, match=BUSY):
        pool.submit(add_player, club, "Ann").result(60)


def test_a_large_preview_needs_no_lock_and_foretells_the_import(api, database_url, tmp_path):
    write_records(path := tmp_path / "tables.jsonl", Random(1), 6)
    tables = path.read_bytes()
    results = b"Date,Game,Table,Player,Chips\n" + b"2026-02-01,picket,1,Ann,5\n2026-02-01,picket,1,Visitor 1,-5\n"
    Api.for_new_club(api.installation, "hilltop", api.app).players("Ann")
    with Installation(api.installation.folder, database_url) as installation:
        installation.database.limit_waiting(0.05)
        club = operator_of(installation, api.club)
        import_file(club, tables.splitlines()[0])

        for content, counts in ((tables, (5, 1)), (results + b"\n" * SMALL_FILE, (1, 0))):
            assert len(content) > SMALL_FILE
            with locked(api):
                preview = import_file(rehearsing(club), content)
            stored = import_file(club, content)

            assert (len(preview["tables"]), preview["skipped"]) == (len(stored["tables"]), stored["skipped"]) == counts
            assert preview["events"] == stored["events"]
    assert preview["players"] == ["Ann"]
