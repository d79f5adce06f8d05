"""Accepting and undoing matches, and making the entries that the books lack."""

import datetime
from collections.abc import Container, Iterator, Sequence
from typing import TypedDict, cast

from events.bank.events import LINE_REMOVED, MATCH_UNDONE, MATCHED, MATCHES_STREAM, LineRemoved, Matched, MatchUndone
from events.bank.items import Item, total
from events.books.accounts import EXPENSE, INCOME
from events.books.entries import Cash, entry_data
from events.books.events import BookEntry
from events.books.projections import CURRENT_ACCOUNT
from events.refusal import NotFound, Refusal, Stale
from events.roster.players import current_player
from events.wording import say
from service.storage.append import Write
from service.usecases.bank.account import Account, open_account, part_of_account
from service.usecases.bank.comparing import compare
from service.usecases.bank.lines import unknown_line
from service.usecases.bank.replies import LineEntry
from service.usecases.books.club_entries import (
    DEPOSIT,
    WITHDRAWAL,
    ClubEntry,
    club_entry_data,
    club_entry_texts,
    must_have_only,
)
from service.usecases.books.entry_dates import Posted, post_dated
from service.usecases.callers import TREASURER
from service.usecases.context import Context, command
from service.usecases.doubts import Doubt, Warned, heed
from service.usecases.replies import Appended

MONEY_IN, MONEY_OUT = ("payment", INCOME, DEPOSIT), ("payout", EXPENSE, WITHDRAWAL)


class MatchesMade(TypedDict):
    matches: list[int]


class LineEntries(TypedDict):
    line: int
    entries: list[LineEntry]


class LinesEntered(MatchesMade, Warned):
    entries: list[int]


@command(TREASURER)
def accept_matches(_context: Context, log: Write, matches: Sequence[Matched]) -> MatchesMade:
    """Accept some matches, all or none. Lines alone, or entries alone, match if they cancel out."""
    chosen = [position for match in matches for position in (*match["lines"], *match["entries"])]
    _must_be_chosen_once(chosen)
    account = part_of_account(log, chosen)
    for match in matches:
        _must_be_chosen_once([*match["lines"], *match["entries"]])
        lines = [open_line(account, position) for position in match["lines"]]
        _must_be_equal(total(lines), total(open_entry(account, position) for position in match["entries"]))
    return MatchesMade(matches=[store_match(log, match["lines"], match["entries"]) for match in matches])


@command(TREASURER)
def undo_match(_context: Context, log: Write, position: int) -> Appended:
    """Undo a match, and leave its entries in the books. A line that a tick made is removed too."""
    account = part_of_account(log, [position])
    match = next((match for match in account.matches if match.match == position), None)
    if match is None:
        raise NotFound("unknown_match", "Entry {position} is not a match with the bank.", position=position)
    undone = log.append(MATCHES_STREAM, MATCH_UNDONE, MatchUndone(match=position)).position
    on_paper = {statement.id for statement in account.statements if statement.is_paper}
    in_files = {line for statement in account.statements for line in statement.known}
    for row in (account.rows[line.position] for line in match.lines):
        if row.statement in on_paper and row.text is None and row.position not in in_files:
            log.append(row.statement, LINE_REMOVED, LineRemoved(line=row.position))
    return Appended(position=undone)


@command(TREASURER)
def enter_lines(context: Context, log: Write, lines: Sequence[LineEntries]) -> LinesEntered:
    """Make the entries for some lines, and match each line with its own. All are made, or none."""
    positions = [given["line"] for given in lines]
    _must_be_chosen_once(positions)
    account = part_of_account(log, positions)
    chosen = {position: open_line(account, position) for position in positions}
    doubts, matches, made = list(_perhaps_entered(open_account(log), chosen)), [], []
    for given in lines:
        posted = list(_post_entries(context, log, chosen[given["line"]], given["entries"]))
        matches.append(store_match(log, [given["line"]], [position for position, _ in posted]))
        made += [position for position, _ in posted]
        # The date is the bank's, so an old one is no slip.
        doubts += [doubt for _, own in posted for doubt in own if doubt.rule != "distant_date"]
    return LinesEntered(matches=matches, entries=made, **heed(context, doubts))


def _post_entries(context: Context, log: Write, line: Item, entries: Sequence[LineEntry]) -> Iterator[Posted]:
    """Post a line's entries under its date. The first takes what the others leave, unless it has an amount."""
    amounts, date = [entry.get("amount", 0) for entry in entries], datetime.date.fromisoformat(line.date)
    if entries and "amount" not in entries[0]:
        amounts[0] = max(abs(line.amount) - sum(amounts), 0)
    _must_be_equal(abs(line.amount), sum(amounts))
    for entry, amount in zip(entries, amounts, strict=True):
        given = cast(ClubEntry, {**entry, "amount": amount})
        if amount:
            yield post_dated(context, log, _entry_data(log, line, given), date, None, club_entry_texts(given))


def _must_be_chosen_once(positions: Sequence[int]) -> None:
    if not positions:
        raise Refusal("nothing_chosen", "Tick at least one.")
    if len(set(positions)) < len(positions):
        raise Refusal("matched_twice", "A line or an entry can be in only one match.")


def store_match(log: Write, lines: Sequence[int], entries: Sequence[int]) -> int:
    return log.append(MATCHES_STREAM, MATCHED, Matched(lines=sorted(lines), entries=sorted(entries))).position


def open_line(account: Account, position: int) -> Item:
    if position not in account.lines:
        raise unknown_line(position)
    if position in account.match_of:
        raise Stale("already_matched", "The line of {date} is matched already.", date=account.lines[position].date)
    return account.lines[position]


def open_entry(account: Account, position: int) -> Item:
    if position not in account.entries:
        raise Refusal(
            "not_a_bank_entry",
            "Entry {position} is not one of the current account, or it has been reversed.",
            position=position,
        )
    if position in account.match_of:
        raise Stale("already_matched", "Entry {position} is matched already.", position=position)
    return account.entries[position]


def _must_be_equal(bank: int, books: int) -> None:
    if bank != books:
        raise Refusal(
            "unequal_match",
            "The bank has {bank} and the entries come to {books}. The two must be the same.",
            bank=Cash(bank),
            books=Cash(books),
        )


def _entry_data(log: Write, line: Item, given: ClubEntry) -> BookEntry:
    kind, kinds = given["kind"], MONEY_IN if line.amount > 0 else MONEY_OUT
    if kind not in kinds:
        raise Refusal("wrong_way", "The entry for this line is one of: {kinds}.", kinds=kinds).adding(field="kind")
    if kind in (DEPOSIT, WITHDRAWAL):
        return club_entry_data(log, given)
    if kind in (INCOME, EXPENSE):
        must_have_only(given, {"category", "payee"})
        return club_entry_data(log, {**given, "account": CURRENT_ACCOUNT})
    must_have_only(given, {"player"})
    if "player" not in given:
        raise Refusal("missing_field", "Say which player this is for.").adding(field="player")
    return entry_data(kind, None, current_player(log, given["player"]).id, given["amount"], funds=CURRENT_ACCOUNT)


def _perhaps_entered(account: Account, lines: Container[int]) -> Iterator[Doubt]:
    """Doubt a new entry for a line that the books seem to have already."""
    for group in found.groups if (found := compare(account)) else ():
        is_chosen = any(line.position in lines for line in group.lines)
        if is_chosen and (entry := group.other or next(iter(group.entries), None)):
            sentence = say("Entry {position} seems to be for this line already.", position=entry.position)
            yield Doubt("perhaps_entered", sentence)
