"""Which host names a server answers to, and which it hands out.

A page on the web can point its own name at the laptop (DNS rebinding) and then read the replies. It cannot do that
with an IP address or with localhost, so those need no setting.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address

from flask import current_app, request

_PORT = re.compile(r":[0-9]*$")


def public_url() -> str:
    """Return the address at which phones reach this server, for QR codes and links. It has no slash at the end."""
    return current_app.config["PUBLIC_URL"] or request.host_url.rstrip("/")


@lru_cache(maxsize=256)
def is_trusted(host_header: str, trusted: tuple[str, ...]) -> bool:
    name = _PORT.sub("", host_header).lower().removesuffix(".")
    return _is_address(name) or _matches(name, (".localhost", *trusted))


def _is_address(name: str) -> bool:
    try:
        ip_address(name.removeprefix("[").removesuffix("]"))
    except ValueError:
        return False
    return True


def _matches(name: str, patterns: Iterable[str]) -> bool:
    """Tell whether a name is among the patterns. One with a leading dot also matches its subdomains."""
    return any(f".{name}".endswith(pattern) if pattern.startswith(".") else name == pattern for pattern in patterns)
