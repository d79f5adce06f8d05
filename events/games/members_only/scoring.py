"""Closing a round, by its bets or by its result, and finishing the game."""

from collections.abc import Iterable, Sequence

from events.games.dealing import left_of
from events.games.game import Action, Finish, Outcome, Remainder, Taken
from events.games.members_only.pack import CATEGORIES
from events.games.members_only.showing import board as score_board
from events.games.members_only.state import ALL_TOKENS, QUALIFYING, Members, Round
from events.refusal import Refusal
from events.wording import NOTHING, say

Win = tuple[str, str, int]  # player, category, points


def check_score(game: Members, _action: Action) -> None:
    if turns := game.live_round().turns:
        raise Refusal("turns_left", "The round is not over: it is {due}'s turn.", due=turns[0])


def apply_score(game: Members, _action: Action, _step: int) -> tuple[Members, Outcome]:
    round_ = game.live_round()
    kept = {player: dict(tokens) for player, tokens in game.tokens.items()}
    for bet in round_.bets:
        if not bet.holds(round_.laid):
            kept[bet.by][bet.token] -= 1
    tokens = {player: left if sum(left.values()) > 1 else ALL_TOKENS for player, left in kept.items()}
    dealer_due = left_of(game.players, round_.dealer)[0]
    return _award(game._replace(tokens=tokens, dealer_due=dealer_due, round=None, scored=round_), _won_by_bets(round_))


def apply_result(game: Members, result: Action, _step: int) -> tuple[Members, Outcome]:
    tokens = dict.fromkeys(game.players, ALL_TOKENS)
    return _award(game._replace(tokens=tokens, dealer_due=None, round=None, scored=None), _won_by_result(result))


def apply_end(game: Members, _action: Action, _step: int) -> tuple[Members, Outcome]:
    return game._replace(round=None), Outcome(finish=Finish())


def without_void_rounds(steps: Sequence[Taken[Members]]) -> Remainder:
    """Fill the board again from the other rounds, since a category scores only once it has enough points."""
    game = steps[0].before
    for action, before, _, _, is_void in steps:
        if action["type"] in ("score", "result") and not is_void:
            won = _won_by_result(action) if action["type"] == "result" else _won_by_bets(before.live_round())
            game, _ = _award(game, won)
    what_stays = say("The board is added up again without it. Tokens that were lost in it stay lost.")
    return Remainder(NOTHING, {player: game.points(player) for player in game.players}, what_stays, score_board(game))


def _won_by_bets(round_: Round) -> list[Win]:
    return [(bet.by, bet.category, bet.pays) for bet in round_.bets if bet.holds(round_.laid)]


def _won_by_result(result: Action) -> list[Win]:
    return [(player, *gain) for player, gains in result["points"].items() for gain in gains.items()]


def _award(game: Members, won: Iterable[Win]) -> tuple[Members, Outcome]:
    board = {player: dict(row) for player, row in game.board.items()}
    for player, category, points in won:
        total = board[player][category] + points
        board[player][category] = min(total, game.rules.cap or total)
    after = game._replace(board=board)
    gains = {player: after.points(player) - game.points(player) for player in game.players}
    return after, Outcome(points=gains, finish=Finish() if _is_over(after) else None, ends_round=True)


def _is_over(game: Members) -> bool:
    rows = game.board.values()
    if game.rules.one_player_ends:
        return any(min(row.values()) >= QUALIFYING for row in rows)
    return all(any(row[category] >= QUALIFYING for row in rows) for category in CATEGORIES)
