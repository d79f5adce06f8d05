"""A bridge table between two actions."""

from typing import NamedTuple

from events.games.bridge.auction import Auction
from events.games.bridge.lineup import Lineup
from events.games.bridge.tricks import Discard, Tricks
from events.games.hands import Hands
from events.refusal import Refusal

VULNERABILITIES = ("None", "NS", "EW", "All")  # bit 0 of the index is North-South, bit 1 East-West
RUBBER, CHICAGO, DUPLICATE = "rubber", "chicago", "duplicate"

Sides = tuple[int, int]  # North-South, East-West


class Board(NamedTuple):
    """What is fixed before the first call."""

    number: int | None
    dealer: int
    vulnerable: str

    def is_vulnerable(self, seat: int) -> bool:
        return bool(VULNERABILITIES.index(self.vulnerable) >> seat % 2 & 1)


class Hand(NamedTuple):
    """The hand in progress. `tricks` is None until the contract is settled."""

    board: Board
    hands: Hands
    auction: Auction
    tricks: Tricks | None = None
    revokes: tuple[Discard, ...] = ()


class Scored(NamedTuple):
    """A hand that is over. Only a reported one can lack a contract or a score."""

    board: Board
    contract: str | None
    declarer: int | None
    tricks: int | None
    ns: int | None
    ew: int | None


class Entry(NamedTuple):
    """One figure on a rubber's score sheet."""

    hand: int | None  # its place among the table's scored hands
    side: int
    kind: str  # `contract` goes below the line, and everything else above
    points: int
    ends_game: bool = False


class Rubber(NamedTuple):
    """A rubber, or four hands of Chicago."""

    dealer: int  # of the hand in progress, or else due
    pack: int
    games: Sides = (0, 0)
    part_scores: Sides = (0, 0)
    hands: int = 0  # with a contract
    sheet: tuple[Entry, ...] = ()
    is_over: bool = False


class Revoked(NamedTuple):
    """A scored hand with a revoke, kept with all that it takes to score it again."""

    hand: Hand
    tricks_made: int
    seats: tuple[str, ...]
    rubber: Rubber | None


class Bridge(NamedTuple):
    scoring: str
    counter_clockwise: bool
    lineup: Lineup
    seats: tuple[str, ...] = ()  # North first; those of the last rubber while a `seat` is due
    rubber: Rubber | None = None
    hand: Hand | None = None
    scored: tuple[Scored, ...] = ()
    scored_at: int | None = None  # the step that scored the latest hand, until another action follows
    last_hand: Hand | None = None  # as it stood when it was scored
    revoked: tuple[Revoked, ...] = ()
    dropped: Board | None = None  # by a redeal, until a hand is scored
    has_fixed_partners: bool = False  # the first of the lineup plays with the third, in every rubber

    @property
    def is_seated(self) -> bool:
        return self.scoring == DUPLICATE or (self.rubber is not None and not self.rubber.is_over)

    def seat_of(self, player: str) -> int:
        if player not in self.seats:
            raise Refusal("sitting_out", "{player} is not one of the four who are playing.", player=player)
        return self.seats.index(player)

    def must_be_seated(self) -> None:
        if not self.is_seated:
            raise Refusal("seat_due", "No rubber is being played. Record who sits where first.")

    def must_be_between_rubbers(self) -> None:
        self.must_play_rubbers()
        if self.is_seated:
            raise Refusal("rubber_in_progress", "A rubber is being played. Finish it, or close it, first.")

    def must_play_rubbers(self) -> None:
        if self.scoring == DUPLICATE:
            raise Refusal("not_at_duplicate", "Duplicate has no draw, rotation, rubbers or honours.")

    def with_hand(self, hand: Hand) -> "Bridge":
        """Return this state with another hand in progress. `_replace` is too slow to call for every card."""
        return Bridge._make((*self[:_HAND], hand, *self[_HAND + 1 :]))

    def after_hand(self, scored: Scored, step: int) -> "Bridge":
        revoked = self.revoked
        if self.hand and self.hand.revokes and scored.tricks is not None:
            revoked = (*revoked, Revoked(self.hand, scored.tricks, self.seats, self.rubber))
        return self._replace(
            hand=None, scored=(*self.scored, scored), scored_at=step, last_hand=self.hand, revoked=revoked, dropped=None
        )


_HAND = Bridge._fields.index("hand")


def side_points(seats: tuple[str, ...], north_south: int) -> dict[str, int]:
    """Turn North-South's net score into points for each player: their side's score less the opponents'."""
    return {player: -north_south if seat % 2 else north_south for seat, player in enumerate(seats)}
