"""Which texts of the bank's statements are about a person."""

from collections.abc import Collection

from events.bank.naming import Names
from events.bank.projections import BankLine, BankMatch
from events.roster.projections import Player
from service.storage.read import Read
from service.usecases.books.posting import find_entry


def lines_about(log: Read, ids: Collection[str]) -> set[int]:
    """Find the lines that name a person as banks write names, or that are matched with an entry of theirs."""
    lines, players = log.find(BankLine), log.get_many(Player, ids).values()
    own = log.texts(digest for player in players for digest in (player.name, *player.former_names))
    names, texts = Names(("them", name) for name in own.values()), log.texts(line.text for line in lines)
    found = {line.position for line in lines if names.named_in(texts.get(line.text, ""))}
    for match in log.find(BankMatch):
        entries = (find_entry(log, position).data for position in match.entries)
        if any(entry.get("player") in ids or entry.get("payee") in ids for entry in entries):
            found.update(match.lines)
    return found
