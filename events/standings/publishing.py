"""The figures of a publication, and how two versions differ. Neither cash nor chips are ever published."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from events.log.projection import Facts
from events.nights.projections import TablePlace
from events.refusal import Refusal
from events.standings.projections import Publication
from events.wording import Sentence, say

NIGHT, TABLE, SEASON = "night", "table", "season"


class Figure(NamedTuple):
    """One player's line in one part of a publication."""

    part: str
    player: str
    name: str | None  # the digest of the name that they had when it was published
    place: int | None
    score: str | None  # points, as shown; None where they would reveal chips
    table: str | None = None
    game: str | None = None
    number: int | None = None  # the table's number in its night


class Change(NamedTuple):
    before: Figure | None
    after: Figure | None

    @property
    def figure(self) -> Figure:
        found = self.after or self.before
        assert found is not None
        return found


def latest_standing(versions: Sequence[Publication]) -> Publication | None:
    """Pick the latest of these versions that has not been withdrawn."""
    return next((version for version in reversed(versions) if version.withdrawn_at is None), None)


def changed_figures(before: Iterable[Figure], after: Iterable[Figure]) -> Iterator[Change]:
    old, new = ({(one.part, one.table, one.player): one for one in figures} for figures in (before, after))
    for key in new | old:
        change = Change(old.get(key), new.get(key))
        if _result(change.before) != _result(change.after):
            yield change


def renamed(before: Iterable[Figure], after: Iterable[Figure]) -> dict[str, tuple[str | None, str | None]]:
    """Return the old and new name of each player whose name differs."""
    old = {figure.player: figure.name for figure in before}
    return {one.player: (old[one.player], one.name) for one in after if old.get(one.player, one.name) != one.name}


def in_words(change: Change, name: str, place: TablePlace | None, *, is_ranking: bool) -> Sentence:
    return say(
        "{where}: {player} had {before}, and now has {after}.",
        where=say("The duplicate ranking") if is_ranking else _where(change.figure, place),
        player=name,
        before=_standing(change.before),
        after=_standing(change.after),
    )


def _result(figure: Figure | None) -> Sequence[object] | None:
    return figure and (figure.place, figure.score)


def _where(figure: Figure, place: TablePlace | None) -> Sentence:
    """Name a figure's part. A table goes by the number on its card, as it does in the results."""
    if figure.part != TABLE:
        return say("The night") if figure.part == NIGHT else say("The season")
    if place and place.physical_number != place.number:
        return say("Table {number}, round {round}", number=place.physical_number, round=place.round)
    return say("Table {number}", number=figure.number)


def _standing(figure: Figure | None) -> Sentence:
    return place_in_words(figure.place, figure.score) if figure else say("no result")


def place_in_words(place: int | None, score: str | None) -> Sentence:
    placed = say("no place") if place is None else say("place {place}", place=place)
    return placed if score is None else say("{place} with {score}", place=placed, score=score)


def must_not_be_public(facts: Facts, subject: str) -> None:
    """Refuse to cancel a night or a competition while a version of its results stands."""
    if standing := latest_standing(facts.find(Publication, night=subject)):
        raise Refusal(
            "night_published",
            "Version {version} of the results is public. Withdraw it first.",
            version=standing.version,
        )
