"""Rubber and Chicago: games, part-scores, honours and the bonuses that end them."""

from collections.abc import Iterable

from events.games.bridge.calls import parts
from events.games.bridge.scoring import GAME, game_bonus, score_contract
from events.games.bridge.state import (
    CHICAGO,
    RUBBER,
    VULNERABILITIES,
    Board,
    Bridge,
    Entry,
    Rubber,
    Scored,
    Sides,
    side_points,
)
from events.games.bridge.tricks import TRICKS
from events.games.game import Action, Finish, Outcome
from events.refusal import Refusal

CHICAGO_HANDS = 4


def board_for(game: Bridge, action: Action) -> Board:
    rubber = game.rubber
    assert rubber
    dealer = game.seats.index(action["by"]) if "by" in action else rubber.dealer
    if game.scoring == CHICAGO:
        dealers_side = 1 << dealer % 2
        return Board(None, dealer, VULNERABILITIES[(0, dealers_side, dealers_side, 3)[rubber.hands]])
    return Board(None, dealer, VULNERABILITIES[rubber.games[0] + 2 * rubber.games[1]])


def score_hand(
    game: Bridge, board: Board, contract: str, declarer: int | None, tricks: int | None, step: int
) -> tuple[Bridge, Outcome]:
    rubber = game.rubber
    assert rubber
    entries: list[Entry] = []
    if declarer is not None and tricks is not None:
        rubber, entries = score_in_rubber(game.scoring, rubber, board, contract, declarer, tricks)
    deals_again = game.scoring == CHICAGO and declarer is None
    rubber = rubber._replace(
        dealer=board.dealer if deals_again else (board.dealer + 1) % 4,
        pack=3 - rubber.pack,
        sheet=(*rubber.sheet, *(entry._replace(hand=len(game.scored)) for entry in entries)),
    )
    ns, ew = totals(entries)
    game = game.after_hand(Scored(board, contract, declarer, tricks, ns, ew), step)._replace(rubber=rubber)
    return game, Outcome(points=side_points(game.seats, ns - ew), ends_round=True)


def score_in_rubber(
    scoring: str, rubber: Rubber, board: Board, contract: str, declarer: int, tricks: int
) -> tuple[Rubber, list[Entry]]:
    side, vulnerable = declarer % 2, board.is_vulnerable(declarer)
    below, above, penalty = score_contract(contract, tricks, vulnerable)
    is_game = rubber.part_scores[side] + below >= GAME
    games = _plus(rubber.games, side, is_game)
    part_scores = (0, 0) if is_game else _plus(rubber.part_scores, side, below)
    if scoring == CHICAGO:
        is_over = rubber.hands + 1 == CHICAGO_HANDS
        bonus = Entry(None, side, "game", game_bonus(vulnerable) if is_game else 100 if is_over and below else 0)
    else:
        is_over = games[side] == 2
        bonus = Entry(None, side, "rubber", (500 if games[1 - side] else 700) if is_over else 0)
    entries = [Entry(None, side, "contract", below, is_game), Entry(None, side, "bonus", above)]
    entries += [Entry(None, 1 - side, "penalty", penalty), bonus]
    rubber = rubber._replace(games=games, part_scores=part_scores, hands=rubber.hands + 1, is_over=is_over)
    return rubber, [entry for entry in entries if entry.points]


def totals(entries: Iterable[Entry]) -> Sides:
    sides = (0, 0)
    for entry in entries:
        sides = _plus(sides, entry.side, entry.points)
    return sides


def _plus(sides: Sides, side: int, amount: int) -> Sides:
    return (sides[0], sides[1] + amount) if side else (sides[0] + amount, sides[1])


def check_honours(game: Bridge, honours: Action) -> None:
    game.must_play_rubbers()
    if game.scored_at is None or game.scored[-1].declarer is None:
        raise Refusal("no_honours_now", "Honours are claimed once, straight after a hand with a contract is scored.")
    by, strain = honours["by"], parts(game.scored[-1].contract or "").strain
    cards = _whole_hand(game, game.seat_of(by))
    possible = (_honours_in(cards, strain),) if cards else (150,) if strain == "NT" else (100, 150)
    if honours["points"] not in possible:
        raise Refusal("wrong_honours", "{by} cannot have held {points} for honours.", by=by, points=honours["points"])


def _whole_hand(game: Bridge, seat: int) -> list[str] | None:
    """Return a seat's thirteen cards in the last hand, if the deal or the play shows them all."""
    if game.last_hand is None:
        return None
    cards = [card for card, owner in game.last_hand.hands.owners.items() if owner == game.seats[seat]]
    if not cards and (play := game.last_hand.tricks):
        cards = [card for trick in (*play.completed, play.current) for player, card in trick if player == seat]
    return cards if len(cards) == TRICKS else None


def _honours_in(cards: list[str], strain: str) -> int:
    if strain == "NT":
        return 150 if sum(card[0] == "A" for card in cards) == 4 else 0
    return {4: 100, 5: 150}.get(sum(rank + strain in cards for rank in "AKQJT"), 0)


def apply_honours(game: Bridge, honours: Action, _step: int) -> tuple[Bridge, Outcome]:
    assert game.rubber
    entry = Entry(len(game.scored) - 1, game.seats.index(honours["by"]) % 2, "honours", honours["points"])
    ns, ew = totals([entry])
    last = game.scored[-1]
    scored = (*game.scored[:-1], last._replace(ns=(last.ns or 0) + ns, ew=(last.ew or 0) + ew))
    rubber = game.rubber._replace(sheet=(*game.rubber.sheet, entry))
    return game._replace(scored=scored, scored_at=None, rubber=rubber), Outcome(points=side_points(game.seats, ns - ew))


def check_close(game: Bridge, _action: Action) -> None:
    game.must_play_rubbers()
    game.must_be_seated()


def unfinished_bonuses(scoring: str, rubber: Rubber) -> list[Entry]:
    """Give 300 to a side that alone has a game, and 100 to one that alone has a part-score."""
    if rubber.is_over or scoring != RUBBER:
        return []
    return [
        Entry(None, side, "unfinished", points)
        for held, points in ((rubber.games, 300), (rubber.part_scores, 100))
        for side in (0, 1)
        if held[side] and not held[1 - side]
    ]


def apply_close(game: Bridge, _action: Action, _step: int) -> tuple[Bridge, Outcome]:
    """Close an unfinished rubber, dropping any hand in progress."""
    rubber = game.rubber
    entries = unfinished_bonuses(game.scoring, rubber) if rubber else []
    ns, ew = totals(entries)
    rubber = rubber and rubber._replace(is_over=True, sheet=(*rubber.sheet, *entries))
    outcome = Outcome(points=side_points(game.seats, ns - ew) if entries else {}, ends_round=True)
    return game._replace(hand=None, rubber=rubber, scored_at=None), outcome


def apply_end(game: Bridge, action: Action, step: int) -> tuple[Bridge, Outcome]:
    game, outcome = apply_close(game, action, step)
    return game, outcome._replace(finish=Finish())
