"""A competition's entrants as they now stand, and who plays for each in a round."""

from collections.abc import Iterable

from events.competitions.projections import Entry
from events.log.projection import Facts
from events.roster.players import current_id
from events.roster.projections import Player


class Entrants:
    """A competition's entries, following merges. If two entries are now the same people, the earlier has both."""

    def __init__(self, facts: Facts, competition_id: str) -> None:
        entries = sorted(facts.find(Entry, competition=competition_id), key=lambda entry: _order(entry.id))
        facts.get_many(Player, (player for entry in entries for player in entry.players))  # at once, for speed
        self.by_id: dict[str, Entry] = {}
        self._counts_as: dict[str, str] = {}
        first_with: dict[frozenset[str], str] = {}
        for entry in (_with_current_ids(facts, stored) for stored in entries):
            first = self._counts_as[entry.id] = first_with.setdefault(frozenset(entry.players), entry.id)
            earlier = self.by_id.get(first, entry._replace(substitutions=[]))
            self.by_id[first] = earlier._replace(
                withdrawn=entry.withdrawn, substitutions=[*earlier.substitutions, *entry.substitutions]
            )

    def among(self, stored: Iterable[str]) -> list[str]:
        """Turn stored entrant ids into present ones. Struck entries are left out, and merged ones count once."""
        return list(dict.fromkeys(self._counts_as[entrant] for entrant in stored if entrant in self._counts_as))

    def entered_as(self, entrant: str) -> list[str]:
        """List the stored entries that count as one entrant."""
        return [stored for stored, first in self._counts_as.items() if first == entrant]

    def lineup(self, entrant: str, round_number: int) -> list[str]:
        """List who plays for an entrant in a round."""
        entry = self.by_id[entrant]
        playing = {player: player for player in entry.players}
        for named in entry.substitutions:
            if named["instead_of"] in playing and named["first"] <= round_number <= (named["last"] or round_number):
                playing[named["instead_of"]] = named["player"]
        return list(playing.values())

    def playing_for(self, round_number: int) -> dict[str, str]:
        """Map everyone who may play in a round to their entrant.

        Someone who is out of the competition may stand in for another, so a substitute comes before their own entry.
        """
        own = {player: entry.id for entry in reversed(self.by_id.values()) for player in entry.players}
        return own | {
            player: entry.id
            for entry in self.by_id.values()
            for player in self.lineup(entry.id, round_number)
            if player not in entry.players
        }


def _order(entrant: str) -> list[int]:
    return list(map(int, entrant.split(".")))


def _with_current_ids(facts: Facts, entry: Entry) -> Entry:
    return entry._replace(
        players=[current_id(facts, player) for player in entry.players],
        substitutions=[
            named | {"player": current_id(facts, named["player"]), "instead_of": current_id(facts, named["instead_of"])}
            for named in entry.substitutions
        ],
    )
