"""The link that signs a demo's visitor in."""

from events.refusal import NotFound
from service.usecases.access.signing_in import sign_in
from service.usecases.installation import Installation

CLUB, VISITOR = "demo", "admin"
MARKER = "demo.txt"  # in the data folder; no other installation takes a password in an address


def mark_as_demo(installation: Installation) -> None:
    (installation.folder / MARKER).write_text("This folder holds a sample club.\n", encoding="utf-8")


def is_demo(installation: Installation, club_name: str) -> bool:
    return club_name == CLUB and (installation.folder / MARKER).is_file()


def enter_demo(installation: Installation, club_name: str, password: str, address: str) -> str:
    """Sign the visitor in, and return the token of their session."""
    if not is_demo(installation, club_name):
        raise NotFound("no_demo", "This link works only in the sample club of `cardnight demo`.")
    return sign_in(installation, CLUB, VISITOR, password, address)
