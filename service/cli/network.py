"""This machine's addresses, found without sending anything, since a hall may have no internet."""

import errno
import os
import socket
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address

from events.refusal import Refusal

_VIRTUAL_INTERFACES = (
    "docker",
    "br-",
    "virbr",
    "veth",
    "tun",
    "utun",
    "wg",
    "vmnet",
    "vboxnet",
    "VirtualBox",
    "VMware",
)


def free_address(host: str, port: int) -> str:
    """Resolve a host, and refuse if the port is in use there, since Granian would share it without a word."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError):
        raise Refusal("cannot_listen", "{host} is not an address of this machine. Check --host.", host=host) from None
    try:
        socket.create_server(address, family=family).close()
    except OSError as error:
        raise _cannot_listen(host, port, error) from None
    return str(address[0])


def hall_addresses() -> list[str]:
    """List the addresses at which phones might reach this machine, the likeliest first."""
    return likeliest_first(_own_addresses())


def likeliest_first(addresses: Iterable[str]) -> list[str]:
    usable = [address for address in dict.fromkeys(map(IPv4Address, addresses)) if not address.is_loopback]
    # Small routers hand out 192.168.x.x; the other private ranges are as often a VPN's.
    usable.sort(key=lambda address: (address.is_link_local, not address.is_private, address.packed[0] != 192))
    return list(map(str, usable))


def _own_addresses() -> Iterator[str]:
    """Ask the interfaces, since the machine's own name often resolves to loopback or to nothing."""
    import ifaddr

    for adapter in ifaddr.get_adapters():
        if not adapter.nice_name.startswith(_VIRTUAL_INTERFACES):
            yield from (address.ip for address in adapter.ips if isinstance(address.ip, str))


def _cannot_listen(host: str, port: int, error: OSError) -> Refusal:
    if error.errno == errno.EADDRINUSE:
        return Refusal(
            "port_in_use",
            "Port {port} is in use. Is Cardnight already running? Stop it, or choose another --port.",
            port=port,
        )
    return Refusal(
        "cannot_listen",
        "Cannot listen on {host}, port {port}: {cause}. Check --host and --port.",
        host=host,
        port=port,
        cause=os.strerror(error.errno or 0),
    )
