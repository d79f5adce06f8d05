"""The sentences that suggest what may have caused a discrepancy."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

from events.books.counts import CHIP_CASE, IN_PLAY, LedgerTransaction, is_on_table
from events.books.entries import Cash, Prices, entry_title
from events.books.projections import CASH, CASH_BOX, owner
from events.wording import Sentence, say

_MISTAKES = {
    "doubled": say("Entry {position} ({what}, {amount}) is the same as entry {twin}. It may have been entered twice."),
    "reversed": say("Entry {position} ({what}, {amount}) is half the difference. It may be the wrong way round."),
    "wrong_player": say(
        "{player} and {other} are off by opposite amounts. Entry {position} ({what}, {amount}) may belong to {other}."
    ),
    "mistaken": say("Entry {position} ({what}, {amount}) is the size of the difference. It may not have happened."),
    "mistyped": say("Entry {position} ({what}, {amount}) may be a slip of the finger for {meant}."),
}


def wording(mistake: str, entry_kind: str, facts: Mapping[str, object]) -> Sentence:
    return _MISTAKES[mistake]._replace(facts={**facts, "what": entry_title(entry_kind)})


def omissions(
    off: Mapping[str, int], counted: Container[str], transactions: Sequence[LedgerTransaction], prices: Prices
) -> Iterator[Sentence]:
    """Suggest what may have happened without being entered."""
    on_table = {holder: amount for holder, amount in off.items() if is_on_table(holder)}
    out = off.get(IN_PLAY, sum(on_table.values()))
    cash = off.get(CASH_BOX, 0) if CASH_BOX in counted else None
    if out or (CHIP_CASE in off and not on_table and IN_PLAY not in counted):
        chips = out or -off[CHIP_CASE]
        player = owner(next(iter(on_table))) if len(on_table) == 1 else None
        for sentence in _surplus(chips, cash, prices) if chips > 0 else _shortage(-chips, cash):
            yield say("Look at the stack of {player}. {what}", player=player, what=sentence) if player else sentence
    elif on_table:
        yield say(
            "The total is right, but some stacks or pots are not. A result or a transfer may not have been entered."
        )
    elif CHIP_CASE in off:
        yield say("Only the chip case is off, by {amount}. Count it again, and check the float.", amount=off[CHIP_CASE])
    elif cash:
        yield _cash(cash, transactions)


def _surplus(chips: int, cash: int | None, prices: Prices) -> Iterator[Sentence]:
    if chips == prices.chips:
        size = say("The surplus of {chips} equals one usual rebuy.", chips=chips)
    else:
        size = say("Chips over: {chips}.", chips=chips)
    if cash and cash > 0 and (not prices.price or cash == prices.to_buy(chips)):
        cause = say(
            "The cash box is over by {cash} too, so someone may have paid without its being entered.", cash=Cash(cash)
        )
    elif cash is None and prices.price:
        cause = say(
            "Count the cash box: if it is over by {price}, someone paid and it was not entered. "
            "If not, they may be chips on credit or from another table.",
            price=Cash(prices.to_buy(chips)),
        )
    else:
        cause = say("They may be chips issued on credit and not entered, or from another table or night.")
    yield say("{size} {cause}", size=size, cause=cause)


def _shortage(chips: int, cash: int | None) -> Iterator[Sentence]:
    if cash and cash < 0:
        yield say(
            "Chips short: {chips}. The cash box is short by {cash} too, so a cash-out may not have been entered.",
            chips=chips,
            cash=Cash(-cash),
        )
    else:
        yield say(
            "Chips short: {chips}. A return or a fine may not have been entered, or the chips may be elsewhere.",
            chips=chips,
        )


def _cash(off: int, transactions: Sequence[LedgerTransaction]) -> Sentence:
    if off > 0:
        sentence = say("The cash box is over by {cash}. A payment may not have been entered.", cash=Cash(off))
    else:
        sentence = say("The cash box is short by {cash}. A payout may not have been entered.", cash=Cash(-off))
    tonight = Counter[str]()
    for transaction in transactions:
        for account, unit, amount in transaction.lines:
            if unit == CASH and (player := owner(account)):
                tonight[player] += amount
    players = [player for player, balance in tonight.items() if balance == -off]
    return (
        say("{what} Unsettled tonight by just that sum: {players}.", what=sentence, players=players)
        if players
        else sentence
    )
