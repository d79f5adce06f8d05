"""Sentences kept as a template and its facts, so that they can be given names and a language later."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

Json = dict[str, Any]
Names = Mapping[str, str]
Translate = Callable[[str], str]

NOTHING: Mapping[str, Any] = MappingProxyType({})
LONGEST_QUOTE = 60


class Code(str):
    """A stored word as a sentence's fact: a game, a role or a unit. The API gives it as it is, and a page its title."""

    __slots__ = ()


class Sentence(NamedTuple):
    """An English template with `{fact}` gaps. A fact that is a player's id reads as their name.

    Any other word is translated too, so a card or a role reads as that language writes it.
    """

    template: str
    facts: Mapping[str, Any] = NOTHING
    page_template: str | None = None  # if a page words it otherwise

    def for_a_page(self) -> "Sentence":
        facts = {name: fact.for_a_page() if isinstance(fact, Sentence) else fact for name, fact in self.facts.items()}
        return Sentence(self.page_template or self.template, facts)

    def render(self, names: Names = NOTHING, translate: Translate = str) -> str:
        words = {key: _in_words(fact, names, translate) for key, fact in self.facts.items()}
        return translate(self.template).format_map(words)


def say(template: str, /, **facts: object) -> Sentence:
    return Sentence(template, facts)


def quoted(value: object) -> str:
    """Echo what someone sent, short and printable enough for a one-line message."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def _in_words(fact: object, names: Names, translate: Translate) -> str:
    if isinstance(fact, Sentence):
        return fact.render(names, translate)
    if isinstance(fact, str):
        return names.get(fact) or translate(fact)
    if isinstance(fact, list | tuple):
        return ", ".join(_in_words(item, names, translate) for item in fact)
    return str(fact)
