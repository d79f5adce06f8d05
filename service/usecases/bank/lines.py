"""Finding the statements that are not withdrawn, and their lines."""

from collections.abc import Iterable, Sequence

from events.bank.projections import BankLine, BankStatement
from events.refusal import NotFound
from events.wording import quoted
from service.storage.read import Read


def standing_statements(log: Read) -> list[BankStatement]:
    return log.find(BankStatement, is_withdrawn=False)


def find_statement(log: Read, statement_id: str) -> BankStatement:
    statement = log.get(BankStatement, statement_id)
    if statement is None or statement.is_withdrawn:
        raise NotFound("unknown_statement", "This club has no bank statement {id}.", id=quoted(statement_id))
    return statement


def lines_of(log: Read, statement: BankStatement) -> dict[int, BankLine]:
    """Find a statement's lines by position, with those that it shares with earlier statements."""
    own = {line.position: line for line in log.find(BankLine, statement=statement.id)}
    return log.get_many(BankLine, statement.known) | own


def only_in(statements: Sequence[BankStatement], lines: Iterable[BankLine]) -> dict[int, BankLine]:
    """Keep the lines that any of some statements has, by position."""
    ids, known = {one.id for one in statements}, {position for one in statements for position in one.known}
    return {line.position: line for line in lines if line.statement in ids or line.position in known}


def unknown_line(position: int) -> NotFound:
    return NotFound("unknown_line", "Entry {position} is not a line of a bank statement.", position=position)
