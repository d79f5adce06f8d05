"""The players of each pair, from the names that a file gives to pairs."""

from collections.abc import Mapping

from events.texts import name_key
from events.wording import Sentence, quoted, say
from service.formats.bridge.sessions import Session

_ANDS = ("&", " and ", " et ", " und ", " и ")
_BETWEEN = (";", " - ", "–", "—", "/", "+", *_ANDS, "-")  # the surest first: a hyphen may also be part of a name
_UNCLEAR = say("these are not clearly two players. The pair keeps its place; name them on the Duplicate page.")
_REPEATED = say("a name comes twice in the file, and is taken for two people. Merge them if they are one.")
_SHORT = say("the first player may lack a surname. Check the name on the roster.")


def players_of(session: Session, numbers: Mapping[str, str], line: int, doubts: list[Sentence]) -> dict[str, list[str]]:
    """Give each numbered pair its two players, where the file is clear, and note in `doubts` where it is not."""
    pairs, seen = {}, set[str]()
    for pair, number in numbers.items() if session.names else ():
        names, at = session.names.get(pair, ""), session.named_on.get(pair, line)
        between = next((sign for sign in _BETWEEN if sign in names), "-")
        players = [name.strip() for name in names.split(between)]
        cause: Sentence | None = _UNCLEAR
        if len(players) == 2 and all(name.strip("?-") for name in players):
            pairs[number], keys = players, set(map(name_key, players))
            shares_surname = between in _ANDS and " " not in players[0] and " " in players[1]
            cause = _REPEATED if len(keys - seen) < 2 else _SHORT if shares_surname else None
            seen |= keys
        if cause:
            named = f"{number} {quoted(names)}"
            doubts.append(say("Line {line}, pair {pair}: {cause}", line=at, pair=named, cause=cause))
    return pairs
