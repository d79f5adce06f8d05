"""What a void hand takes with it: its score, its honours, and all that it added to its rubber."""

from collections import Counter
from collections.abc import Sequence

from events.games.bridge.rubber import CHICAGO_HANDS, score_in_rubber, totals, unfinished_bonuses
from events.games.bridge.state import CHICAGO, DUPLICATE, VULNERABILITIES, Bridge, Entry, Rubber, Scored, side_points
from events.games.game import Remainder, Taken, other_rounds
from events.wording import NOTHING, say

_NEW_RUBBER = Rubber(dealer=0, pack=1)


def without_void_hands(steps: Sequence[Taken[Bridge]]) -> Remainder:
    """Score each rubber again without its void hands. It still ends where it ended at the table."""
    scoring = steps[0].before.scoring
    if scoring == DUPLICATE:
        return other_rounds(steps)._replace(what_stays=say("The board loses this score. The other boards stay."))
    points, rubber = Counter[str](), _NEW_RUBBER
    for action, before, after, outcome, is_void in steps:
        entries: list[Entry] = []
        is_hand = len(after.scored) > len(before.scored)
        if is_hand:
            rubber, entries = _after_hand(scoring, _NEW_RUBBER if rubber.is_over else rubber, after.scored[-1], is_void)
        elif action["type"] == "honours" and not is_void:
            points.update(outcome.points)
        if before.is_seated and not after.is_seated:
            entries += unfinished_bonuses(scoring, rubber) if is_hand or not is_void else []
            rubber = _NEW_RUBBER
        ns, ew = totals(entries)
        points.update(side_points(before.seats, ns - ew))
    if scoring == CHICAGO:
        what_stays = say("It keeps its place among the four hands, so the later ones keep their vulnerability.")
    else:
        what_stays = say(
            "The other hands are scored again without it: games, vulnerability and bonuses all follow. "
            "The rubber still ends where it ends at the table, and counts as unfinished if a game is then missing."
        )
    return Remainder(NOTHING, points, what_stays)


def _after_hand(scoring: str, rubber: Rubber, hand: Scored, is_void: bool) -> tuple[Rubber, list[Entry]]:
    if hand.contract is None or hand.declarer is None or hand.tricks is None:
        return rubber, []
    if is_void:
        hands = rubber.hands + 1
        return rubber._replace(hands=hands, is_over=scoring == CHICAGO and hands == CHICAGO_HANDS), []
    board = hand.board
    if scoring != CHICAGO:
        board = board._replace(vulnerable=VULNERABILITIES[rubber.games[0] + 2 * rubber.games[1]])
    return score_in_rubber(scoring, rubber, board, hand.contract, hand.declarer, hand.tricks)
