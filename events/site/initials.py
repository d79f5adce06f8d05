"""Appearing by initials."""

from events.log.projection import Facts
from events.roster.players import current_id, merged_ids
from events.site.projections import ByInitials


def initials_of(name: str) -> str:
    """Shorten "Jean-Luc de Vries" to "J.-L. d. V."."""
    words = ("-".join(filter(None, map(_initial, word.split("-")))) for word in name.split())
    return " ".join(filter(None, words)) or "?"


def entries_by_initials(facts: Facts, player_id: str) -> list[str]:
    """List those of a person's entries that asked for initials. One is enough, so a merge never exposes a name."""
    return [entry for entry in merged_ids(facts, current_id(facts, player_id)) if facts.get(ByInitials, entry)]


def _initial(part: str) -> str:
    return next((f"{letter}." for letter in part if letter.isalnum()), "")
