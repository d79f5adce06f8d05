"""Checks that every name and note matches the digest in its event."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from events.audit.findings import AuditFinding, error
from events.log.envelope import AnyEvent, text_digest
from events.proofs.events import PERSON_ERASED
from events.texts import search_code
from events.wording import NOTHING


class KeptText(Protocol):
    @property
    def position(self) -> int: ...
    @property
    def salt(self) -> bytes: ...
    @property
    def text(self) -> str: ...
    @property
    def search_code(self) -> int | None: ...


class TextChecks:
    """Checks names and notes against their digests. Give `event` every event in order, then call `end`.

    A missing text is reported at the end, since a later event may erase it.
    """

    def __init__(self, find: Callable[[str], KeptText | None]) -> None:
        self._find = find
        self._missing: dict[str, AuditFinding] = {}

    def event(self, event: AnyEvent) -> Iterable[AuditFinding]:
        return () if event.texts is NOTHING and not PERSON_ERASED.matches(event) else self._texts_of(event)

    def _texts_of(self, event: AnyEvent) -> Iterator[AuditFinding]:
        for field, digest in event.texts.items():
            kept = self._find(digest)
            if kept is None:
                self._missing[digest] = error(
                    "texts", event.position, "The text `{field}` is missing, and no event erased it.", field=field
                )
            elif text_digest(kept.salt, kept.text) != digest or kept.position != event.position:
                yield error("texts", event.position, "The text `{field}` was altered.", field=field)
            elif kept.search_code != search_code(kept.text):
                yield error("projections", None, "The index by which equal names are found differs from the names.")
        if PERSON_ERASED.matches(event):
            for digest in event.data["digests"]:
                self._missing.pop(digest, None)
                if self._find(digest):
                    yield error("texts", event.position, "A text that was erased here is still stored.")

    def end(self) -> Iterator[AuditFinding]:
        yield from self._missing.values()
