"""Where to look when a count does not match. It offers possibilities, and accuses nobody."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, zip_longest
from typing import NamedTuple

from events.books.counts import IN_PLAY, Count, LedgerTransaction, effects, is_on_table, unit_of
from events.books.discrepancy_wording import omissions, wording
from events.books.entries import ISSUES, Prices, in_unit
from events.books.projections import CASH, CHIPS, owner
from events.wording import Sentence

MOST_SUGGESTIONS = 10
MOST_PARTS = 20
OMITTED, DOUBLED, REVERSED, WRONG_PLAYER, MISTAKEN, MISTYPED = KINDS = (
    "omitted",
    "doubled",
    "reversed",
    "wrong_player",
    "mistaken",
    "mistyped",
)


class Suggestion(NamedTuple):
    kind: str
    amount: int
    unit: str
    entry: int | None  # a position; None for an omission
    accounts: list[str]  # the holders whose discrepancy it would explain
    sentence: Sentence


class Search(NamedTuple):
    after: int | None  # the last count that did not show the difference; None for the start of the night
    before: int  # the first count that did
    suggestions: list[Suggestion]


class Candidate(NamedTuple):
    """An entry alone, or together with the cash that was entered with it."""

    transaction: LedgerTransaction
    effects: dict[str, int]
    twin: int | None  # an earlier entry that is just the same


class Part(NamedTuple):
    """A difference, or a piece of it that one mistake might explain."""

    off: dict[str, int]
    holders: frozenset[str]  # those on which the mistake must give exactly `off`


def where_to_look(counts: Sequence[Count], transactions: Sequence[LedgerTransaction], prices: Prices) -> Search | None:
    """Suggest what might explain the discrepancy in the last of a night's counts. Return None if it has none."""
    *earlier, count = counts
    differences = {holder: off for holder, off in count.differences.items() if off}
    if not differences:
        return None
    known = {holder: _last_seen(_not_miscounts(counts, holder, transactions), holder) for holder in differences}
    new = {holder: off - known[holder][1] for holder, off in differences.items() if off != known[holder][1]}
    if not new:
        # An earlier count showed the very same difference, so that one says where it arose.
        seen_at = max(position or 0 for position, _ in known.values())
        return where_to_look([found for found in earlier if found.position <= seen_at], transactions, prices)
    after = max((position for holder in new if (position := known[holder][0]) is not None), default=None)
    so_far = [transaction for transaction in transactions if transaction.position < count.position]
    candidates = [
        found for found in _candidates(transactions) if (after or 0) < found.transaction.position < count.position
    ]
    prices = prices if prices.chips else Prices(_usual_issue(so_far), 0)
    suggestions: dict[object, Suggestion] = {}
    for part in _parts(new, frozenset(count.counted)):
        for found in _explanations(part, count, candidates, so_far, prices):
            suggestions.setdefault((found.kind, found.entry, found.entry or found.sentence.render()), found)
    return Search(after, count.position, list(suggestions.values())[:MOST_SUGGESTIONS])


def _not_miscounts(counts: Sequence[Count], holder: str, transactions: Sequence[LedgerTransaction]) -> list[Count]:
    """List the counts before the last, leaving out any that the last one redid with nothing entered in between."""
    *earlier, last = counts
    entered = max((found.position for found in transactions if found.position < last.position), default=0)
    return [
        count
        for count in earlier
        if count.position < entered
        or not count.differences.get(holder)
        or count.counted[holder] == last.counted[holder]
    ]


def _last_seen(counts: Sequence[Count], holder: str) -> tuple[int | None, int]:
    """Return the position of a holder's latest count, and the difference that it left unsettled."""
    for count in reversed(counts):
        if holder in count.counted:
            return count.position, 0 if count.settled_at else count.differences[holder]
    return None, 0


def _usual_issue(transactions: Sequence[LedgerTransaction]) -> int:
    sizes = Counter(
        effects(transaction.lines).get(IN_PLAY, 0) for transaction in transactions if transaction.kind in ISSUES
    )
    return sizes.most_common(1)[0][0] if sizes else 0


def _candidates(transactions: Sequence[LedgerTransaction]) -> Iterator[Candidate]:
    undone = {transaction.reverses for transaction in transactions}
    cash = {found.goes_with: found for found in transactions if found.goes_with and found.position not in undone}
    latest: dict[object, int] = {}
    for transaction in transactions:
        if transaction.position in undone or transaction.is_float or transaction.kind.startswith("over_short"):
            continue
        forms = [list(transaction.lines)]
        if transaction.position in cash and transaction.kind != "prize":
            forms.append([*transaction.lines, *cash[transaction.position].lines])
        for lines in forms:
            same = (transaction.kind, *map(tuple, lines))
            yield Candidate(transaction, effects(lines), latest.get(same))
            latest[same] = transaction.position


