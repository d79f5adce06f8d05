"""Who owes a turn."""

from collections.abc import Mapping

from events.games.picket.state import Hand


def with_turn_passed_on(hand: Hand, stacks: Mapping[str, int]) -> Hand:
    """Update who is to act: drop those who need no turn, and begin the second circuit once the first is over."""
    able = tuple(filter(stacks.get, hand.still_in))
    if len(able) == 1 and hand.stakes[able[0]] == hand.highest_stake:
        able = ()  # nobody is left to bet against, and there is nothing to answer
    to_act = hand.to_act if able == hand.still_in else tuple(player for player in hand.to_act if player in able)
    if hand.first_circuit and not to_act:
        return hand._replace(to_act=able, first_circuit=False)
    return hand if to_act == hand.to_act else hand._replace(to_act=to_act)
