"""Shuffle, cut and deal, with the two packs."""

from collections.abc import Iterator

from events.games.bridge import duplicate, rubber
from events.games.bridge.auction import Auction
from events.games.bridge.state import DUPLICATE, Board, Bridge, Hand
from events.games.bridge.tricks import TRICKS
from events.games.cards import PACKS
from events.games.dealing import must_be_dealt, must_be_due_to_deal, wrong_dealer
from events.games.game import QUIET, Action, Finding, Outcome
from events.games.hands import deal_hands, must_be_dealable, must_be_distinct
from events.refusal import Refusal
from events.wording import say

PACK = PACKS[52]
THINNEST_CUT = 4


def board_for(game: Bridge, action: Action) -> Board:
    return duplicate.board_for(game, action) if game.scoring == DUPLICATE else rubber.board_for(game, action)


def check_deal_due(game: Bridge, _action: Action) -> None:
    game.must_be_seated()
    must_be_due_to_deal(game.hand is None)


def apply_preparation(game: Bridge, _action: Action, _step: int) -> tuple[Bridge, Outcome]:
    return game._replace(scored_at=None), QUIET


def irregular_shuffle(game: Bridge, shuffle: Action) -> Iterator[Finding]:
    if game.rubber:
        by, dealer, left = shuffle["by"], game.seats[game.rubber.dealer], game.seats[game.rubber.dealer - 3]
        if by not in (dealer, left):
            yield Finding("wrong_shuffler", by, say("{by} shuffled when it was for {due} to shuffle.", by=by, due=left))


def irregular_cut(game: Bridge, cut: Action) -> Iterator[Finding]:
    by = cut["by"]
    if game.rubber and by != (right := game.seats[game.rubber.dealer - 1]):
        yield Finding("wrong_cutter", by, say("{by} cut when it was for {due} to cut.", by=by, due=right))
    if not THINNEST_CUT <= cut.get("cards", THINNEST_CUT) <= len(PACK) - THINNEST_CUT:
        yield Finding("thin_cut", by, say("{by}'s cut left fewer than four cards in one part.", by=by))


def check_deal(game: Bridge, deal: Action) -> None:
    check_deal_due(game, deal)
    must_fit_scoring(game, deal, duplicate_only=("board", "vulnerable"))
    if "by" in deal:
        game.seat_of(deal["by"])
    elif game.scoring != DUPLICATE:
        raise (
            Refusal("missing_field", "`{field}` is missing.", field="by")
            .on_a_page("Something is not filled in.")
            .adding(field="by")
        )
    if "hands" in deal and "order" in deal:
        raise Refusal("hands_and_order", "Give either the `hands` or the `order` of the pack, not both.")
    must_be_distinct(deal.get("order", ()))
    must_be_dealable(PACK, game.seats, TRICKS, deal.get("hands", {}))


def must_fit_scoring(game: Bridge, action: Action, duplicate_only: tuple[str, ...]) -> None:
    for field in duplicate_only if game.scoring != DUPLICATE else ():
        if field in action:
            raise Refusal("unknown_field", "`{field}` is only for duplicate.", field=field).adding(field=field)


def irregular_deal(game: Bridge, deal: Action) -> Iterator[Finding]:
    if game.rubber:
        yield from wrong_dealer(deal["by"], game.seats[game.rubber.dealer])
        if deal.get("pack", game.rubber.pack) != game.rubber.pack:
            yield Finding("wrong_pack", deal["by"], say("{by} dealt with the wrong pack.", by=deal["by"]))


def apply_deal(game: Bridge, deal: Action, _step: int) -> tuple[Bridge, Outcome]:
    board = board_for(game, deal)
    known = _dealt_out(game, board.dealer, deal["order"]) if "order" in deal else deal.get("hands", {})
    hand = Hand(board, deal_hands(PACK, game.seats, TRICKS, known), Auction(board.dealer))
    running = game.rubber and game.rubber._replace(dealer=board.dealer, pack=deal.get("pack", game.rubber.pack))
    return game._replace(hand=hand, rubber=running, scored_at=None), QUIET


def _dealt_out(game: Bridge, dealer: int, order: list[str]) -> dict[str, list[str]]:
    direction = -1 if game.counter_clockwise else 1
    return {game.seats[(dealer + 1 + turn * direction) % 4]: order[turn::4] for turn in range(4)}


def check_redeal(game: Bridge, _action: Action) -> None:
    must_be_dealt(game.hand is not None)


def apply_redeal(game: Bridge, _action: Action, _step: int) -> tuple[Bridge, Outcome]:
    assert game.hand
    return game._replace(hand=None, dropped=game.hand.board), Outcome(ends_round=True)