def _parts(off: dict[str, int], counted: frozenset[str]) -> list[Part]:
    """Split a discrepancy into parts to explain.

    The whole comes first. Ever smaller pieces follow, in case there was more than one mistake.
    """
    views = [counted]
    if len(set(map(unit_of, off))) > 1:
        views += [frozenset(holder for holder in counted if unit_of(holder) == unit) for unit in (CHIPS, CASH)]
    on_table = [holder for holder in off if is_on_table(holder)]
    opposites = [frozenset(pair) for pair in combinations(on_table, 2) if off[pair[0]] == -off[pair[1]]]
    if len(on_table) > 2 or (len(on_table) == 2 and not opposites):
        views += [*opposites, *(frozenset([holder]) for holder in on_table)]
    return [Part({holder: off[holder] for holder in off if holder in view}, view) for view in views[:MOST_PARTS]]


def _explanations(
    part: Part, count: Count, candidates: Sequence[Candidate], transactions: Sequence[LedgerTransaction], prices: Prices
) -> list[Suggestion]:
    """List the suggestions that would explain one part.

    The best of each kind comes first, so that many entries of one size do not crowd out the other kinds.
    """
    by_kind: dict[str, list[Suggestion]] = {kind: [] for kind in KINDS}
    for candidate in sorted(candidates, key=_closest_twin_then_latest):
        if found := _suggestion(part, candidate):
            by_kind[found.kind].append(found)
    main = _main_holder(part.off)
    by_kind[OMITTED] = [
        Suggestion(OMITTED, abs(part.off[main]), unit_of(main), None, list(part.off), sentence)
        for sentence in omissions(part.off, count.counted, transactions, prices)
    ]
    strong = zip_longest(*(by_kind[kind] for kind in (DOUBLED, REVERSED, WRONG_PLAYER, OMITTED)))
    return [found for row in strong for found in row if found] + by_kind[MISTAKEN] + by_kind[MISTYPED]


def _closest_twin_then_latest(candidate: Candidate) -> tuple[float, int]:
    position = candidate.transaction.position
    return position - candidate.twin if candidate.twin else float("inf"), -position


def _suggestion(part: Part, candidate: Candidate) -> Suggestion | None:
    """Find the mistake in this entry that would give exactly this difference, if there is one."""
    effect = {holder: amount for holder, amount in candidate.effects.items() if holder in part.holders}
    kind = _kind_of_mistake(part.off, effect, candidate.twin is not None) if effect else None
    if kind is None:
        return None
    main = _main_holder({holder: amount for holder, amount in effect.items() if holder in part.off})
    position, amount = candidate.transaction.position, abs(effect[main])
    other = next((owner(holder) for holder in part.off if holder != main), None)
    unit, meant = unit_of(main), abs(effect[main] + part.off[main])
    facts = {"position": position, "twin": candidate.twin, "player": owner(main), "other": other}
    figures = {"amount": in_unit(amount, unit), "meant": in_unit(meant, unit)}
    sentence = wording(kind, candidate.transaction.kind, facts | figures)
    return Suggestion(kind, amount, unit, position, list(part.off), sentence)


def _kind_of_mistake(off: Mapping[str, int], effect: Mapping[str, int], has_twin: bool) -> str | None:
    if off == {holder: -amount for holder, amount in effect.items()}:
        return DOUBLED if has_twin else MISTAKEN
    if off == {holder: -2 * amount for holder, amount in effect.items()}:
        return REVERSED
    if len(off) == 2 and all(map(owner, off)) and not sum(off.values()):
        named = [holder for holder in off if holder in effect]
        if len(named) == 1 and effect[named[0]] == -off[named[0]]:
            return WRONG_PLAYER
    if off.keys() == effect.keys() and all(is_mistyped(effect[holder], effect[holder] + off[holder]) for holder in off):
        return MISTYPED
    return None


def is_mistyped(entered: int, meant: int) -> bool:
    """Tell whether two figures differ only in the order of their digits, or by one nought."""
    return sorted(str(entered)) == sorted(str(meant)) or entered == 10 * meant or meant == 10 * entered


def _main_holder(amounts: Mapping[str, int]) -> str:
    """Choose the holder whose figure a suggestion quotes: chips before cash, and a stack before a total."""
    return min(amounts, key=lambda holder: (unit_of(holder) == CASH, not is_on_table(holder), -abs(amounts[holder])))
