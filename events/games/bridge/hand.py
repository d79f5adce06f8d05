"""The actions of one hand, from the first call to its result."""

from collections.abc import Iterator

from events.games.bridge import duplicate, rubber
from events.games.bridge.auction import Auction
from events.games.bridge.calls import PASSED_OUT, parts
from events.games.bridge.dealing import board_for, must_fit_scoring
from events.games.bridge.state import DUPLICATE, Board, Bridge, Hand
from events.games.bridge.tricks import TRICKS, Discard, Tricks
from events.games.dealing import must_be_dealt
from events.games.game import QUIET, Action, Finding, Outcome
from events.refusal import Refusal
from events.wording import say


def score_hand(
    game: Bridge, board: Board, contract: str, declarer: int | None, tricks: int | None, step: int
) -> tuple[Bridge, Outcome]:
    score = duplicate.score_hand if game.scoring == DUPLICATE else rubber.score_hand
    return score(game, board, contract, declarer, tricks, step)


def _must_be_in_auction(game: Bridge) -> Auction:
    must_be_dealt(game.hand is not None)
    assert game.hand
    if game.hand.tricks:
        raise Refusal("auction_over", "The contract is settled: {contract}.", contract=game.hand.tricks.contract)
    return game.hand.auction


def check_call(game: Bridge, call: Action) -> None:
    _must_be_in_auction(game).must_allow(game.seat_of(call["by"]), call["call"])


def irregular_call(game: Bridge, call: Action) -> Iterator[Finding]:
    assert game.hand
    auction, by = game.hand.auction, call["by"]
    if by != game.seats[auction.turn]:
        yield Finding(
            "call_out_of_turn", by, say("{by} called when it was {due}'s turn.", by=by, due=game.seats[auction.turn])
        )
    if auction.is_insufficient(call["call"]):
        yield Finding(
            "insufficient_bid", by, say("{by}'s {bid} does not beat {last}.", by=by, bid=call["call"], last=auction.bid)
        )


def apply_call(game: Bridge, call: Action, step: int) -> tuple[Bridge, Outcome]:
    assert game.hand
    auction = game.hand.auction.after(game.seats.index(call["by"]), call["call"])
    game = game.with_hand(game.hand._replace(auction=auction))
    assert game.hand
    if not auction.is_over:
        return game, QUIET
    if auction.declarer is None:
        return score_hand(game, game.hand.board, PASSED_OUT, None, None, step)
    return _settled(game, auction.contract, auction.declarer), QUIET


def check_contract(game: Bridge, action: Action) -> None:
    _must_be_in_auction(game)
    game.seat_of(action["declarer"])


def apply_contract(game: Bridge, action: Action, _step: int) -> tuple[Bridge, Outcome]:
    return _settled(game, action["contract"], game.seats.index(action["declarer"])), QUIET


def _settled(game: Bridge, contract: str, declarer: int) -> Bridge:
    assert game.hand
    tricks = Tricks(contract, declarer, parts(contract).strain, (declarer + 1) % 4)
    return game.with_hand(game.hand._replace(tricks=tricks))


def _must_be_in_play(game: Bridge) -> Tricks:
    must_be_dealt(game.hand is not None)
    assert game.hand
    if game.hand.tricks is None:
        raise Refusal("no_contract", "There is no contract yet. Finish the auction, or record the contract.")
    return game.hand.tricks


def check_play(game: Bridge, play: Action) -> None:
    tricks = _must_be_in_play(game)
    assert game.hand
    if game.seat_of(play["by"]) != tricks.turn and tricks.current:
        raise Refusal(
            "out_of_turn", "It is {due}'s turn to play, not {by}'s.", due=game.seats[tricks.turn], by=play["by"]
        )
    game.hand.hands.must_hold(play["by"], play["card"])


def lead_out_of_turn(game: Bridge, play: Action) -> Iterator[Finding]:
    assert game.hand
    assert game.hand.tricks
    by, due = play["by"], game.seats[game.hand.tricks.turn]
    if by != due:
        yield Finding("lead_out_of_turn", by, say("{by} led when it was {due}'s lead.", by=by, due=due))


