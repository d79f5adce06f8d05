"""Starting a club."""

import re
import secrets
from typing import TypedDict

from events.club.events import CLUB_STREAM, FOUNDED
from events.refusal import Refusal
from events.wording import quoted
from service.storage import clubs
from service.storage.append import Write
from service.storage.database import Transaction
from service.usecases.access.authentication import issue_token
from service.usecases.callers import OPERATOR, STAFF
from service.usecases.installation import Installation
from service.usecases.proofs.keys import new_key

# Addresses outside any club begin with /_/, so every such name is free.
_SHORT_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,62}")


class FoundedClub(TypedDict):
    club: str
    token: str


def found_club(installation: Installation, name: str) -> FoundedClub:
    """Make a club, and a token that has every staff role in it."""
    with installation.database.writing() as transaction:
        log = start_log(installation, transaction, name)
        token = issue_token(log, STAFF)
        log.flush()
    return {"club": name, "token": token}


def start_log(installation: Installation, transaction: Transaction, name: str) -> Write:
    """Register a new club and begin its log, with an event that announces the first signing key."""
    club_id = secrets.token_hex(12)
    register_club(transaction, club_id, name)
    log = Write(transaction, club_id, OPERATOR.actor, installation.now())
    log.append(CLUB_STREAM, FOUNDED, new_key(installation, club_id, "founded", log.edge))
    return log


def register_club(transaction: Transaction, club_id: str, name: str) -> None:
    if not _SHORT_NAME.fullmatch(name):
        raise Refusal(
            "bad_club_name",
            "{name} cannot be part of an address. Use up to 63 Latin letters, digits, - and _.",
            name=quoted(name),
        ).adding(field="club")
    if clubs.club_id(transaction, name):
        raise Refusal("club_exists", "There is already a club {name}.", name=quoted(name)).adding(field="club")
    clubs.add_club(transaction, club_id, name)
