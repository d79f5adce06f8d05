"""A proxy on the loopback that behaves like a hall's Wi-Fi."""

import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

FAULTS = ("lost request", "lost reply", "late request", "late reply", "repeated", "repeated later")
LONGEST_DELAY_SECONDS = 0.4


class BadLink(ThreadingHTTPServer):
    """While `is_cut`, nothing gets through. With a `random`, a share of what scripts send meets one of the FAULTS."""

    def __init__(self, server_port, random=None, share=0.3):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.port = server_port, self.server_address[1]
        self.random, self.share, self.is_cut = random, share, False
        self.faults, self.held = Counter(), []

    def handle_error(self, request, client_address):
        """A browser that has gone away is no fault."""

    def draw_fault(self):
        if not self.random or self.random.random() >= self.share:
            return None, 0
        fault = self.random.choice(FAULTS)
        self.faults[fault] += 1
        return fault, self.random.uniform(0, LONGEST_DELAY_SECONDS)

    def forward(self, method, path, body, headers):
        connection = HTTPConnection("127.0.0.1", self.target, timeout=60)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.getheaders(), reply.read()
        finally:
            connection.close()

    def repeat_held(self):
        """Send again the requests that were kept for later, when the table has moved on."""
        with suppress(IndexError):
            while True:
                self.forward(*self.held.pop())


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        link, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = self.command, self.path, body, dict(self.headers)
        is_page_or_file = "/_/static/" in self.path or "text/html" in self.headers.get("Accept", "")
        fault, delay = (None, 0) if is_page_or_file else link.draw_fault()
        if link.is_cut or fault == "lost request":
            return
        time.sleep(delay if fault == "late request" else 0)
        status, headers, content = link.forward(*request)
        if fault == "repeated":
            status, headers, content = link.forward(*request)
        elif fault in ("repeated later", "lost reply") and body:
            link.held.append(request)
        time.sleep(delay if fault == "late reply" else 0)
        if link.is_cut or fault == "lost reply":
            return
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("connection", "transfer-encoding"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def bad_link(server_port, random=None):
    with BadLink(server_port, random) as link:
        Thread(target=link.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield link
        finally:
            link.shutdown()
