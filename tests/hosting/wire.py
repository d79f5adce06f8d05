"""Requests written straight to a socket, as by a phone on a bad link."""

import socket
from http.client import HTTPResponse

from tests.support.pages import Reader


def begin(server, method, path, headers, body=b""):
    """Send the head of a request and any part of its body, and return the socket."""
    link = socket.socket()
    # Loopback would otherwise buffer megabytes that a phone has not read.
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    link.settimeout(60)
    link.connect(("127.0.0.1", server.port))
    lines = "".join(f"{name}: {value}\r\n" for name, value in {"Host": "localhost", **headers}.items())
    link.sendall(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body)
    return link


def reply_on(link):
    """Wait for the head of the reply. Its body stays unread."""
    reply = HTTPResponse(link)
    reply.begin()
    return reply


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def signed_in(api, content_type):
    """A form's token, and the headers that go with it."""
    pages = Reader(api)
    csrf = pages.csrf
    cookies = f"staff={api.token}; csrf={pages.client.get_cookie('csrf').value}"
    return csrf, {"Cookie": cookies, "Content-Type": content_type}
