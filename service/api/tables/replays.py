"""Routes for looking at tables."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Paging, PagingQuery, Reply, about, counted, list_of
from service.api.tables.schemas import Replay, Table, TableDifference
from service.usecases.nights import polling
from service.usecases.paging import Page
from service.usecases.tables import replaying
from service.usecases.tables.replies import ReplayAsOf, TableDescription

blueprint = Blueprint("replays", "Tables as they stand, and as they stood.")


class Seat(Schema):
    seat = fields.String(metadata=about("Show no more than this player could see."))


class SeatQuery(TypedDict):
    seat: NotRequired[str]


class Moment(Seat):
    step = counted(metadata=about("How many actions to apply; all if left out."))
    as_of = counted(metadata=about("The last log position to take into account."))


class MomentQuery(SeatQuery):
    step: NotRequired[int]
    as_of: NotRequired[int]


class TableFilter(Paging):
    night = fields.String()


class TableFilterQuery(PagingQuery):
    night: NotRequired[str]


class TwoMoments(Seat):
    earlier = counted(required=True, data_key="from", metadata=about("A log position."))
    later = counted(data_key="to", metadata=about("Another; the latest if left out."))


class TwoMomentsQuery(SeatQuery):
    earlier: int
    later: NotRequired[int]


class NewsSince(Schema):
    since = counted(metadata=about("The `version` last seen."))


class NewsSinceQuery(TypedDict):
    since: NotRequired[int]


class TableSummary(Reply):
    id = fields.String(required=True)
    night = fields.String(required=True)
    game = fields.String(required=True)
    players = fields.List(fields.String(), required=True)
    status = fields.String(required=True, metadata={"enum": ["in_progress", "finished"]})


class News(Reply):
    version = fields.Integer(required=True)
    changed = fields.Boolean(required=True, metadata=about("Whether `version` differs from `since`."))
    disputes = fields.Integer(required=True, metadata=about("Rises with each call, dispute, account and appeal."))


@blueprint.get("/tables")
@blueprint.arguments(TableFilter, location="query")
@blueprint.response(HTTPStatus.OK, list_of(TableSummary))
def list_tables(query: TableFilterQuery) -> Page[replaying.TableSummary]:
    """List the tables, oldest first."""
    return replaying.list_tables(current_context(), **query)


@blueprint.get("/tables/<table_id>")
@blueprint.arguments(Seat, location="query")
@blueprint.response(HTTPStatus.OK, Table)
def show_table(query: SeatQuery, table_id: str) -> TableDescription:
    """Show a table as it stands."""
    return replaying.show_table(current_context(), table_id, **query)


@blueprint.get("/tables/<table_id>/replay")
@blueprint.arguments(Moment, location="query")
@blueprint.response(HTTPStatus.OK, Replay)
def replay(query: MomentQuery, table_id: str) -> ReplayAsOf:
    """Show a table at any step, as it stood at any log position."""
    return replaying.replay(current_context(), table_id, **query)


@blueprint.get("/tables/<table_id>/difference")
@blueprint.arguments(TwoMoments, location="query")
@blueprint.response(HTTPStatus.OK, TableDifference)
def compare_versions(query: TwoMomentsQuery, table_id: str) -> replaying.VersionsCompared:
    """Show what changed at a table between two log positions."""
    return replaying.compare_versions(current_context(), table_id, **query)


@blueprint.get("/tables/<table_id>/news")
@blueprint.arguments(NewsSince, location="query")
@blueprint.response(HTTPStatus.OK, News)
def poll_table(query: NewsSinceQuery, table_id: str) -> polling.Poll:
    """Ask whether anything has happened at a table. Cheap enough to ask every second."""
    return polling.poll_table(current_context(), table_id, **query)


@blueprint.get("/nights/<night_id>/news")
@blueprint.arguments(NewsSince, location="query")
@blueprint.response(HTTPStatus.OK, News)
def poll_night(query: NewsSinceQuery, night_id: str) -> polling.Poll:
    """Ask whether anything has happened at a night, its tables or their disputes."""
    return polling.poll_night(current_context(), night_id, **query)
