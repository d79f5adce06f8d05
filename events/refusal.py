"""The ways in which a request is turned down. Nothing is stored after any of them."""

from typing import Self

from events.wording import NOTHING, Json, Names, Sentence


class Refusal(Exception):
    """A stable `rule` code and a sentence that a person can act on."""

    def __init__(self, rule: str, template: str, /, **facts: object) -> None:
        super().__init__(rule)
        self.rule = rule
        self.sentence = Sentence(template, facts)
        self.names: Names = NOTHING
        self.details: Json = {}

    def __str__(self) -> str:
        return self.sentence.render(self.names)

    def adding(self, **details: object) -> Self:
        """Attach values that a program can act on, such as the step at fault."""
        self.details |= details
        return self

    def within(self, template: str, /, **facts: object) -> Self:
        """Wrap the sentence in one that says where it happened. `{cause}` stands for the sentence so far."""
        self.sentence = Sentence(template, facts | {"cause": self.sentence})
        return self

    def in_field(self, field: str) -> Self:
        """Name the field at fault. A page marks the field itself, so there the cause stands alone."""
        return self.within("`{field}`: {cause}", field=field).on_a_page("{cause}")

    def on_a_page(self, template: str, /) -> Self:
        """Give the words for a page, where the sentence names fields that only a program sees."""
        self.sentence = self.sentence._replace(page_template=template)
        return self


class CardMisplaced(Refusal):
    """By the hands that were written down, the card is somewhere else. Saying so tells a little about those hands."""


class NotFound(Refusal):
    """No such thing in this club."""


class Stale(Refusal):
    """The record has moved on since the caller last saw it."""


class Unauthenticated(Refusal):
    """The caller has not shown who they are."""


class Forbidden(Refusal):
    """The caller is known, and may not do this."""


class TooLarge(Refusal):
    """The input is past a stated limit."""


class Unreadable(Refusal):
    """A file or a database cannot be read at all."""


class Unavailable(Refusal):
    """The database or the disk failed. The same request may succeed later."""


def as_unreadable(refusal: Refusal) -> Unreadable:
    """Turn a refusal into an `Unreadable`, for a fault that keeps a whole file from being read."""
    return Unreadable(refusal.rule, "{cause}", cause=refusal.sentence).adding(**refusal.details)


# Altered bytes can hold any JSON at all. Whatever that raises is reported as damage, and is no failure of ours.
DAMAGE = (Refusal, LookupError, TypeError, ValueError, AttributeError, AssertionError, OverflowError)
