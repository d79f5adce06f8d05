"""What the use cases of the books return. The replies that only pages need are in `screen_replies.py`."""

from typing import TypedDict

from service.usecases.doubts import WarnedAppended


class ChipsAndCash(TypedDict):
    chips: int
    cash: int


class TillReceipt(WarnedAppended):
    """A buy-in or a cash-out."""

    chips: int
    price: int
    cash: int  # what changes hands
    cash_balance: int  # the player's, afterwards


# Balances, entries and statements.


class AccountLine(TypedDict):
    account: str
    player: str | None
    unit: str


class BalanceRow(AccountLine):
    balance: int


class LedgerPosting(AccountLine):
    amount: int


class EntryFacts(TypedDict):
    """A transaction, apart from its postings."""

    position: int
    kind: str
    title: str
    night: str | None
    date: str | None
    table: str | None
    action: str | None
    player: str | None
    to: str | None
    amount: int | None
    price: int | None
    reverses: int | None
    reversed_by: int | None
    goes_with: int | None
    reason: str | None
    replaces: int | None
    paid_by: str | None  # `cash-box` or `current-account`
    category: str | None
    payee: str | None
    voucher: str | None
    actor: str | None
    recorded: str | None
    happened: str | None


class LedgerEntry(EntryFacts):
    postings: list[LedgerPosting]


class StatementLine(EntryFacts, ChipsAndCash):
    """What a transaction did to one player's balances, and those balances after it."""

    chips_balance: int
    cash_balance: int


class PlayerStatement(ChipsAndCash):
    player: str
    items: list[StatementLine]
    next: str | None


class StatementLineWithGame(StatementLine):
    game: str | None


class LatestStatement(ChipsAndCash):
    player: str
    name: str
    items: list[StatementLineWithGame]
    next: str | None


# Counts.


class CountSheet(TypedDict):
    stacks: list[str]  # players
    pots: list[str]  # tables


class CountLine(TypedDict):
    holder: str
    player: str | None
    table: str | None
    unit: str
    counted: int
    expected: int
    difference: int
    unexplained: int


class CountSummary(TypedDict):
    position: int
    matches: bool
    matches_now: bool
    explained_by: list[int]
    lines: list[CountLine]
    settled_at: int | None


class LaterEntry(LedgerEntry):
    """A transaction that was entered after a count, and moves something that was counted."""

    explains: bool
    is_arguable: bool  # the treasurer may say otherwise


class CountWindow(TypedDict):
    """The two counts between which a discrepancy arose."""

    after: int | None
    before: int


class CountSuggestion(TypedDict):
    kind: str
    amount: int
    unit: str
    entry: int | None
    accounts: list[str]
    message: str


class CountResult(CountSummary):
    night: str
    between: CountWindow | None
    suggestions: list[CountSuggestion]


# Prizes.


class PlayerPrize(TypedDict):
    game: str | None
    player: str
    place: int | None
    awarded: int
    paid: int  # handed over, less what was paid back
    due: int  # by the standings as they are now
    difference: int


class PrizesPosted(WarnedAppended):
    prizes: list[PlayerPrize]


class PrizeAmounts(TypedDict):
    game: str | None
    amounts: list[int]
    kept: int


class NamedCompetition(TypedDict):
    id: str
    name: str


class NightPrizes(TypedDict):
    lists: list[PrizeAmounts]
    prizes: list[PlayerPrize]
    settled: bool
    competitions: list[NamedCompetition]  # those with a plan, whose prizes go by their own standings


class CompetitionPrizes(TypedDict):
    name: str
    is_season: bool
    amounts: list[int]
    percentages: list[int] | None
    fees: int
    kept: int
    waiting: bool  # for the last round of a plan to end
    cancelled: bool
    night: str | None  # whose books hold them
    prizes: list[PlayerPrize]
    settled: bool


# A night's totals.


class LooseEnds(TypedDict):
    unsettled_counts: list[int]  # positions
    prizes_settled: bool


class TillTotal(ChipsAndCash):
    count: int


class OpeningAndClosing(TypedDict):
    opening: int
    closing: int


class PlayerTotal(ChipsAndCash):
    player: str
    cash_balance: int


class ClosingReport(LooseEnds):
    night: str
    date: str
    open: bool
    fees: int
    buy_ins: TillTotal
    cash_outs: TillTotal
    fines: int
    prizes: int
    write_offs: int
    expenses: int
    other_income: int
    paid_in: int  # to the cash box
    paid_out: int
    bank_in: int
    bank_out: int
    cash_box: OpeningAndClosing
    chip_case: OpeningAndClosing
    chips_out: int
    over_short: ChipsAndCash
    debts: int
    owed_by_club: int
    players: list[PlayerTotal]


class ChartPoint(TypedDict):
    position: int
    time: str | None
    kind: str
    in_play: int
    stacks: dict[str, int]  # only those that changed


class ChipChart(TypedDict):
    players: list[str]
    points: list[ChartPoint]
