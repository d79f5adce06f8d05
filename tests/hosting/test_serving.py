import io
import json
import re
import socket
import time

import pytest
import segno

from service.cli.network import hall_addresses, likeliest_first
from service.usecases.access.first_run import set_up
from service.usecases.installation import Installation
from tests.support.access import PASSWORD
from tests.support.needs import missing
from tests.support.processes import cardnight, serving, under_gunicorn


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def test_the_printed_link_sets_up_the_club_and_the_log_holds_no_secret(tmp_path):
    folder, printed = tmp_path / "data", tmp_path / "printed"
    with printed.open("w") as stdout, serving(folder, stdout=stdout) as server:
        secret = re.search(rf"{server.url}/_/setup/(\S+)", printed.read_text("utf-8"))[1]
        server.request("GET", f"/_/setup/{secret}")
        with Installation(folder) as installation:
            token = set_up(installation, secret, "riverside", "ann", PASSWORD)
        _, me = server.request("GET", "/api/v1/clubs/riverside/me", headers={"Authorization": f"Bearer {token}"})

    log = (folder / "server.log").read_text("utf-8")
    assert json.loads(log.splitlines()[-1])["actor"] == me["actor"]
    assert secret not in log
    assert token not in log


def test_serving_the_hall_shows_its_address_as_a_qr_code(tmp_path):
    address, *_ = hall_addresses() or missing("a network")
    printed, code = tmp_path / "printed", io.StringIO()
    with printed.open("w") as stdout, serving(tmp_path / "data", None, ("serve", "--lan"), stdout) as server:
        url = f"http://{address}:{server.port}/"

    segno.make_qr(url).terminal(code, compact=True)
    assert f"{url}\n\n{code.getvalue()}" in printed.read_text("utf-8")


def test_the_address_is_found_with_no_name_that_resolves_and_no_socket(monkeypatch):
    found = hall_addresses() or missing("a network")
    for name in ("gethostname", "gethostbyname", "gethostbyname_ex", "getaddrinfo", "socket"):
        monkeypatch.setattr(socket, name, None)

    assert hall_addresses() == found
    monkeypatch.undo()
    socket.create_server((found[0], 0)).close()  # only an address of this machine can be bound


def test_the_address_from_a_small_router_comes_first():
    found = ["127.0.0.1", "169.254.3.4", "10.8.0.2", "192.168.1.5", "10.8.0.2"]

    assert likeliest_first(found) == ["192.168.1.5", "10.8.0.2", "169.254.3.4"]


def test_a_busy_port_gets_one_plain_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (complaint,) = cardnight("serve", "--port", port, status=1).stderr.splitlines()

    assert f"Port {port} is in use" in complaint


def test_a_killed_server_leaves_nothing_holding_its_port(tmp_path):
    with serving(tmp_path / "data") as server:
        server.process.kill()
    deadline = time.monotonic() + 60
    while not is_free(server.port) and time.monotonic() < deadline:
        time.sleep(0.05)

    assert is_free(server.port)


def test_wsgi_py_serves_under_gunicorn_and_logs_to_stderr(api, database_url, tmp_path):
    pytest.importorskip("gunicorn")
    log, settings = tmp_path / "stderr", {"CARDNIGHT_PUBLIC_URL": "https://cards.example"}
    with log.open("w") as stderr, under_gunicorn(api.installation.folder, database_url, stderr, **settings) as server:
        statuses = [
            server.request("POST", f"{api.prefix}/players", {"name": "Ann"}, api.headers | {"Host": host})[0]
            for host in ("cards.example", "other.example")
        ]

    lines = [json.loads(line) for line in log.read_text("utf-8").splitlines() if line.startswith("{")]
    assert statuses == [line["status"] for line in lines[-2:]] == [201, 400]
    assert [player["name"] for player in api.items("/players")] == ["Ann"]
