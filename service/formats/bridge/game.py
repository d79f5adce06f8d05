"""One board at one table as a bridge file states it, whatever the format."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from events.games.bridge.auction import Auction
from events.games.bridge.calls import BIDS
from events.games.bridge.duplicate import standard_board
from events.games.verdict import Verdict
from events.wording import Sentence

ALL_PASS, SKIPPED = "AP", "^S"  # among calls: the passes that are left, and a player who did not get to call
MOST_CALLS = 400  # the longest legal auction has 319
Hands = dict[int, list[str]]  # by seat, each in the order of the pack


class BridgeVerdict(Verdict):
    """The verdict on one game of a bridge file, with its board and result."""

    board: int | None
    dealer: str | None
    vulnerable: str | None
    deal: str | None
    contract: str | None
    declarer: str | None
    tricks: int | None
    score_ns: int | None
    line: int
    notes: list[str]


class FileTrick(NamedTuple):
    cards: dict[int, str]  # by seat
    leader: int | None = None  # only where the file marks a lead out of turn


class SectionTable(NamedTuple):
    """A PBN table, not yet split into cells."""

    header: str
    body: str
    line: int


@dataclass
class BridgeGame:
    """Seats count from North. None means that the file does not say. An unreadable call or card stays as typed."""

    line: int
    names: Sequence[str] = ("", "", "", "")
    date: datetime.date | None = None
    is_date_borrowed: bool = False  # from an earlier game, a heading or the event
    board: int | None = None
    dealer: int | None = None
    vulnerable: str | None = None
    hands: Hands = field(default_factory=dict)
    first_caller: int | None = None  # the dealer, if None
    calls: Sequence[str] = ()
    tricks: Sequence[FileTrick] = ()  # where the file gives the play by seat,
    cards: Sequence[str] = ()  # and where it gives it in order
    claim: int | None = None
    contract: str | None = None
    declarer: int | None = None
    tricks_won: int | None = None
    score_ns: int | None = None
    unread: list[str] = field(default_factory=list)  # statements of the result that make no sense
    remarks: list[str] = field(default_factory=list)
    annotations: dict[str, str] = field(default_factory=dict)  # what an export gives back: see `annotations.py`
    doubts: list[Sentence] = field(default_factory=list)  # about what was read, each with its line
    section: str = ""
    room: str | None = None  # "open" or "closed"
    teams: tuple[str, str] = ("", "")  # the first sits North-South in the open room
    pairs: tuple[str, str] = ("", "")
    scoring: str = ""
    score_table: SectionTable | None = None
    total_table: SectionTable | None = None
    director_table: SectionTable | None = None

    def settle(self) -> "BridgeGame":
        """Fill in a dealer and vulnerability that the file omits, from the first caller and the board's number."""
        if self.dealer is None:
            self.dealer = self.first_caller
        if self.board:
            standard = standard_board(self.board)
            self.dealer = standard.dealer if self.dealer is None else self.dealer
            self.vulnerable = self.vulnerable or standard.vulnerable
        return self

    @property
    def is_played(self) -> bool:
        has_score = bool(self.score_ns) and bool(self.hands or self.board)
        return bool(self.contract or self.calls or has_score or (self.unread and self.declarer is not None))

    def auction(self) -> Auction:
        """Build the auction from the calls as given, up to its end or the first call that is unreadable."""
        first = self.dealer if self.first_caller is None else self.first_caller
        auction = Auction(first or 0)
        for call in self.calls[:MOST_CALLS]:
            if call == ALL_PASS:
                return auction._replace(passes=4)
            if call == SKIPPED:
                auction = auction._replace(turn=(auction.turn + 1) % 4)
            elif auction.is_over or not (call in BIDS or call in ("pass", "X", "XX")):
                break
            else:
                auction = auction.after(auction.turn, call)
        return auction
