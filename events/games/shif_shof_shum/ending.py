"""The three ways to finish: the last player in, a result, and abandoning the game."""

from collections.abc import Sequence

from events.games.game import Action, Finish, Outcome
from events.games.shif_shof_shum.state import Shif
from events.ranking import places_by
from events.refusal import Refusal


def take_the_bank(game: Shif, winner: str, going_out: Sequence[str]) -> tuple[Shif, Outcome]:
    """Finish the table, giving the winner every chip.

    Whoever lasted longer places higher. Losers whose order nobody gave share second place.
    """
    out = (*game.out, *going_out)
    lasted = dict.fromkeys(game.players, len(out)) | {player: turn for turn, player in enumerate(out)}
    places = places_by(lasted | {winner: len(out) + 1})
    chips = dict.fromkeys(game.players, 0) | {winner: game.starting_chips * len(game.players)}
    changes = {player: chips[player] - game.chips[player] for player in game.players}
    return game._replace(chips=chips, out=out, deal=None), Outcome(changes, finish=Finish(places))


def check_result(game: Shif, result: Action) -> None:
    if not game.chips[result["winner"]]:
        raise Refusal("player_out", "{by} has no chips left and is out.", by=result["winner"])
    losers = [player for player in game.still_in if player != result["winner"]]
    if "out" in result and sorted(result["out"]) != sorted(losers):
        raise Refusal(
            "wrong_losers", "`out` must list exactly the others who are still in: {losers}.", losers=losers
        ).on_a_page("Give the order of all the others who are still in, or of none: {losers}.")


def apply_result(game: Shif, result: Action, _step: int) -> tuple[Shif, Outcome]:
    return take_the_bank(game, result["winner"], result.get("out", []))


def apply_end(game: Shif, _action: Action, _step: int) -> tuple[Shif, Outcome]:
    refunds = {player: game.starting_chips - chips for player, chips in game.chips.items()}
    game = game._replace(chips=dict.fromkeys(game.players, game.starting_chips), out=(), deal=None)
    return game, Outcome(refunds, finish=Finish(winners=()))
