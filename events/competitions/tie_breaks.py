"""The tie-breaks of a competition with a plan, where rounds stand in for a season's nights."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from events.standings.season_table import TIE_BREAKS, Entrant, Merit
from events.wording import Sentence, say

SETTLED = "settled"  # by lot or by the director, when no tie-break is left

ROUND_TIE_BREAKS: dict[str, Sentence] = {
    "wins": TIE_BREAKS["wins"].about,
    "head_to_head": TIE_BREAKS["head_to_head"].about,
    "opponents": say("the sum of their opponents' scores"),
    "best_round": say("the best round, then the next best"),
    "last_round": say("the score of the last round"),
    "points": TIE_BREAKS["points"].about,
    "earlier_stage": say("their places in the stage before"),
}
_AS_IN_A_SEASON = {"best_round": "best_night", "last_round": "last_night"}


def about_tie_break(name: str) -> Sentence:
    """Put a tie-break into words: a plan's, or else a season's."""
    if name == SETTLED:
        return say("lot, or the director's decision")
    return ROUND_TIE_BREAKS.get(name) or TIE_BREAKS[name].about


def merits(
    chosen: Sequence[str],
    opponents: Mapping[str, Fraction],
    earlier_places: Mapping[str, int],
    settled: Sequence[Sequence[str]],
) -> dict[str, Merit]:
    """Give the chosen tie-breaks in their order, followed by the orders in which ties were `settled`, oldest first."""

    def as_settled(one: Entrant, level: Sequence[Entrant]) -> int:
        # An order holds only while it covers everyone who is level, which a correction can change.
        covering = [order for order in settled if all(other.player in order for other in level)]
        return -covering[-1].index(one.player) if covering else 0

    own: dict[str, Merit] = {
        "opponents": lambda one, _: opponents.get(one.player, 0),
        "earlier_stage": lambda one, _: -earlier_places.get(one.player, 0),
    }
    stated = {name: own.get(name) or TIE_BREAKS[_AS_IN_A_SEASON.get(name, name)].merit for name in chosen}
    return stated | {SETTLED: as_settled}
