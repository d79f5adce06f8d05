"""The sample club's best moments, which are noted while its season is played and kept beside its database."""

import json
from typing import TypedDict

from events.refusal import NotFound
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.demo.entrance import is_demo
from service.usecases.installation import Installation

TOUR_FILE = "tour.json"


class Tour(TypedDict, total=False):
    """Where each moment is: the id of its table, dispute, night or competition, or the position of its entry."""

    tonight: str
    replay: str
    correction: str
    dispute: str
    count: int
    cup: str
    duplicate: str
    year: int


def save_tour(installation: Installation, tour: Tour) -> None:
    (installation.folder / TOUR_FILE).write_text(json.dumps(tour), encoding="utf-8")


def is_toured(context: Context) -> bool:
    """Tell whether this is the sample club, with its tour. One that the first release made has none."""
    return is_demo(context.installation, context.club_name) and (context.installation.folder / TOUR_FILE).exists()


@query(*STAFF)
def show_tour(context: Context, _log: Read) -> Tour:
    if not is_toured(context):
        raise NotFound("no_demo", "This link works only in the sample club of `cardnight demo`.")
    tour: Tour = json.loads((context.installation.folder / TOUR_FILE).read_text(encoding="utf-8"))
    return tour
