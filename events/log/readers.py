"""What an event type declares for those who read the log: its sentence, and who may see which of its fields."""

from collections.abc import Iterable, Mapping
from enum import Enum
from string import Formatter
from typing import NamedTuple

from events.wording import NOTHING, Sentence


class Audience(Enum):
    """A kind of reader. `service/usecases/history/audiences.py` says which callers are in each."""

    RESULTS_READERS = "staff, and tokens for results"
    STAFF = "staff"
    BOOKKEEPERS = "the treasurer and auditors"
    ADMINS = "admins and auditors"
    AT_TABLE = "the table's phone, and its players once it is finished"
    OWNER = "the player whom it is about"

    def see(self, *fields: str) -> dict["Audience", tuple[str, ...]]:
        """Let this audience see the event, with these fields and texts. `outcome.chips` names part of a field."""
        return {self: fields}


RESULTS_READERS, STAFF, BOOKKEEPERS = Audience.RESULTS_READERS, Audience.STAFF, Audience.BOOKKEEPERS
ADMINS, AT_TABLE, OWNER = Audience.ADMINS, Audience.AT_TABLE, Audience.OWNER

SeenBy = Mapping[Audience, tuple[str, ...]]


class Wording(NamedTuple):
    """A sentence for those events whose fields have certain values."""

    sentence: Sentence
    values: Mapping[str, object] = NOTHING

    @property
    def gaps(self) -> list[str]:
        return [gap for _, gap, _, _ in Formatter().parse(self.sentence.template) if gap]


Says = Sentence | list[Sentence | Wording]


def when(sentence: Sentence, **values: object) -> Wording:
    return Wording(sentence, values)


def wordings(says: Says) -> list[Wording]:
    return [Wording(one) if isinstance(one, Sentence) else one for one in (says if isinstance(says, list) else [says])]


def first_fitting(choices: Iterable[Wording], facts: Mapping[str, object]) -> Sentence | None:
    """Fill in the first sentence whose values match, and for each of whose gaps there is a fact."""
    for choice in choices:
        matches = all(name in facts and facts[name] == value for name, value in choice.values.items())
        if matches and all(facts.get(gap) not in (None, []) for gap in choice.gaps):
            return Sentence(choice.sentence.template, {gap: facts[gap] for gap in choice.gaps})
    return None


def only(fields: Iterable[str], data: Mapping[str, object]) -> dict[str, object]:
    """Copy the named fields of an event's data, and nothing else."""
    kept: dict[str, object] = {}
    named = set(fields)
    for name, value in data.items():
        if name in named:
            kept[name] = value
        elif isinstance(value, dict) and (part := {key: value[key] for key in value if f"{name}.{key}" in named}):
            kept[name] = part
    return kept
