"""The events of the books."""

from typing import NotRequired, TypedDict

from events.log.event_type import BookLine, EventType, NoData, Postings

_STREAM = "`books:NIGHT`, or `books` for an entry of no night"
_MadeWith = TypedDict("_MadeWith", {"with": int}, total=False)


class BookEntry(_MadeWith):
    kind: str
    night: str | None
    postings: list[BookLine]
    maker: NotRequired[str]
    date: NotRequired[str]
    # An entry for one player.
    player: NotRequired[str]
    amount: NotRequired[int]
    to: NotRequired[str]
    price: NotRequired[int]
    table: NotRequired[str]
    action: NotRequired[str]
    # An expense or other income.
    category: NotRequired[str]
    payee: NotRequired[str]
    # An entry fee.
    extra: NotRequired[bool]
    replaces: NotRequired[int]
    same_fee_as: NotRequired[str]
    # A reversal.
    reverses: NotRequired[int]
    of: NotRequired[str]
    # Prizes.
    game: NotRequired[str | None]
    rule: NotRequired[int]
    amounts: NotRequired[list[int]]
    awards: NotRequired[dict[str, int]]
    # A float.
    stated: NotRequired[dict[str, int]]
    brought_forward: NotRequired[dict[str, int]]
    # A difference that goes to over/short.
    count: NotRequired[int]


class CountTaken(TypedDict):
    night: str
    counted: dict[str, int]
    expected: dict[str, int]


class CountExplained(TypedDict):
    night: str
    count: int
    entry: int
    explains: bool


class CategoryAdded(TypedDict):
    kind: str


def books_stream(night: str | None) -> str:
    """Name the stream of a night's entries and counts. Entries of no night share one."""
    return f"books:{night}" if night else "books"


def _entry_postings(entry: BookEntry) -> Postings:
    return Postings(entry["postings"], entry["kind"], entry["night"], entry.get("table"), entry.get("action"))


BOOK_ENTRY = EventType(
    "books.entry",
    BookEntry,
    """Each posting is an account, a unit and an amount. `with` is the position of the entry that this one was made
    together with, and `maker` is who entered it, if they are on the roster. An entry of no night may state its
    `date`, which the first release could not. The other fields go by `kind`:

    | Kind | Further data |
    |---|---|
    | those of `POST /ledger/entries`, `opening` | `player`, `amount`; `to` for a transfer |
    | `expense`, `income` | `category`, `amount`; any `player` who paid for the club; a `payee` on the roster |
    | `deposit`, `withdrawal`, `opening_funds` | `amount` |
    | `buy_in`, `cash_out` | `player`, `amount`, any `price`; `table` and `action` of a top-up |
    | `fee` | `extra` if it was knowingly added to another; `replaces`, the position at which it was first charged |
    | `carry` | `of` is `cash_out` if it was made for one, and follows it |
    | `carried` | the other half of a `carry`, with no night |
    | `reversal` | `reverses`, a position; `of`, that entry's kind; for a second fee, `same_fee_as`, whose fee stays |
    | `prize` | `game`, `amounts`, `awards` by player, and the version of the sharing `rule` |
    | `float` | `stated`, and `brought_forward`, which all other nights then held; each by `cash-box` and `chip-case` |
    | `float_restated` | none; it brings the night's floats into line with the nights before |
    | `over_short`, `over_short_restated` | `count`, a position |""",
    stream=_STREAM,
    texts=("reason", "payee", "voucher"),
    upgrades=(dict,),
    postings=_entry_postings,
)
COUNT_TAKEN = EventType(
    "books.counted",
    CountTaken,
    "Both maps go by holder: a player's or a pot's account, `in-play`, `chip-case` or `cash-box`.",
    stream="`books:NIGHT`",
)
COUNT_EXPLAINED = EventType(
    "books.count_explained",
    CountExplained,
    "The treasurer's word on whether the transaction at `entry` was missing from the books at the earlier `count`.",
    stream="`books:NIGHT`",
)
CATEGORY_ADDED = EventType(
    "books.category_added",
    CategoryAdded,
    "One of the club's own categories, whose `kind` is `expense` or `income`. Its account is `KIND:ID`.",
    stream="the category",
    texts=("name",),
)
CATEGORY_RENAMED = EventType(
    "books.category_renamed",
    NoData,
    "Categories of one kind that have the same name are reported as one.",
    stream="the category",
    texts=("name",),
)
