"""What every kind of export has in common."""

import datetime
from collections.abc import Callable
from typing import IO, NamedTuple

from service.usecases.context import Context, Progress


class Selection(NamedTuple):
    """Which part of the club to export; all of it by default."""

    night: str | None = None
    season: str | None = None
    player: str | None = None
    first: datetime.date | None = None
    last: datetime.date | None = None
    year: int | None = None  # the position of its closing


class Export(NamedTuple):
    write: Callable[[Context, IO[bytes], Selection, Progress], object]  # a `@query`, which checks the caller's roles
    media_type: str
    suffix: str
    selects: tuple[str, ...] = ()  # the fields of a selection that it understands
    labels_names: bool = False  # set it unless the file tells namesakes apart by ids or numbers of its own
