"""Telling whether a request was made on the machine that serves it."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_address

from flask import request

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def is_at_the_machine() -> bool:
    """A proxy on the same machine connects from loopback too, so whatever came through one does not count."""
    if not any(header in request.headers for header in _PROXY_HEADERS):
        with suppress(ValueError):
            address = ip_address(request.remote_addr or "")
            return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_loopback
    return False
