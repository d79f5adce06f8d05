"""What picket counts for each player. None of it rests on a card that was not shown."""

from collections import Counter
from collections.abc import Iterator

from events.games.game import Counted, PlayedRounds, Statistic
from events.games.picket.state import Picket
from events.wording import say

STATISTICS = (
    Statistic("hands", say("Hands played")),
    Statistic("hands_won", say("Hands won"), "hands"),
    Statistic("folds", say("Hands folded"), "hands"),
    Statistic("showdowns", say("Showdowns"), "hands"),
    Statistic("showdowns_won", say("Showdowns won"), "showdowns"),
)


def count(rounds: PlayedRounds[Picket], _last: Picket) -> Iterator[Counted]:
    for steps in rounds:
        before, after, gains = steps[-1].before, steps[-1].after, Counter[str]()
        for step in steps:
            gains.update(step.outcome.chips)
            if step.action["type"] == "fold":
                yield step.action["by"], "folds"
        shown = after.last.shown if after.last else ()
        for player in {*(before.hand.antes if before.hand else before.with_chips), *filter(gains.get, gains)}:
            is_won, has_shown = gains[player] > 0, player in shown and len(shown) > 1
            met = {"hands": True, "hands_won": is_won, "showdowns": has_shown, "showdowns_won": has_shown and is_won}
            yield from ((player, name) for name in met if met[name])
