"""The ways in which a hand closes. Cards that were not shown at the table stay hidden for good."""

from collections.abc import Mapping

from events.games.game import Action, Finish, Outcome
from events.games.picket.state import Hand, Picket, Settled
from events.games.play import summed
from events.refusal import Refusal


def settle(game: Picket, hand: Hand) -> tuple[Picket, Outcome]:
    best_first = list(hand.still_in)
    if len(best_first) > 1:
        best_first.sort(key=lambda player: game.pack.strength(hand.shown[player]), reverse=True)
    taken = _shares(hand.put_in, best_first, game.stacks)
    stacks = summed(game.stacks, taken)
    game = Picket(game.rules, game.pack, game.company, stacks, game.dealer, last=Settled(taken, hand.shown))
    return game, Outcome(taken, ends_round=True, concealed=hand.unshown)


def _shares(put_in: Mapping[str, int], best_first: list[str], stacks: Mapping[str, int]) -> dict[str, int]:
    """Share out the pot, best hand first.

    A hand takes all that is left or, if its player is all in, up to their own contribution from each player.
    """
    if stacks[best_first[0]]:
        return {best_first[0]: pot} if (pot := sum(put_in.values())) else {}
    taken, served = dict.fromkeys(put_in, 0), 0
    for player in best_first:
        limit = max(put_in.values()) if stacks[player] else put_in[player]
        taken[player] = sum(max(0, min(chips, limit) - served) for chips in put_in.values())
        served = max(served, limit)
    unclaimed = {player: max(0, chips - served) for player, chips in put_in.items()}
    return {player: chips for player, chips in summed(taken, unclaimed).items() if chips}


def check_result(game: Picket, result: Action) -> None:
    game.company.must_not_have_left(*result["chips"])
    if total := sum(result["chips"].values()):
        raise Refusal("not_zero_sum", "The gains and losses add up to {total}, and must add up to 0.", total=total)
    stacks = _undone(game)[0].stacks
    for player, gain in result["chips"].items():
        if -gain > stacks[player]:
            raise Refusal(
                "beyond_stack",
                "{player} cannot lose {loss} from a stack of {stack}. Record any top-up first.",
                player=player,
                loss=-gain,
                stack=stacks[player],
            )


def apply_result(game: Picket, result: Action, _step: int) -> tuple[Picket, Outcome]:
    game, outcome = _undone(game)
    game = game._replace(stacks=summed(game.stacks, result["chips"]), dealer=None, last=None)
    return game, outcome._replace(chips=summed(outcome.chips, result["chips"]))


def check_misdeal(game: Picket, _action: Action) -> None:
    game.live_hand()


def apply_misdeal(game: Picket, _action: Action, _step: int) -> tuple[Picket, Outcome]:
    return _undone(game._replace(deals_again=True))


def apply_end(game: Picket, _action: Action, _step: int) -> tuple[Picket, Outcome]:
    game, outcome = _undone(game)
    return game, outcome._replace(finish=Finish())


def _undone(game: Picket) -> tuple[Picket, Outcome]:
    """Give back the antes and stakes of any hand in progress."""
    if game.hand is None:
        return game, Outcome(ends_round=True)
    refunds = game.hand.put_in
    outcome = Outcome(refunds, ends_round=True, concealed=game.hand.unshown)
    return game._replace(stacks=summed(game.stacks, refunds), hand=None), outcome
