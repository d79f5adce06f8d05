"""Working out whose turn an entry was, since a pad with no link cannot know."""

from collections import defaultdict

from events.games.game import Action
from events.games.offers import offers
from events.games.play import Play, read_action
from events.refusal import Refusal

DUE = "due"  # as `by`: whoever the rules expect
MOST = "most"  # as a figure of theirs: as much as the rules allow


def read_entry(play: Play, given: object) -> Action:
    """Read an action from a pad, filling in `DUE` and `MOST`. It uses only what an onlooker may know."""
    if type(given) is not dict or given.get("by") != DUE:
        return read_action(play.game, given)
    kind, filled = str(given.get("type")), dict(given)
    players: defaultdict[str, set[str]] = defaultdict(set)
    for offer in offers(play, ()):
        players[offer.action["type"]].update(
            [offer.action["by"]] if "by" in offer.action else offer.choices.get("by", ())
        )
        if offer.action["type"] == kind:
            filled |= {name: most for name, (_, most) in offer.ranges.items() if given.get(name) == MOST}
    if len(players[kind]) > 1:
        raise Refusal("nobody_due", "More than one player could have done this. Enter it again, and say who.")
    # Where nobody may do it, the rules say best why not, when it is tried for whoever has the turn.
    with_turn = (due for due in (players[kind], *players.values()) if len(due) == 1)
    [filled["by"]] = next(with_turn, list(play.tally.chips)[:1])
    if MOST in filled.values():
        raise Refusal("no_stake_now", "Nothing can be staked in this way now.")
    return read_action(play.game, filled)
