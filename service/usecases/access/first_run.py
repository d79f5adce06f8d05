"""The first run: a link that makes the first club and its admin."""

import hmac
import os
import secrets

from events.refusal import NotFound
from events.texts import clean_name
from service.storage import clubs
from service.storage.credentials import User
from service.storage.read import Read
from service.usecases.access.authentication import TOKEN_PREFIX, digest_of
from service.usecases.access.passwords import hash_password
from service.usecases.access.signing_in import start_session
from service.usecases.access.users import enrol_user
from service.usecases.callers import STAFF
from service.usecases.club.founding import start_log
from service.usecases.club.settings import store_settings
from service.usecases.installation import Installation

FIRST_RUN_FILE = "first-run-secret"


def first_run_secret(installation: Installation) -> str | None:
    """Return the secret of the link that makes the first club, or None once there is one. It outlives a restart."""
    path = installation.folder / FIRST_RUN_FILE
    if installation.club_ids():
        path.unlink(missing_ok=True)
        return None
    if not path.is_file() or not path.read_bytes():
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w", encoding="ascii") as file:
            file.write(TOKEN_PREFIX + secrets.token_urlsafe(16))
    return path.read_text(encoding="ascii", errors="replace")


def must_be_first_run(installation: Installation, secret: str) -> None:
    expected = first_run_secret(installation)
    if expected is None or not hmac.compare_digest(digest_of(secret), digest_of(expected)):
        raise spent_link()


def set_up(
    installation: Installation,
    secret: str,
    club_name: str,
    login: str,
    password: str,
    *,
    title: str | None = None,
    time_zone: str | None = None,
    currency: str | None = None,
) -> str:
    """Make the first club, with any of its settings, and its admin, who has every role. Sign them in."""
    must_be_first_run(installation, secret)
    login, password_hash = clean_name(login, "login"), hash_password(password)
    with installation.database.writing() as transaction:
        if clubs.all_clubs(transaction):
            raise spent_link()
        log = start_log(installation, transaction, club_name)
        if (title, time_zone, currency) != (None, None, None):
            store_settings(log, title=title, time_zone=time_zone, currency=currency)
        token = start_session(log, enrol_user(log, login, password_hash, STAFF))
        log.flush()
    (installation.folder / FIRST_RUN_FILE).unlink(missing_ok=True)
    return token


def lacks_users(installation: Installation) -> str | None:
    """Return the name of the installation's only club if it has no users, as after `init` or an import."""
    with installation.database.reading() as transaction:
        found = clubs.all_clubs(transaction)
        if len(found) == 1 and not Read(transaction, *found.values()).page(User, None, 1):
            return next(iter(found))
    return None


def spent_link() -> NotFound:
    return NotFound("setup_over", "This set-up link is wrong, or has been used. Sign in instead.")
