"""What the treasurer's pages are given."""

from typing import TypedDict

from service.usecases.books.replies import ChipsAndCash, EntryFacts, LedgerPosting


class PlayerBalances(ChipsAndCash):
    id: str
    name: str


class ClubBooks(TypedDict):
    position: int
    time: str | None
    players: list[PlayerBalances]
    accounts: dict[str, ChipsAndCash]


class TillRow(PlayerBalances):
    buy_ins: int
    cashed_out: bool


class NightAtTill(TypedDict):
    players: list[TillRow]
    floats: list[dict[str, int]]  # each has its `position`, and what it stated by holder


class PlayerAtTill(PlayerBalances):
    worth: int  # of tonight's chips, in cash
    kept: int  # chips from other nights
    top_up: str | None  # the table at which they sit, if its game takes more chips


class NamedPosting(LedgerPosting):
    name: str | None


class ShownEntry(EntryFacts):
    postings: list[NamedPosting]
    time: str | None
    at_till: bool
    stated: dict[str, int] | None  # by a float


class EntryDetail(ShownEntry):
    by: str
    is_reversible: bool
    is_correctable: bool
    partners: list[ShownEntry]  # the cash that was entered with it


class StackHistory(TypedDict):
    id: str
    name: str
    stacks: list[int | None]  # None before the player's first chips
    lowest: int
    highest: int


class StacksOverNight(TypedDict):
    times: list[str | None]
    in_play: list[int]
    players: list[StackHistory]
