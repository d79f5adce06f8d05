"""Private keys. They live outside the database, so no backup or archive holds one."""

import secrets
from hashlib import sha256
from pathlib import Path

from events.log.signatures import SEED_BYTES, VerifierKey, verifier_of
from events.refusal import Unavailable
from service.storage.private_files import replacing


class KeyFiles:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "keys"

    def make(self, origin: str) -> VerifierKey:
        seed = secrets.token_bytes(SEED_BYTES)
        key = verifier_of(origin, seed)
        self._write(self._path(key, ".key"), seed.hex())
        return key

    def seed(self, key: VerifierKey) -> bytes | None:
        """Return a key's private half, or None if this folder lacks it or it is damaged."""
        try:
            seed = bytes.fromhex(self._read(self._path(key, ".key")))
            return seed if verifier_of(key.name, seed) == key else None
        except ValueError:
            return None

    def last_signed(self, key: VerifierKey) -> str:
        """Return the latest checkpoint that a key signed, if any. It exposes a database that was put back by hand."""
        return self._read(self._path(key, ".signed"))

    def note_signed(self, key: VerifierKey, note: str) -> None:
        self._write(self._path(key, ".signed"), note)

    def destroy(self, key: VerifierKey) -> None:
        for suffix in (".key", ".signed"):
            self._path(key, suffix).unlink(missing_ok=True)

    def adopt_form_secret(self, secret: str) -> None:
        """Sign the pages' forms with the secret of the installation that this one replaces."""
        self._write(self._folder / "forms.secret", secret)

    def _path(self, key: VerifierKey, suffix: str) -> Path:
        # An imported log chooses its own origins, so they never reach a file name.
        return self._folder / (sha256(key.text.encode()).hexdigest()[:32] + suffix)

    def _read(self, path: Path) -> str:
        try:
            return path.read_bytes().decode(errors="replace")
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise self._failed(error) from None

    def _write(self, path: Path, text: str) -> None:
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with replacing(path) as partial:
                partial.write_bytes(text.encode())
        except OSError as error:
            raise self._failed(error) from None

    def _failed(self, error: OSError) -> Unavailable:
        return Unavailable("keys_failed", "The folder of signing keys cannot be used: {cause}.", cause=error.strerror)
