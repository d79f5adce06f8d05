"""A table's totals once some of its rounds are void. Each game says what such a round takes with it."""

from collections.abc import Container, Sequence
from fractions import Fraction
from typing import Any

from events.games.game import Action, Remainder, Taken
from events.games.play import Play, summed
from events.ranking import whole_shares


def round_numbers(play: Play, actions: Sequence[Action]) -> list[int]:
    """Give the round of each action, counted from 0."""
    moves, tally = play.game.moves, play.tally
    return [tally.round_at(step) - moves[action["type"]].adds_to_round for step, action in enumerate(actions)]


def taken_steps(opening: Play, actions: Sequence[Action], void_steps: Container[int]) -> list[Taken[Any]]:
    """Apply a table's actions again, keeping the game's state before and after each."""
    game, state, steps = opening.game, opening.state, []
    for step, action in enumerate(actions):
        after, outcome = game.moves[action["type"]].apply(state, action, step)
        steps.append(Taken(action, state, after, outcome, step in void_steps))
        state = after
    return steps


def without_rounds(opening: Play, actions: Sequence[Action], void_steps: Container[int]) -> Remainder:
    """Add up a table without the void steps, and before any stake."""
    steps = taken_steps(opening, actions, void_steps)
    remainder, last = opening.game.without_void(steps), steps[-1].outcome
    pot = -sum(remainder.chips.values())
    if not (pot and last.finish):
        return remainder
    # A void round shared its pot with another. A finished table keeps no chips, so they follow the last of that pot.
    sharers = [player for player, chips in last.chips.items() if chips > 0] or list(opening.tally.chips)
    shares = whole_shares(dict.fromkeys(sharers, Fraction(pot, len(sharers))))
    return remainder._replace(chips=summed(remainder.chips, shares))
