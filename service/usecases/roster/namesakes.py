"""Telling apart people who have one name, by their serial on the roster: "Ann Lee (#17)".

A serial says nothing about a person, never changes, and never passes to anyone else, so it suits every reader.
"""

import re
from collections import Counter
from collections.abc import Mapping

from events.log.projection import existing
from events.roster.players import current_id
from events.roster.projections import PLACEHOLDER, Player
from events.texts import name_key
from service.storage.read import Read
from service.storage.search_codes import equal_texts

_LABEL = re.compile(r"(.+) \(#([0-9]{1,9})\)")


def label_of(name: str, player: Player) -> str:
    return f"{name} (#{player.serial})"


def read_label(text: str) -> tuple[str, int] | None:
    """Split a label into its name and serial. None if the text is no label."""
    found = _LABEL.fullmatch(text)
    return (found[1], int(found[2])) if found else None


class Namesakes:
    """Looks up who else has a name, by an index, and once for each name."""

    def __init__(self, log: Read) -> None:
        self._log = log
        self._bearers: dict[str, set[str]] = {}

    def labels(self, names: Mapping[str, str]) -> dict[str, str]:
        """Given players' names by id, label those who share theirs with someone on the roster or among these."""
        keys = {player: name_key(name) for player, name in names.items()}
        self._look_up({key: names[player] for player, key in keys.items() if key not in self._bearers})
        listed = Counter(keys.values())
        return {
            player: label_of(names[player], existing(self._log, Player, player))
            for player, key in keys.items()
            if listed[key] > 1 or any(other != current_id(self._log, player) for other in self._bearers[key])
        }

    def _look_up(self, names: Mapping[str, str]) -> None:
        if not names:
            return
        self._bearers.update({key: set() for key in names})
        keys = equal_texts(self._log, names.values(), name_key)
        # The only text with a name is the one that was asked about, so most names need no second query.
        times = Counter(keys.values())
        for player in self._log.find_among(Player, "name", [digest for digest in keys if times[keys[digest]] > 1]):
            if player.name and player.status != PLACEHOLDER and not player.merged_into:
                self._bearers[keys[player.name]].add(player.id)
