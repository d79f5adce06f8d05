"""What a void hand takes with it: its score, its honours, and all that it added to its rubber."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from events.games.bridge.rubber import CHICAGO_HANDS, score_in_rubber, totals, unfinished_bonuses
from events.games.bridge.showing import RubberView, ScoredHand, rubber_view, scored_hand
from events.games.bridge.state import CHICAGO, DUPLICATE, VULNERABILITIES, Bridge, Entry, Rubber, Scored, side_points
from events.games.game import Remainder, Taken, other_rounds
from events.wording import NOTHING, say

_NEW_RUBBER = Rubber(dealer=0, pack=1)


class RuledHand(ScoredHand):
    void: bool


class RuledSheet(TypedDict):
    """The score sheet without the void hands."""

    hands: list[RuledHand]
    rubber: RubberView | None
    vulnerable: str | None  # in the hand to come; None where void hands make no difference to it


def without_void_hands(steps: Sequence[Taken[Bridge]]) -> Remainder:
    """Score each rubber again without its void hands. It still ends where it ended at the table."""
    scoring = steps[0].before.scoring
    if scoring == DUPLICATE:
        scored = [(step.after.scored[-1], step.is_void) for step in steps if _scores_a_hand(step)]
        sheet = RuledSheet(hands=[_ruled_hand(*hand) for hand in scored], rubber=None, vulnerable=None)
        what_stays = say("The board loses this score. The other boards stay.")
        return other_rounds(steps)._replace(what_stays=what_stays, sheet=sheet)
    if scoring == CHICAGO:
        what_stays = say("It keeps its place among the four hands, so the later ones keep their vulnerability.")
    else:
        what_stays = say(
            "The other hands are scored again without it: games, vulnerability and bonuses all follow. "
            "The rubber still ends where it ends at the table, and counts as unfinished if a game is then missing."
        )
    scorer = _Scorer(scoring)
    for step in steps:
        scorer.take(step)
    return Remainder(NOTHING, scorer.points, what_stays, scorer.sheet(steps[-1].after))


class _Scorer:
    """Keeps the score of rubbers, or of Chicago, as if the void hands had not been played."""

    def __init__(self, scoring: str) -> None:
        self.points, self._scoring, self._rubber = Counter[str](), scoring, _NEW_RUBBER
        self._hands: list[tuple[Scored, bool]] = []  # each with whether it is void

    def take(self, step: Taken[Bridge]) -> None:
        action, before, after, _, is_void = step
        is_hand = _scores_a_hand(step)
        if after.is_seated and not before.is_seated:
            self._rubber = _NEW_RUBBER
        if is_hand:
            self._score_hand(before, after.scored[-1], is_void)
        elif action["type"] == "honours" and not is_void:
            side = before.seats.index(action["by"]) % 2
            self._add_to_hand(before, [Entry(None, side, "honours", action["points"])])
        if before.is_seated and not after.is_seated:
            self._write(before, unfinished_bonuses(self._scoring, self._rubber) if is_hand or not is_void else [])
            self._rubber = self._rubber._replace(is_over=True)

    def sheet(self, game: Bridge) -> RuledSheet:
        goes_on = self._scoring != CHICAGO and game.is_seated
        return RuledSheet(
            hands=[_ruled_hand(*hand) for hand in self._hands],
            rubber=rubber_view(self._rubber._replace(pack=game.rubber.pack)) if game.rubber else None,
            vulnerable=_vulnerable(self._to_play()) if goes_on else None,
        )

    def _score_hand(self, game: Bridge, hand: Scored, is_void: bool) -> None:
        entries: list[Entry] = []
        if self._scoring != CHICAGO:
            hand = hand._replace(board=hand.board._replace(vulnerable=_vulnerable(self._to_play())))
        if hand.contract is not None and hand.declarer is not None and hand.tricks is not None:
            rubber = self._to_play()
            if is_void:
                is_over = self._scoring == CHICAGO and rubber.hands + 1 == CHICAGO_HANDS
                self._rubber = rubber._replace(hands=rubber.hands + 1, is_over=is_over)
            else:
                self._rubber, entries = score_in_rubber(
                    self._scoring, rubber, hand.board, hand.contract, hand.declarer, hand.tricks
                )
        self._hands.append((hand._replace(ns=0, ew=0), is_void))
        self._add_to_hand(game, entries)

    def _to_play(self) -> Rubber:
        """Give the rubber of the next hand. One that ends sooner than it did at the table runs on, on one sheet."""
        return _NEW_RUBBER._replace(sheet=self._rubber.sheet) if self._rubber.is_over else self._rubber

    def _add_to_hand(self, game: Bridge, entries: Sequence[Entry]) -> None:
        (hand, is_void), (ns, ew) = self._hands[-1], totals(entries)
        self._hands[-1] = hand._replace(ns=(hand.ns or 0) + ns, ew=(hand.ew or 0) + ew), is_void
        self._write(game, [entry._replace(hand=len(self._hands) - 1) for entry in entries])

    def _write(self, game: Bridge, entries: Sequence[Entry]) -> None:
        ns, ew = totals(entries)
        self.points.update(side_points(game.seats, ns - ew))
        self._rubber = self._rubber._replace(sheet=(*self._rubber.sheet, *entries))


def _scores_a_hand(step: Taken[Bridge]) -> bool:
    return len(step.after.scored) > len(step.before.scored)


def _vulnerable(rubber: Rubber) -> str:
    return VULNERABILITIES[rubber.games[0] + 2 * rubber.games[1]]


def _ruled_hand(hand: Scored, is_void: bool) -> RuledHand:
    return RuledHand(**scored_hand(hand._replace(ns=0, ew=0) if is_void else hand), void=is_void)
