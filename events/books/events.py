"""The events of the books."""

from typing import NotRequired, TypedDict

from events.log.event_type import BookLine, EventType, NoData, Postings
from events.log.readers import AT_TABLE, BOOKKEEPERS, OWNER, when
from events.wording import say

_STREAM = "`books:NIGHT`, or `books` for an entry of no night"
_MadeWith = TypedDict("_MadeWith", {"with": int}, total=False)


class BookEntry(_MadeWith):
    kind: str
    night: str | None
    postings: list[BookLine]
    maker: NotRequired[str]
    date: NotRequired[str]
    replaces: NotRequired[int]
    by_date: NotRequired[bool]  # it has its night only because cash went in or out of the box on that date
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
    # A subscription, or a payment of one.
    subscription: NotRequired[str]
    # An entry fee.
    extra: NotRequired[bool]
    same_fee_as: NotRequired[str]
    # A reversal.
    reverses: NotRequired[int]
    of: NotRequired[str]
    # Prizes.
    game: NotRequired[str | None]
    rule: NotRequired[int]
    amounts: NotRequired[list[int]]
    competition: NotRequired[str]
    percentages: NotRequired[list[int]]
    awards: NotRequired[dict[str, int]]
    # A float.
    stated: NotRequired[dict[str, int]]
    brought_forward: NotRequired[dict[str, int]]
    # A count's difference that is accepted.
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


class SubscriptionSet(TypedDict):
    first: str
    last: str
    amount: int


class SubscribersSet(TypedDict):
    players: list[str]
    amount: int | None
    since: str | None


class StakeSettled(TypedDict):
    way: str
    received: dict[str, int]


def stakes_stream(table_id: str) -> str:
    """Name the stream of a table's settling up. It leaves the table's own version alone, which its pad expects."""
    return f"stakes:{table_id}"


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
    `date`, which the first release could not. One that is made again `replaces` the position at which it was first
    made. The other fields go by `kind`:

    | Kind | Further data |
    |---|---|
    | those of `POST /ledger/entries`, `opening` | `player`, `amount`; `to` for a transfer |
    | `expense`, `income` | `category`, `amount`; any `player` who paid for the club; a `payee` on the roster |
    | `deposit`, `withdrawal`, `opening_funds` | `amount` |
    | `buy_in`, `cash_out` | `player`, `amount`, any `price`; `table` and `action` of a top-up |
    | `fee` | `extra` if it was knowingly added to another |
    | `subscription` | `player`, `amount`, `subscription`; a `payment` may name one too |
    | `stake` | `table`; it brings the players' accounts into line with what they won there |
    | `carry` | `of` is `cash_out` if it was made for one, and follows it |
    | `carried` | the other half of a `carry`, with no night |
    | `reversal` | `reverses`, a position; `of`, that entry's kind; for a second fee, `same_fee_as`, whose fee stays |
    | `prize` | `game`, `amounts`, `awards` by player, and the version of the sharing `rule` |
    | `prize` of a `competition` or season | the same, and any `percentages` of the fees, which gave the `amounts` |
    | `float` | `stated`, and `brought_forward`, which all other nights then held; each by `cash-box` and `chip-case` |
    | `float_restated` | none; it brings the night's floats into line with the nights before |
    | `over_short`, `over_short_restated` | `count`, a position |""",
    stream=_STREAM,
    texts=("reason", "payee", "voucher"),
    upgrades=(dict,),
    postings=_entry_postings,
    says=[
        say("{entry}: {player}, {cash}."),
        say("{entry}: {player}. Chips: {chips}."),
        say("{entry}: {cash}."),
        say("{entry}."),
    ],
    seen_by=BOOKKEEPERS.see(
        "kind",
        "night",
        "postings",
        "with",
        "maker",
        "date",
        "replaces",
        "player",
        "amount",
        "to",
        "price",
        "table",
        "action",
        "category",
        "payee",
        "subscription",
        "extra",
        "same_fee_as",
        "reverses",
        "of",
        "game",
        "rule",
        "amounts",
        "competition",
        "percentages",
        "awards",
        "stated",
        "brought_forward",
        "count",
        "reason",
        "voucher",
    )
    | OWNER.see("kind", "night", "date", "player", "amount", "price", "reverses", "of"),
)
COUNT_TAKEN = EventType(
    "books.counted",
    CountTaken,
    "Both maps go by holder: a player's or a pot's account, `in-play`, `chip-case` or `cash-box`.",
    stream="`books:NIGHT`",
    says=say("The chips or the cash are counted."),
    seen_by=BOOKKEEPERS.see("night", "counted", "expected"),
)
COUNT_EXPLAINED = EventType(
    "books.count_explained",
    CountExplained,
    "The treasurer's word on whether the transaction at `entry` was missing from the books at the earlier `count`.",
    stream="`books:NIGHT`",
    says=[
        when(say("An entry is marked as missing at an earlier count."), explains=True),
        say("An entry is marked as made after the count."),
    ],
    seen_by=BOOKKEEPERS.see("night", "count", "entry", "explains"),
)
CATEGORY_ADDED = EventType(
    "books.category_added",
    CategoryAdded,
    "One of the club's own categories, whose `kind` is `expense` or `income`. Its account is `KIND:ID`.",
    stream="the category",
    texts=("name",),
    says=[say("The category {name} is added."), say("A category is added.")],
    seen_by=BOOKKEEPERS.see("kind", "name"),
)
CATEGORY_RENAMED = EventType(
    "books.category_renamed",
    NoData,
    "Categories of one kind that have the same name are reported as one.",
    stream="the category",
    texts=("name",),
    says=[say("A category is now called {name}."), say("A category is renamed.")],
    seen_by=BOOKKEEPERS.see("name"),
)
SUBSCRIPTION_SET = EventType(
    "books.subscription_set",
    SubscriptionSet,
    "A subscription's period and usual amount, when it is opened or mended. An amount of 0 withdraws it.",
    stream="the subscription",
    texts=("name",),
    says=[
        when(say("The subscription from {first} to {last} is withdrawn."), amount=0),
        say("The subscription from {first} to {last} is set at {cash}."),
    ],
    seen_by=BOOKKEEPERS.see("first", "last", "amount", "name"),
)
SUBSCRIBERS_SET = EventType(
    "books.subscribers_set",
    SubscribersSet,
    "These players pay the subscription: their own `amount`, or with null the usual one. Those who are new to it are "
    "charged on the date `since`, or with null on the period's first day. Book entries follow.",
    stream="the subscription",
    says=say("The subscription is set for {players}."),
    seen_by=BOOKKEEPERS.see("players", "amount", "since"),
)
STAKE_SETTLED = EventType(
    "books.stake_settled",
    StakeSettled,
    "A table settles its money stake. If the `way` is `directly`, `received` is what each player had from the others. "
    "If it is `on_account`, book entries follow the table's score from here on.",
    stream="`stakes:TABLE`",
    says=[
        when(say("The stakes are settled among the players."), way="directly"),
        when(say("The stakes are put on the players’ accounts."), way="on_account"),
        say("The stakes are settled."),
    ],
    seen_by=BOOKKEEPERS.see("way", "received") | AT_TABLE.see("way"),
)
SETTLING_UNDONE = EventType(
    "books.settling_undone",
    NoData,
    "Takes back the table's latest settling that stands.",
    stream="`stakes:TABLE`",
    says=say("The settling of the stakes is undone."),
    seen_by=BOOKKEEPERS.see() | AT_TABLE.see(),
)
