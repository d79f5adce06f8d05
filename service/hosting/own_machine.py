"""Telling whether a request was made on the machine that serves it."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_address

from flask import request

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def is_at_the_machine() -> bool:
    """Tell whether the request came straight from loopback. One that a local proxy passed on does not count."""
    if not any(header in request.headers for header in _PROXY_HEADERS):
        with suppress(ValueError):
            address = ip_address(request.remote_addr or "")
            return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_loopback
    return False
