"""What could be recorded next: a game's proposals, filtered by the same rules that judge actions."""

from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict, cast

from events.games.game import Action, Offer, Sees
from events.games.play import Play
from events.refusal import Refusal


class NextAction(TypedDict):
    """An offer as the API gives it. It also holds any other field of the action that is already settled."""

    type: str
    by: NotRequired[str]
    choices: NotRequired[dict[str, Sequence[object]]]
    ranges: NotRequired[dict[str, list[int]]]  # the least and the most
    needs: NotRequired[list[str]]  # the fields that the scorer fills in freely


def offers(play: Play, sees: Sees) -> Iterator[Offer]:
    """Everything that can be recorded now without an irregularity."""
    if play.finished:
        return
    for offer in play.game.propose(play.state, sees):
        probe = {**offer.action, **offer.needs, **{name: least for name, (least, _) in offer.ranges.items()}}
        if not offer.choices:
            if offer.hidden or _is_regular(play, probe):
                yield offer
            continue
        [(name, candidates)] = offer.choices.items()
        if accepted := [value for value in candidates if _is_regular(play, probe | {name: value})]:
            yield offer._replace(choices={name: accepted})


def next_actions(play: Play, sees: Sees) -> list[NextAction]:
    return [_described(offer) for offer in offers(play, sees)]


def _is_regular(play: Play, action: Action) -> bool:
    move = play.game.moves[action["type"]]
    try:
        move.check(play.state, action)
    except Refusal:
        return False
    return not (move.irregularities and any(move.irregularities(play.state, action)))


def _described(offer: Offer) -> NextAction:
    ranges = {name: list(bounds) for name, bounds in offer.ranges.items()}
    open_parts = {"choices": dict(offer.choices), "ranges": ranges, "needs": [*offer.needs, *offer.hidden]}
    return cast(NextAction, offer.action | {part: value for part, value in open_parts.items() if value})
