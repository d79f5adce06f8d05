"""The draw, the seats, and people who come and go."""

from collections.abc import Iterator

from events.games.bridge.calls import SEATS
from events.games.bridge.state import Bridge, Rubber
from events.games.dealing import must_be_due_to_deal
from events.games.game import QUIET, Action, Finding, Outcome
from events.games.hands import must_be_distinct
from events.refusal import Refusal
from events.wording import say

TABLE_SIZES = range(4, 7)
INNER_CARDS = range(5, 49)  # of the spread, four in from either end


def check_draw(game: Bridge, draw: Action) -> None:
    game.must_be_between_rubbers()
    lineup = game.lineup
    if draw["by"] not in lineup.yet_to_draw:
        raise Refusal("no_draw_due", "{by} has drawn already, or is not due to play.", by=draw["by"])
    must_be_distinct(draw["cards"])
    if lineup.draw and (taken := lineup.draw.taken.intersection(draw["cards"])):
        raise Refusal("card_gone", "{card} has already been drawn.", card=min(taken))


def irregular_draw(_game: Bridge, draw: Action) -> Iterator[Finding]:
    yield from _voiding(draw)
    if draw.get("shown"):
        yield Finding("shown_early", draw["by"], say("{by} showed the card before all had drawn.", by=draw["by"]))


def _voiding(draw: Action) -> Iterator[Finding]:
    by = draw["by"]
    if len(draw["cards"]) > 1:
        yield Finding("drew_several", by, say("{by} drew more than one card, and draws again.", by=by))
    if draw.get("position", INNER_CARDS[0]) not in INNER_CARDS:
        yield Finding("end_card", by, say("{by} drew from an end of the spread, and draws again.", by=by))


def apply_draw(game: Bridge, draw: Action, _step: int) -> tuple[Bridge, Outcome]:
    lineup = game.lineup.after_draw(draw["by"], draw["cards"], stands=not any(_voiding(draw)))
    return game._replace(lineup=lineup, scored_at=None), QUIET


def check_seat(game: Bridge, seat: Action) -> None:
    game.must_be_between_rubbers()
    lineup, seated = game.lineup, set(seat["seats"].values())
    if len(seated) < len(SEATS):
        raise Refusal("repeated_player", "The four seats need four different players.")
    for player in seated:
        _must_be_present(game, player)
    if game.has_fixed_partners and set(lineup.players[::2]) not in (set(_seats(seat)[::2]), set(_seats(seat)[1::2])):
        first, _, third, _ = lineup.players
        raise Refusal(
            "partners_apart", "{one} and {other} are fixed partners, and sit opposite.", one=first, other=third
        )
    if lineup.draw and lineup.yet_to_draw:
        raise Refusal("draw_unfinished", "Still to draw: {players}.", players=lineup.yet_to_draw)
    if "dealer" not in seat and not lineup.draw:
        raise (
            Refusal("missing_field", "With no draw, the seating needs its `dealer`.")
            .on_a_page("Choose who deals first.")
            .adding(field="dealer")
        )
    if _first_dealer(game, seat) not in seated:
        raise Refusal("sitting_out", "{player} is not one of the four who are playing.", player=seat["dealer"])


def irregular_seating(game: Bridge, seat: Action) -> Iterator[Finding]:
    seats, drawn = _seats(seat), game.lineup.drawn_order
    if set(seats) != set(game.lineup.due):
        yield Finding("wrong_seating", None, say("The four due to play were {players}.", players=game.lineup.due))
    elif drawn and game.has_fixed_partners:
        if _first_dealer(game, seat) != drawn[0]:
            yield Finding("wrong_seating", None, say("By the draw, {highest} was to deal.", highest=drawn[0]))
    elif drawn and (seats[seats.index(drawn[0]) - 2] != drawn[1] or _first_dealer(game, seat) != drawn[0]):
        sentence = say("By the draw, {highest} was to deal and to partner {second}.", highest=drawn[0], second=drawn[1])
        yield Finding("wrong_seating", None, sentence)


def apply_seat(game: Bridge, seat: Action, _step: int) -> tuple[Bridge, Outcome]:
    seats = _seats(seat)
    rubber = Rubber(seats.index(_first_dealer(game, seat)), seat.get("pack", 1))
    return game._replace(lineup=game.lineup.after_seating(), seats=seats, rubber=rubber, scored_at=None), QUIET


def _seats(seat: Action) -> tuple[str, ...]:
    return tuple(seat["seats"][letter] for letter in SEATS)


def _first_dealer(game: Bridge, seat: Action) -> str:
    return seat.get("dealer") or next(player for player in game.lineup.drawn_order if player in _seats(seat))


def check_join(game: Bridge, join: Action) -> None:
    game.must_play_rubbers()
    if join["player"] in game.lineup.players:
        raise Refusal("repeated_player", "{player} is already at the table.", player=join["player"])
    if game.has_fixed_partners:
        raise Refusal("table_size", "A table with fixed partners takes four players.")
    if len(game.lineup.players) + 1 not in TABLE_SIZES:
        raise Refusal("table_size", "The table is full: bridge takes at most six.")


def apply_join(game: Bridge, join: Action, _step: int) -> tuple[Bridge, Outcome]:
    return game._replace(lineup=game.lineup.joined_by(join["player"]), scored_at=None), Outcome(joined=[join["player"]])


def check_leave(game: Bridge, leave: Action) -> None:
    _must_be_present(game, leave["player"])
    if game.is_seated and leave["player"] in game.seats:
        raise Refusal(
            "still_playing", "{player} is playing. Record a substitute, or close the rubber.", player=leave["player"]
        )
    if len(game.lineup.players) - 1 not in TABLE_SIZES:
        raise Refusal("table_size", "Bridge needs four. Let someone join first, or end the table.")


def apply_leave(game: Bridge, leave: Action, _step: int) -> tuple[Bridge, Outcome]:
    return game._replace(lineup=game.lineup.without(leave["player"]), scored_at=None), QUIET


def check_substitute(game: Bridge, change: Action) -> None:
    game.must_be_seated()
    must_be_due_to_deal(game.hand is None)
    game.seat_of(change["for"])
    if change["player"] in game.seats:
        raise Refusal("repeated_player", "{player} is already playing.", player=change["player"])


def apply_substitute(game: Bridge, change: Action, _step: int) -> tuple[Bridge, Outcome]:
    """Give a substitute a player's seat and place in the rotation. That player leaves with their points so far."""
    new, old = change["player"], change["for"]
    seats = tuple(new if player == old else player for player in game.seats)
    return game._replace(lineup=game.lineup.without(old, new), seats=seats, scored_at=None), Outcome(joined=[new])


def _must_be_present(game: Bridge, player: str) -> None:
    if player not in game.lineup.players:
        raise Refusal("player_left", "{player} has left the table.", player=player)
