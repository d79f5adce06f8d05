"""Doubts about a request that is allowed but unlikely. A page asks first. A program is warned, and never refused."""

from collections.abc import Iterable
from typing import NamedTuple, NotRequired, TypedDict

from events.refusal import Refusal
from events.wording import Sentence
from service.usecases.context import Context
from service.usecases.replies import Appended


class Doubt(NamedTuple):
    rule: str
    sentence: Sentence


class Question(Refusal):
    """A doubt that the person has not answered yet."""


class RequestWarning(TypedDict):
    rule: str
    message: str  # players are ids, since a reply is stored for retries


class Warned(TypedDict):
    warnings: NotRequired[list[RequestWarning]]


class WarnedAppended(Appended, Warned):
    pass


def heed(context: Context, doubts: Iterable[Doubt]) -> Warned:
    """Put the first unanswered doubt to a person, which stores nothing. Otherwise give the reply's `warnings`."""
    warnings = []
    for rule, sentence in doubts:
        if context.confirmed is not None and rule not in context.confirmed:
            raise Question(rule, "{cause}", cause=sentence)
        warnings.append(RequestWarning(rule=rule, message=sentence.render()))
    return Warned(warnings=warnings) if warnings else Warned()
