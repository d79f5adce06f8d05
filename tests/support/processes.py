"""The real command, and a real server."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from tests.support.needs import ROOT

COMMAND = [sys.executable, "-m", "service"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(folder=None, database_url=None):
    settings = {"CARDNIGHT_DATA": folder, "CARDNIGHT_DATABASE_URL": database_url, "PYTHONPATH": ROOT}
    return os.environ | {name: str(value) for name, value in settings.items() if value}


def cardnight(*arguments, status=0, env=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", env=env or environment(), cwd=ROOT
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def cardnight_json(*arguments, **options):
    return json.loads(cardnight(*arguments, "--json", **options).stdout)


class Server:
    def __init__(self, process, port):
        self.process, self.port = process, port
        self.url = f"http://127.0.0.1:{port}"

    def request(self, method, path, body=None, headers=None):
        """The status and the parsed body."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            sent = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, path, sent, {"Content-Type": "application/json", **(headers or {})})
            reply = connection.getresponse()
            content = reply.read()
            return reply.status, json.loads(content) if "json" in reply.headers.get("Content-Type", "") else content
        finally:
            connection.close()


def serving(folder=None, database_url=None, arguments=("serve",), stdout=subprocess.DEVNULL, program=COMMAND, **more):
    """A server for the length of a `with` block. `more` are further variables of its environment."""
    port = free_port()
    command = [*program, *arguments, "--port", str(port)]
    return running_server(command, port, env=environment(folder, database_url) | more, stdout=stdout)


def under_gunicorn(folder, database_url=None, stderr=subprocess.DEVNULL, **more):
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "--threads", "2", "--bind", f"127.0.0.1:{port}", "wsgi:app"]
    # Gunicorn puts a socket in the home folder.
    env = environment(folder, database_url) | {"HOME": str(folder.parent)} | more
    return running_server(command, port, env=env, stderr=stderr)


@contextmanager
def running_server(command, port, **how):
    with subprocess.Popen(command, cwd=ROOT, **how) as process:
        try:
            server = Server(process, port)
            wait_until_up(server)
            yield server
        finally:
            process.terminate()


def wait_until_up(server, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and server.process.poll() is None:
        try:
            return server.request("GET", "/healthz")
        except OSError:
            time.sleep(0.05)
    raise AssertionError("The server did not start.")
