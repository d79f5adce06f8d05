"""What a viewer sees of the table, and what could be recorded next."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import TypedDict

from events.games.game import GameView, HandView, Offer, Sees, VerdictExtras
from events.games.members_only.pack import CATEGORIES, COPIES, NEGATIVE, NO_CARDS, Cards, count_of, listed
from events.games.members_only.state import ALL_TOKENS, LAST_AT_MOST, PAYS, Bet, Members, Round


class ScoreBoard(VerdictExtras):
    board: dict[str, dict[str, int]]  # each player's points in each category


class Column(TypedDict):
    category: str
    plain: int
    negative: int
    count: int


class Space(TypedDict):
    space: int
    says: str
    pays: int


class BetView(TypedDict):
    by: str
    category: str
    space: int
    token: str
    white: bool
    pays: int
    holds: bool


class MembersView(GameView, ScoreBoard):
    phase: str
    dealer: str | None
    turn: str | None
    may_bet: str | None
    categories: list[Column]
    spaces: list[Space]
    bets: list[BetView]
    tokens: dict[str, dict[str, int]]


def board(game: Members) -> ScoreBoard:
    return {"board": {player: dict(row) for player, row in game.board.items()}}


def view(game: Members, sees: Sees) -> MembersView:
    """Show the table to a viewer. Between rounds, the cards and bets of the round just scored are still on show."""
    live, on_show = game.round, game.round or game.scored
    laid, bets = (on_show.laid, on_show.bets) if on_show else (NO_CARDS, ())
    return {
        "phase": "deal" if live is None else "play" if live.turns else "score",
        "players": list(game.players),
        "dealer": live.dealer if live else game.dealer_due,
        "turn": live.turns[0] if live and live.turns else None,
        "may_bet": live.may_bet if live else None,
        "categories": [_column(category, laid) for category in CATEGORIES],
        "spaces": [
            {"space": space, "says": "at_most" if space <= LAST_AT_MOST else "at_least", "pays": pays}
            for space, pays in PAYS.items()
        ],
        "bets": [_bet(bet, laid) for bet in bets],
        "tokens": {player: _tokens(game, player) for player in game.players},
        "hands": {player: _hand(live, player, sees) for player in game.players} if live else {},
        **board(game),
    }


def _column(category: str, laid: Cards) -> Column:
    plain, negative = laid[category], laid[NEGATIVE[category]]
    return {"category": category, "plain": plain, "negative": negative, "count": count_of(category, laid)}


def _bet(bet: Bet, laid: Cards) -> BetView:
    by, category, space, token, white = bet
    return BetView(
        by=by, category=category, space=space, token=token, white=white, pays=bet.pays, holds=bet.holds(laid)
    )


def _tokens(game: Members, player: str) -> dict[str, int]:
    has_white = game.round is None or game.round.has_white(player)
    return {token: game.in_hand(player, token) for token in ALL_TOKENS} | {"white": int(has_white)}


def _hand(round_: Round, player: str, sees: Sees) -> HandView:
    is_seen = player in round_.hands and player in sees
    return {"count": 2 * round_.turns.count(player) + 1, "cards": listed(round_.hands[player]) if is_seen else None}


def propose(game: Members, sees: Sees) -> Iterator[Offer]:
    if round_ := game.round:
        yield _play(round_, sees) if round_.turns else Offer({"type": "score"})
        if round_.may_bet:
            yield from _bets(round_.may_bet)
        yield Offer({"type": "misdeal"})
    else:
        yield Offer({"type": "deal"}, choices={"by": game.players}, needs={"up": list(CATEGORIES[:2])})
        for kind in ("shuffle", "cut"):
            yield Offer({"type": kind}, choices={"by": game.players})
    yield Offer({"type": "result"}, needs={"points": {}})
    yield Offer({"type": "end"})


def _play(round_: Round, sees: Sees) -> Offer:
    """Offer the next play, listing the possible cards only if that gives away no hidden hand.

    What an unknown hand can play depends on every known one.
    """
    by = round_.turns[0]
    action = {"type": "play", "by": by}
    if all(player in sees for player in ([by] if by in round_.hands else round_.hands)):
        return Offer(action, choices={"cards": list(map(list, combinations_with_replacement(COPIES, 2)))})
    return Offer(action, hidden=("cards",))


def _bets(by: str) -> Iterator[Offer]:
    for category, token, white in product(CATEGORIES, ALL_TOKENS, ({}, {"white": True})):
        yield Offer({"type": "bet", "by": by, "category": category, "token": token, **white}, {"space": list(PAYS)})
