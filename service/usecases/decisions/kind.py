"""What a kind of decision declares.

A decision, such as "void this round" or "these prizes", is stored as what was meant. What it is worth is worked out
from the record as it now stands, and the difference from what is booked is appended.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from events.wording import Sentence
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.decisions.changes import Changes
from service.usecases.tables.cache import TableCache


class Due(NamedTuple):
    """One difference between what a decision is worth and what is booked for it."""

    position: int  # of the decision, or of whatever else shows an auditor where to look
    sentence: Sentence  # says what is out of date
    append: Callable[[Write], object]  # books the difference


class DecisionKind(NamedTuple):
    """How to find and mend one kind of decision. A scope names what is compared at once, such as a table."""

    name: str
    affected: Callable[[Changes], Iterable[str]]  # the scopes that a command may have put out of date, in order
    of_night: Callable[[Read, str], Iterable[str]]  # every scope of a night that could be out of date
    due: Callable[[Read, TableCache, str], Iterable[Due]]  # nothing, when a scope is booked as it should be
    is_private: bool = False  # its sentences tell of money that only those who read the books may see


def whole_night(_log: Read, night: str) -> list[str]:
    return [night]
