"""A board's makeable contracts and par."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from events.duplicate.deals import BoardAnswer, whole_deal
from service.usecases.context import Context
from service.usecases.duplicate.solver import READY


class Analysis(TypedDict):
    state: str  # one of `solver.STATES`
    best_play: BoardAnswer | None


def analyse(context: Context, hands: Mapping[str, Sequence[str]], dealer: str, vulnerable: str) -> Analysis | None:
    """Analyse a board, or give None unless three hands are whole. Show it only to someone who may see the hands."""
    if (deal := whole_deal(hands)) is None:
        return None
    state, answer = context.installation.solver.board({"hands": deal, "dealer": dealer, "vulnerable": vulnerable})
    return {"state": state, "best_play": answer}


def known_analysis(
    context: Context, hands: Mapping[str, Sequence[str]], dealer: str, vulnerable: str
) -> Analysis | None:
    """Give an analysis only if it has been worked out already. A page that is a file cannot wait for one."""
    if (deal := whole_deal(hands)) is None:
        return None
    answer = context.installation.solver.known_board({"hands": deal, "dealer": dealer, "vulnerable": vulnerable})
    return {"state": READY, "best_play": answer} if answer else None
