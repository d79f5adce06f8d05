"""The route by which a program follows the log."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Reply, about, counted, figure, many, maybe_text
from service.usecases.history import feed
from service.usecases.paging import LARGEST_PAGE, PAGE_SIZE

blueprint = Blueprint("feed", "The log in words, with only what the caller may see.")


class FeedEvent(Reply):
    position = figure()
    type = fields.String(required=True, metadata=about("The schema `event.TYPE` gives its `data` and `texts`."))
    stream = fields.String(required=True, metadata=about("What it is about: the id of a player, a table and so on."))
    night = maybe_text()
    table = maybe_text()
    recorded = fields.DateTime(required=True)
    happened = fields.DateTime(required=True, allow_none=True, metadata=about("For an entry that was keyed in later."))
    actor = maybe_text("Who entered it. Null except for staff.")
    actor_name = maybe_text()
    data = fields.Dict(required=True, metadata=about("The fields that the caller may see."))
    texts = fields.Dict(
        fields.String(), fields.String(), required=True, metadata=about("Its names and notes, unless they are erased.")
    )
    text = fields.String(required=True, metadata=about("The event as an English sentence."))
    embargoed = fields.Boolean(required=True, metadata=about("It shows more once a duplicate board is released."))
    superseded = fields.Boolean(required=True, metadata=about("An action that has since been corrected or struck."))


class Feed(Reply):
    items = many(FeedEvent)
    next = maybe_text("Send it as `after` for the next page. Null at the end of the log.")
    reached = figure("The last position that was looked at. Send it as `after` later on, to get what is new.")


class FeedPaging(Schema):
    after = counted(-1, load_default=-1, metadata=about("A position. The events after it are listed."))
    limit = counted(1, LARGEST_PAGE, load_default=PAGE_SIZE)


class FeedPagingQuery(TypedDict):
    after: int
    limit: int


@blueprint.get("/feed")
@blueprint.arguments(FeedPaging, location="query")
@blueprint.response(HTTPStatus.OK, Feed)
def read_feed(query: FeedPagingQuery) -> feed.Feed:
    """List the events after a position, typed and in words, with only what the caller may see."""
    return feed.read_feed(current_context(), **query)
