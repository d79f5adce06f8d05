"""The duplicate part of a night's published results."""

from marshmallow import fields

from service.api.duplicate.duplicate import DuplicateAwardedLine
from service.api.schemas import Reply, about


class PublishedPair(Reply):
    pair = fields.String(required=True)
    field = fields.String(required=True, allow_none=True)
    place = fields.Integer(required=True, allow_none=True, metadata=about("Null below the minimum share of boards."))
    score = fields.String(required=True, metadata=about("The percentage or the IMPs, to two decimals."))
    boards = fields.Integer(required=True)
    penalty = fields.String(required=True, allow_none=True, metadata=about("In matchpoints or IMPs."))
    players = fields.List(fields.String(), required=True)
    names = fields.List(fields.String(), required=True)


class PublishedBoardLine(DuplicateAwardedLine):
    shares = fields.List(
        fields.String(), required=True, allow_none=True, metadata=about("Each side's percentage of the top.")
    )


class PublishedBoard(Reply):
    board = fields.Integer(required=True)
    dealer = fields.String(required=True)
    vulnerable = fields.String(required=True)
    hands = fields.Dict(keys=fields.String(), values=fields.List(fields.String()), required=True, allow_none=True)
    results = fields.List(fields.Nested(PublishedBoardLine), required=True)


class PublishedDuplicate(Reply):
    method = fields.String(required=True)
    minimum_share = fields.Integer(required=True)
    pairs = fields.List(fields.Nested(PublishedPair), required=True)
    boards = fields.List(fields.Nested(PublishedBoard), required=True)
    held_back = fields.List(fields.Integer(), required=True, metadata=about("Boards that show once they are released."))
