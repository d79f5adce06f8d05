import asyncio
import sys
from contextlib import ExitStack

import pytest

from service.hosting import transfers
from service.hosting.gateway import Gateway
from tests.faults.sites import limit_files
from tests.hosting.wire import begin, chunk, reply_on


@pytest.fixture(scope="module")
def archive(hall):
    """A download of 4 MB, which is more than the server and the link hold between them."""
    [player] = hall.players("Talkative")
    for _ in range(100):
        hall.post("/ledger/entries", {"kind": "payment", "player": player, "amount": 1, "reason": "🂡" * 10_000})
    return f"{hall.prefix}/exports/archive"


def test_an_action_is_answered_while_60_uploads_are_stalled_and_20_downloads_unread(hall, server, archive):
    table = hall.table(hall.night(), "bridge", hall.players("Ann", "Bob", "Cy", "Di"), scoring="duplicate")
    actions, imports = f"{hall.prefix}/tables/{table}/actions", f"{hall.prefix}/imports"
    stalls = [
        (actions, {"Content-Length": 50}, b""),
        (actions, {"Transfer-Encoding": "chunked"}, chunk(b"{")),
        (imports, {"Content-Length": 5_000_000}, b"Name\nEd\n"),
    ]
    with ExitStack() as links:
        uploads = [
            links.enter_context(begin(server, "POST", path, hall.headers | framing, part))
            for path, framing, part in stalls * 20
        ]
        downloads = [reply_on(links.enter_context(begin(server, "GET", archive, hall.headers))) for _ in range(20)]

        passed_out = {"type": "result", "contract": "pass", "board": 1}
        assert server.request("POST", actions, passed_out, hall.headers)[0] == 201
        assert server.request("GET", f"{hall.prefix}/tables/{table}", None, hall.headers)[1]["version"] == 2

        # The slow ones were only slow, and are still served.
        uploads[0].sendall(b'{"type":"result","contract":"pass","board":2}'.ljust(50))
        assert reply_on(uploads[0]).status == 201
        assert len(downloads[0].read()) == int(downloads[0].headers["Content-Length"]) > 4_000_000
        for download in downloads:
            download.close()


@pytest.mark.parametrize(
    ("path", "is_stranger", "length", "status"),
    [("/imports", True, 5_000_000, 401), ("/imports", False, 40_000_000, 413), ("/players", False, 300_000, 413)],
)
def test_a_large_body_that_will_be_refused_is_not_waited_for(hall, server, path, is_stranger, length, status):
    headers = ({} if is_stranger else hall.headers) | {"Content-Length": length}

    with begin(server, "POST", hall.prefix + path, headers) as link:
        assert reply_on(link).status == status


def messages_to_a_silent_client(api, method, path, **headers):
    """Run the gateway for a client that sends no body, and reads nothing after the first block."""
    sent = []

    async def send(message):
        sent.append(message)
        if message.get("more_body"):
            await asyncio.Event().wait()

    scope = {
        "http_version": "1.1",
        "method": method,
        "scheme": "http",
        "raw_path": path.encode(),
        "query_string": b"",
        "headers": [
            (name.replace("_", "-").encode(), value.encode()) for name, value in (api.headers | headers).items()
        ],
        "server": ("127.0.0.1", 80),
        "client": ("127.0.0.1", 5000),
    }
    asyncio.run(asyncio.wait_for(Gateway(api.app, 1)(scope, asyncio.Event().wait, send), 60))
    return sent


def test_a_client_that_stays_silent_is_given_up(hall, archive, monkeypatch):
    monkeypatch.setattr(transfers, "LONGEST_SILENCE_SECONDS", 0.01)

    head, problem = messages_to_a_silent_client(hall, "POST", f"{hall.prefix}/players", content_length="20")
    assert (head["status"], b"nothing was stored" in problem["body"]) == (408, True)

    head, *blocks = messages_to_a_silent_client(hall, "GET", archive)
    assert (head["status"], [block["more_body"] for block in blocks]) == (200, [True])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_an_upload_that_finds_no_room_says_so(hall, server):
    limit_files(server, 1000)
    try:
        # The last byte is the one that no longer fits in memory.
        body = b" " * (transfers.SMALL_BODY + 1)
        status, problem = server.request("POST", f"{hall.prefix}/imports", body, hall.headers)
    finally:
        limit_files(server, None)

    assert (status, problem["rule"], "Make room" in problem["detail"]) == (503, "disk_failed", True)
