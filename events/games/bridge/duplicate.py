"""Duplicate: numbered boards, and hands that stand alone."""

from collections.abc import Callable

from events.games.bridge.calls import PASSED_OUT, SEATS
from events.games.bridge.scoring import duplicate_score
from events.games.bridge.state import DUPLICATE, VULNERABILITIES, Board, Bridge, Scored, side_points
from events.games.game import Action, Boards, Outcome
from events.refusal import Refusal


def standard_board(number: int) -> Board:
    """Give a board number its standard dealer and vulnerability.

    The dealer goes round in four boards, and the vulnerability shifts by one after every four.
    """
    place = (number - 1) % 16
    return Board(number, place % 4, VULNERABILITIES[(place + place // 4) % 4])


def board_for(game: Bridge, action: Action) -> Board:
    """The board that an action names, or else the one to be dealt again, or else the one after the last."""
    last = game.scored[-1].board.number if game.scored else None
    board = standard_board(action.get("board", (last or 0) + 1))
    if game.dropped and "board" not in action:
        board = game.dropped
    dealer = game.seats.index(action["by"]) if "by" in action else board.dealer
    return Board(board.number, dealer, action.get("vulnerable", board.vulnerable))


def boards(game: Bridge) -> Boards | None:
    """The boards that a duplicate table has played and is playing. Rubber and Chicago tables have none."""
    if game.scoring != DUPLICATE:
        return None
    latest = game.hand or game.last_hand
    return Boards(
        finished=[hand.board.number or 0 for hand in game.scored],
        current=(game.hand.board.number or 0) if game.hand else None,
        seats=dict(zip(game.seats, SEATS, strict=True)),
        has_own_cards=bool(latest and latest.hands.known),
    )


def score_ns(board: Board, contract: str | None, declarer: int | None, tricks: int | None) -> int | None:
    if contract == PASSED_OUT:
        return 0
    if contract is None or declarer is None or tricks is None:
        return None
    score = duplicate_score(contract, tricks, board.is_vulnerable(declarer))
    return -score if declarer % 2 else score


def score_hand(
    game: Bridge,
    board: Board,
    contract: str | None,
    declarer: int | None,
    tricks: int | None,
    step: int,
    stated: int | None = None,
) -> tuple[Bridge, Outcome]:
    score = score_ns(board, contract, declarer, tricks) if stated is None else stated
    ns, ew = (None, None) if score is None else (max(score, 0), max(-score, 0))
    game = game.after_hand(Scored(board, contract, declarer, tricks, ns, ew), step)
    return game, Outcome(points=points_for(game, score or 0), ends_round=True)


def points_for(game: Bridge, score_ns: int) -> dict[str, int]:
    return side_points(game.seats, score_ns)


def only_at_duplicate(check: Callable[[Bridge, Action], object]) -> Callable[[Bridge, Action], object]:
    def guarded(game: Bridge, action: Action) -> object:
        if game.scoring != DUPLICATE:
            raise Refusal("only_at_duplicate", "This is only for duplicate. Record a `result`.")
        for field in ("by", "declarer"):
            if field in action:
                game.seat_of(action[field])
        return check(game, action)

    return guarded
