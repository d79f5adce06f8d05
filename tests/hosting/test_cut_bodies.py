"""A body that is cut short stores nothing, even where the part that came makes sense by itself."""

import json
import re
import socket
from io import BytesIO
from itertools import count
from urllib.parse import urlencode

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from service.api.routing import LARGEST_BODY
from tests.hosting.wire import begin, chunk, reply_on, signed_in
from tests.support.pages import Reader
from tests.support.processes import serving, under_gunicorn

CHUNKED = {"Transfer-Encoding": "chunked"}
NUMBERS = count()


@pytest.fixture(scope="module", params=[serving, under_gunicorn], ids=["serve", "gunicorn"])
def server(request, hall):
    with request.param(hall.installation.folder) as started:
        yield started


def new_player(api):
    """Each of these gives a path, headers, a body, and how much of the body arrives."""
    body = json.dumps({"name": f"Ann {next(NUMBERS)}"}).encode() + b"\n"
    return f"{api.prefix}/players", api.headers, body, len(body) - 1


def payment_form(api):
    csrf, headers = signed_in(api, "application/x-www-form-urlencoded")
    [player] = api.players(f"Bob {next(NUMBERS)}")
    body = urlencode({"csrf": csrf, "kind": "payment", "player": player, "amount": 1250}).encode()
    return f"/{api.club}/books/entries", headers, body, len(body) - 2


def roster(api, padding=b""):
    first = b"Name\nCy %d\n" % next(NUMBERS) + padding
    return f"{api.prefix}/imports", api.headers, first + b"Di %d\n" % next(NUMBERS), len(first)


def large_roster(api):
    return roster(api, (b" " * 999 + b"\n") * 300)


def upload_form(api):
    csrf, headers = signed_in(api, "multipart/form-data; boundary=edge")
    content = roster(api)[2]
    pages, sent = Reader(api), (BytesIO(content), "roster.csv")
    preview = pages.client.post(f"/{api.club}/club/import", data={"csrf": pages.csrf, "file": sent})
    digest = re.search('name="previewed" value="([^"]+)"', preview.text)[1]
    fields = {"csrf": csrf, "previewed": digest, "file": FileStorage(BytesIO(content), "roster.csv")}
    body = encode_multipart(fields, "edge")[1]
    return f"/{api.club}/club/import", headers, body, len(body) - 2


@pytest.mark.parametrize("make", [new_player, payment_form, roster, large_roster, upload_form])
@pytest.mark.parametrize("framing", ["length", "chunks"])
def test_a_cut_body_is_refused_and_the_whole_one_is_then_stored(hall, server, make, framing):
    path, headers, body, cut = make(hall)
    if framing == "length":
        headers, parts, whole = headers | {"Content-Length": len(body)}, [body[:cut]], body
    else:
        within_a_chunk = chunk(body)[: cut - len(body) - 2]
        headers, parts, whole = headers | CHUNKED, [chunk(body[:cut]), within_a_chunk], chunk(body) + chunk(b"")
    headers |= {"Idempotency-Key": str(next(NUMBERS))}
    size = hall.size()

    for part in parts:
        with begin(server, "POST", path, headers, part) as link:
            link.shutdown(socket.SHUT_WR)
            reply = reply_on(link)
            assert (reply.status, b"cut short" in reply.read()) == (400, True)
    assert hall.size() == size

    with begin(server, "POST", path, headers, whole) as link:
        assert reply_on(link).status in (201, 303)
    assert hall.size() > size


def test_a_form_in_chunks_is_not_cut_off_at_the_limit(hall, server):
    path, headers, body, _ = payment_form(hall)
    # The limit falls between 12 and 50.
    body = b"padding=".ljust(LARGEST_BODY + 1 - len(body), b"x") + b"&" + body
    size = hall.size()

    with begin(server, "POST", path, headers | CHUNKED, chunk(body) + chunk(b"")) as link:
        assert reply_on(link).status == 413
    assert hall.size() == size
