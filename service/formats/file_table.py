"""One table as a file gives it, whatever the file's format."""

import datetime
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from events.games.verdict import UnopenedVerdict, Verdict, check_record
from events.wording import Json

if TYPE_CHECKING:
    from service.formats.bridge.game import BridgeGame, BridgeVerdict


class FileTable(NamedTuple):
    number: int  # among the file's tables, from 0
    line: int
    record: Json
    date: datetime.date | None = None
    blanks: frozenset[str] = frozenset()  # stand-in names for seats that the file leaves empty
    notes: str = ""  # what the file says that the record cannot hold
    is_played: bool = True
    bridge_verdict: "Callable[[], BridgeVerdict] | None" = None  # set along with `bridge`
    bridge: "BridgeGame | None" = None

    def verdict(self) -> Verdict | UnopenedVerdict:
        return self.bridge_verdict() if self.bridge_verdict else check_record(self.record)
