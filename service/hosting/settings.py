"""A server's settings, which come from the environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from events.refusal import Unreadable
from events.wording import quoted

PUBLIC_URL, TRUSTED_HOSTS = "CARDNIGHT_PUBLIC_URL", "CARDNIGHT_TRUSTED_HOSTS"
PROXIES, LOG = "CARDNIGHT_PROXIES", "CARDNIGHT_LOG"
LOCK_WAIT = "CARDNIGHT_LOCK_WAIT"
STDERR = "-"

_NAME = r"[a-z0-9_.-]+"
_ORIGIN = re.compile(rf"https?://(?P<host>{_NAME}|\[[0-9a-f:.]+\])(:[0-9]{{1,5}})?")


@dataclass(frozen=True)
class Settings:
    public_url: str | None = None  # where phones reach the server, with no slash at the end
    trusted_hosts: tuple[str, ...] = ()
    proxies: int = 0
    log: str = STDERR
    lock_wait_seconds: int = 10

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        public_url = environment.get(PUBLIC_URL, "").strip().lower().rstrip("/")
        hosts = environment.get(TRUSTED_HOSTS, "").lower().replace(",", " ").split()
        proxies = environment.get(PROXIES, "").strip() or "0"
        lock_wait = environment.get(LOCK_WAIT, "").strip() or str(cls.lock_wait_seconds)
        origin = _ORIGIN.fullmatch(public_url)
        if public_url and not origin:
            raise _unusable(PUBLIC_URL, environment, "https://cards.example.org")
        if not all(re.fullmatch(_NAME, host) for host in hosts):
            raise _unusable(TRUSTED_HOSTS, environment, "cards.example.org,.example.net")
        if not re.fullmatch("[0-9]", proxies):
            raise _unusable(PROXIES, environment, "1")
        if not re.fullmatch("[1-9][0-9]{0,3}", lock_wait):
            raise _unusable(LOCK_WAIT, environment, "30")
        if origin:
            hosts.append(origin["host"])
        return cls(public_url or None, tuple(hosts), int(proxies), environment.get(LOG) or STDERR, int(lock_wait))


def _unusable(name: str, environment: Mapping[str, str], example: str) -> Unreadable:
    return Unreadable(
        "bad_setting",
        "{name} cannot be {value}. It should look like {example}",
        name=name,
        value=quoted(environment[name]),
        example=example,
    )
