"""A movement's rounds, as the director, a table and a pair are each given them."""

from marshmallow import fields

from events.duplicate.evening import BOARD_STATES
from service.api.schemas import (
    Reply,
    about,
    figure,
    many,
    maybe_figure,
    maybe_text,
    one_of,
)


class MovementLine(Reply):
    board = figure()
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    contract = maybe_text()
    declarer = maybe_text()
    tricks = maybe_figure()
    lead = maybe_text()
    score_ns = maybe_figure()
    percentages = fields.List(fields.Integer(), required=True, allow_none=True)
    typed = fields.String(required=True, metadata=about("As a director would key it."))


class MovementBoard(Reply):
    board = figure()
    state = one_of(*BOARD_STATES)
    line = fields.Nested(MovementLine, required=True, allow_none=True)
    rival = fields.Nested(MovementLine, required=True, allow_none=True)


class MovementSeat(Reply):
    pair = fields.String(required=True)
    round = figure()
    table = figure()
    direction = one_of("NS", "EW")


class MovementSitting(Reply):
    round = figure()
    table = figure()
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    off = fields.Boolean(required=True, metadata=about("A pair is away, or the round was dropped."))
    begun = fields.Boolean(required=True, metadata=about("One of its boards has been played."))
    boards = many(MovementBoard)
    moves = many(MovementSeat, "Where each pair next plays.")


class MovementPlayer(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True)


class MovementPair(Reply):
    pair = fields.String(required=True)
    players = many(MovementPlayer)
    away = fields.List(fields.Integer(), required=True)


class MovementRounds(Reply):
    night = fields.String(required=True)
    round = maybe_figure("The one in play.")
    last_round = figure()
    shows_scores = fields.Boolean(required=True)
    calling = fields.List(fields.Integer(), required=True, metadata=about("The tables that wait for the director."))
    pairs = many(MovementPair)
    sittings = many(MovementSitting)
