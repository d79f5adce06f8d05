"""The secret that signs the CSRF tokens of the pages' forms. It is in the folder of keys, which all nodes share."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from service.storage.private_files import replacing

SECRET_BYTES = 32


def form_secret(data_folder: Path) -> str:
    """Read the secret, and make it if it is missing.

    A server must start on a full disk too. A secret that cannot be stored lasts only as long as the process.
    """
    path, fresh = data_folder / "keys" / "forms.secret", secrets.token_hex(SECRET_BYTES)
    with suppress(OSError):
        if not _read(path):
            _store(path, fresh)
        return _read(path) or fresh
    return fresh


def _read(path: Path) -> str:
    return path.read_text(encoding="ascii", errors="replace") if path.exists() else ""


def _store(path: Path, secret: str) -> None:
    """Of several processes that start together the first one wins, since a link never replaces a file."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    own = path.with_suffix(f".{secrets.token_hex(8)}")
    with replacing(own) as partial:
        partial.write_text(secret, encoding="ascii")
    try:
        os.link(own, path)
    except OSError:
        if not _read(path):  # the file is empty, or the file system has no links
            own.replace(path)
    finally:
        own.unlink(missing_ok=True)
