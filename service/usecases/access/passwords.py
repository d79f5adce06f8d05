"""Passwords, hashed with scrypt. A hash states its own cost, so the cost can be raised later."""

import hashlib
import hmac
import secrets
import unicodedata

from events.refusal import Refusal

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200
COST = (2**15, 8, 3)  # N, r and p: one of the settings that OWASP recommends, in 32 MiB
_MOST_MEMORY = 2**28


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(
            "bad_password",
            "A password has {least} to {most} characters. A few unrelated words make a good one.",
            least=SHORTEST_PASSWORD,
            most=LONGEST_PASSWORD,
        ).adding(field="password")
    salt = secrets.token_bytes(16)
    return "$".join(["scrypt", *map(str, COST), salt.hex(), stretch(_as_bytes(password), salt).hex()])


def password_matches(password: str, stored: str | None) -> bool:
    """Check a password. It takes as long with no stored hash, so that timing does not tell which logins exist."""
    if stored is None:
        stretch(_as_bytes(password), b"")
        return False
    _, n, r, p, salt, expected = stored.split("$")
    found = stretch(_as_bytes(password), bytes.fromhex(salt), (int(n), int(r), int(p)))
    return hmac.compare_digest(found.hex(), expected)


def stretch(secret: bytes, salt: bytes, cost: tuple[int, int, int] | None = None) -> bytes:
    n, r, p = cost or COST
    return hashlib.scrypt(secret, salt=salt, n=n, r=r, p=p, maxmem=_MOST_MEMORY, dklen=32)


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they encode an accent.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
