"""The auction of one hand."""

from typing import NamedTuple

from events.games.bridge.calls import BIDS, PASSED_OUT
from events.refusal import Refusal


class Auction(NamedTuple):
    turn: int
    calls: tuple[tuple[int, str], ...] = ()  # seat and call
    bid: str | None = None
    bidder: int = 0
    doubles: int = 0
    passes: int = 0  # in a row

    @property
    def is_over(self) -> bool:
        return self.passes >= (3 if self.bid else 4)

    @property
    def contract(self) -> str:
        return self.bid + "X" * self.doubles if self.bid else PASSED_OUT

    @property
    def declarer(self) -> int | None:
        """The declarer's seat: whoever, on the side that bid last, first named the final strain."""
        if self.bid is None:
            return None
        strain, side = self.bid[1:], self.bidder % 2
        return next(seat for seat, call in self.calls if seat % 2 == side and call in BIDS and call[1:] == strain)

    def must_allow(self, seat: int, call: str) -> None:
        own_side_bid = seat % 2 == self.bidder % 2
        if call == "X" and (self.bid is None or self.doubles or own_side_bid):
            raise Refusal("nothing_to_double", "Only an opponent's bid that is not yet doubled can be doubled.")
        if call == "XX" and (self.doubles != 1 or not own_side_bid):
            raise Refusal("nothing_to_redouble", "Only an opponent's double can be redoubled.")

    def is_insufficient(self, call: str) -> bool:
        return self.bid is not None and call in BIDS and BIDS[call] <= BIDS[self.bid]

    def after(self, seat: int, call: str) -> "Auction":
        turn, calls = (seat + 1) % 4, (*self.calls, (seat, call))
        if call == "pass":
            return Auction(turn, calls, self.bid, self.bidder, self.doubles, self.passes + 1)
        if call in BIDS:
            return Auction(turn, calls, call, seat)
        return Auction(turn, calls, self.bid, self.bidder, len(call))
