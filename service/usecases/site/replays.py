"""The replays that a club puts on its site. A table that was played for money never has one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from events.books.entries import prices_of
from events.books.projections import BANK, CASH
from events.log.projection import existing
from events.nights.nights import find_night
from events.refusal import Refusal
from events.site.events import REPLAY_SET, ReplaySet, replay_stream
from events.site.projections import ChosenReplay
from events.standings.projections import Publication
from events.standings.publishing import latest_standing
from events.tables.projections import TableRow
from events.tables.rounds import last_hand_step
from events.tables.table import Table
from events.wording import say
from service.storage.append import Write
from service.storage.ledger import entry_positions
from service.storage.read import Read
from service.usecases.callers import ANYONE, DIRECTOR, STAFF
from service.usecases.context import Context, command, query
from service.usecases.duplicate.embargo import is_embargoed
from service.usecases.replies import Appended
from service.usecases.roster.names import named
from service.usecases.tables.replies import DescribedStep, TableDescription, TableHeading
from service.usecases.tables.stepping import heading_of
from service.usecases.tables.viewing import view_table

FOR_MONEY, UNFINISHED, UNRELEASED, UNPUBLISHED = "for_money", "unfinished", "unreleased", "unpublished"
BARRING = (FOR_MONEY, UNFINISHED)  # the others only delay a replay
OBSTACLES = {
    FOR_MONEY: say("This table was played for money, or for chips that have a price, so its replay stays private."),
    UNFINISHED: say("Only a table that was played to its end, and that counts, can have a replay on the site."),
    UNRELEASED: say("The replay will appear once the director shows its boards."),
    UNPUBLISHED: say("The replay will show once the night's results are published."),
}


class ReplayChoice(TableHeading):
    names: list[str]
    published: bool  # whether the club has chosen it
    obstacle: str | None  # what keeps it off the site, chosen or not


class PublicReplay(NamedTuple):
    heading: TableHeading
    steps: list[DescribedStep]
    states: list[TableDescription]  # before the first step, and after each
    opens_at: int  # the step that shows the last hand played


@command(DIRECTOR)
def set_replay(context: Context, log: Write, table_id: str, published: bool) -> Appended:
    """Choose a table's replay for the site, or take it off."""
    table = context.installation.tables.load(log, table_id)
    if published == bool(log.get(ChosenReplay, table.id)):
        raise Refusal("no_change", "This has been done already.")
    if published and (obstacle := _obstacle(log, table)) in BARRING:
        raise Refusal(obstacle, "{cause}", cause=OBSTACLES[obstacle])
    return {"position": log.append(replay_stream(table.id), REPLAY_SET, ReplaySet(published=published)).position}


@query(*STAFF)
def list_choices(context: Context, log: Read, night_id: str) -> list[ReplayChoice]:
    """List a night's tables, with whether each one's replay is chosen and whether it can show."""
    return [
        ReplayChoice(
            **heading_of(log, row.id),
            names=[player["name"] for player in named(log, row.players)],
            published=bool(log.get(ChosenReplay, row.id)),
            obstacle=_obstacle(log, context.installation.tables.load(log, row.id)),
        )
        for row in log.find(TableRow, night=find_night(log, night_id).id)
    ]


@query(*STAFF)
def public_replay(context: Context, log: Read, table_id: str) -> PublicReplay | None:
    """Give a chosen replay as a member of the public may see it, or None if something keeps it off the site."""
    table, log.shows_initials = context.installation.tables.load(log, table_id), True
    if not log.get(ChosenReplay, table.id) or _obstacle(log, table):
        return None
    view = view_table(replace(context, caller=ANYONE), log, table)
    steps = [view.step(number) for number in range(view.last_step)]
    opens_at = last_hand_step(table.play, view.actions())
    return PublicReplay(heading_of(log, table.id), steps, list(view.describe_every_step()), opens_at)


@query(*STAFF)
def replay_headings(_context: Context, log: Read, tables: Iterable[str]) -> list[TableHeading]:
    return [heading_of(log, table) for table in tables]


def first_sale_of_chips(log: Read) -> int | None:
    """Find the position at which chips were first bought or cashed in. They can be kept, so any night counts."""
    return next(iter(entry_positions(log, -1, 1, account=BANK, unit=CASH)), None)


def _obstacle(log: Read, table: Table) -> str | None:
    return next(_obstacles(log, table, existing(log, TableRow, table.id)), None)


def _obstacles(log: Read, table: Table, row: TableRow) -> Iterator[str]:
    night, options = find_night(log, table.night), table.play.options
    for_chips = table.play.game.plays_for == "chips" or options.get("stake") or (row.ruled and row.ruled["chips"])
    is_priced = prices_of(night).price or first_sale_of_chips(log) is not None
    if options.get("money_stake") or (for_chips and row.chip_value and is_priced):
        yield FOR_MONEY
    if row.places is None or row.is_void or row.is_abandoned:
        yield UNFINISHED
    if is_embargoed(log, table):
        yield UNRELEASED
    if night.cancelled_at is not None or not latest_standing(log.find(Publication, night=night.id)):
        yield UNPUBLISHED