def apply_play(game: Bridge, play: Action, step: int) -> tuple[Bridge, Outcome]:
    assert game.hand
    board, hands, auction, tricks, revokes = game.hand
    assert tricks
    by, card, seat = play["by"], play["card"], game.seats.index(play["by"])
    discards, found = tricks.discards, []
    if discards and (found := [discard for discard in discards if (discard.seat, discard.suit_led) == (seat, card[1])]):
        discards = tuple(discard for discard in discards if discard not in found)
    if tricks.current and card[1] != (suit_led := tricks.current[0][1][1]):
        if by not in hands.known:
            discards = (*discards, Discard(step, seat, card, suit_led))
        elif any(held[1] == suit_led for held in hands.held(by)):
            found.append(Discard(step, seat, card, suit_led))
    tricks = tricks.after(seat, card, discards)
    game, outcome = game.with_hand(Hand(board, hands.without(by, card), auction, tricks, (*revokes, *found))), QUIET
    if len(tricks.completed) == TRICKS:
        game, outcome = score_hand(game, board, tricks.contract, tricks.declarer, tricks.won, step)
    if found:
        outcome = outcome._replace(findings=[_revoke(by, revoke, is_secret=by in hands.known) for revoke in found])
    return game, outcome


def _revoke(by: str, revoke: Discard, *, is_secret: bool) -> Finding:
    sentence = say("{by} played {card} while able to follow suit.", by=by, card=revoke.card)
    return Finding("revoke", by, sentence, revoke.step, is_secret)


def check_claim(game: Bridge, claim: Action) -> None:
    _must_be_possible(_must_be_in_play(game), claim["tricks"])
    game.seat_of(claim["by"])


def _must_be_possible(play: Tricks, tricks: int) -> None:
    least, most = play.possible
    if not least <= tricks <= most:
        raise Refusal("impossible_tricks", "Declarer can end with {least} to {most} tricks.", least=least, most=most)


def apply_claim(game: Bridge, claim: Action, step: int) -> tuple[Bridge, Outcome]:
    assert game.hand
    assert game.hand.tricks
    return score_hand(
        game, game.hand.board, game.hand.tricks.contract, game.hand.tricks.declarer, claim["tricks"], step
    )


def check_result(game: Bridge, result: Action) -> None:
    game.must_be_seated()
    must_fit_scoring(game, result, duplicate_only=("board", "by", "vulnerable"))
    for field in ("by", "declarer"):
        if field in result:
            game.seat_of(result[field])
    if result["contract"] == PASSED_OUT:
        if "declarer" in result or "tricks" in result:
            raise Refusal("passed_out", "A hand that was passed out has no declarer and no tricks.")
    elif "declarer" not in result or "tricks" not in result:
        raise Refusal("missing_field", "A result with a contract needs its `declarer` and `tricks`.").on_a_page(
            "Choose the declarer and the tricks too."
        )
    if game.hand and result.get("board", game.hand.board.number) != game.hand.board.number:
        raise Refusal("wrong_board", "Board {number} is being played.", number=game.hand.board.number)
    if game.hand and (play := game.hand.tricks):
        if (result["contract"], result.get("declarer")) != (play.contract, game.seats[play.declarer]):
            raise Refusal(
                "wrong_contract",
                "The contract is {contract} by {declarer}.",
                contract=play.contract,
                declarer=game.seats[play.declarer],
            )
        _must_be_possible(play, result["tricks"])


def apply_result(game: Bridge, result: Action, step: int) -> tuple[Bridge, Outcome]:
    board = game.hand.board if game.hand else board_for(game, result)
    board = board._replace(vulnerable=result.get("vulnerable", board.vulnerable))
    declarer = game.seats.index(result["declarer"]) if "declarer" in result else None
    return score_hand(game, board, result["contract"], declarer, result.get("tricks"), step)
