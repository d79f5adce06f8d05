"""What the sample club has chosen for its results site."""

from collections.abc import Sequence

from service.usecases.context import Context
from service.usecases.paging import EVERYTHING
from service.usecases.roster.roster import list_players
from service.usecases.site.initials import set_initials
from service.usecases.site.replays import list_choices, set_replay
from service.usecases.tables.replaying import show_table

SHY_GUEST = "Olive Bennett"


def choose_for_site(director: Context, nights: Sequence[str]) -> None:
    """Show a guest by her initials, and publish each game's longest replay of some nights, if it was not for money."""
    players = list_players(director, limit=EVERYTHING)["items"]
    set_initials(director, next(one["id"] for one in players if one["name"] == SHY_GUEST), initials=True)
    allowed = [table for night in nights for table in list_choices(director, night) if not table["obstacle"]]
    allowed.sort(key=lambda table: show_table(director, table["id"])["step"])
    for table in {table["game"]: table for table in allowed}.values():
        set_replay(director, table["id"], published=True)
