"""The deal, and each turn's two cards and bet."""

from collections.abc import Iterator
from itertools import chain

from events.games.dealing import left_of, must_be_due_to_deal, wrong_dealer
from events.games.game import QUIET, Action, Finding, Outcome
from events.games.hands import must_be_whole
from events.games.members_only.narration import NAMES, in_words
from events.games.members_only.pack import COPIES, HAND_SIZES, NO_CARDS, Cards, minus, plus
from events.games.members_only.state import Bet, Members, Round
from events.refusal import CardMisplaced, Refusal


def check_deal(game: Members, deal: Action) -> None:
    must_be_due_to_deal(game.round is None)
    must_be_whole(game.players, HAND_SIZES[len(game.players)], deal.get("hands", {}))
    for card, left in _undealt(deal).items():
        if left < 0:
            raise _too_many(card)


def dealer_out_of_turn(game: Members, deal: Action) -> Iterator[Finding]:
    return wrong_dealer(deal["by"], game.dealer_due)


def apply_deal(game: Members, deal: Action, _step: int) -> tuple[Members, Outcome]:
    hands = {player: plus(NO_CARDS, cards) for player, cards in deal.get("hands", {}).items()}
    turns = left_of(game.players, deal["by"]) * (HAND_SIZES[len(game.players)] // 2)
    round_ = Round(deal["by"], turns, hands, _undealt(deal), plus(NO_CARDS, deal["up"]))
    return game._replace(round=round_, scored=None), QUIET


def _undealt(deal: Action) -> Cards:
    return minus(COPIES, chain(deal["up"], *deal.get("hands", {}).values()))


def _too_many(card: str) -> Refusal:
    return Refusal("too_many_copies", "The pack has only {copies} of {card}.", copies=COPIES[card], card=NAMES[card])


def check_misdeal(game: Members, _action: Action) -> None:
    game.live_round()


def apply_misdeal(game: Members, _action: Action, _step: int) -> tuple[Members, Outcome]:
    """Cancel the round. The bets go back, and the same player deals again."""
    return game._replace(round=None, dealer_due=game.live_round().dealer), Outcome(ends_round=True)


def check_play(game: Members, play: Action) -> None:
    round_, by, cards = game.live_round(), play["by"], play["cards"]
    if not round_.turns:
        raise Refusal("score_due", "Every turn has been played. Score the round.")
    if by != round_.turns[0]:
        raise Refusal("not_your_turn", "It is {due}'s turn, not {by}'s.", due=round_.turns[0], by=by)
    if all(round_.playable(by)[card] >= cards.count(card) for card in cards):
        return
    for card in cards:
        if round_.laid[card] + cards.count(card) > COPIES[card]:
            raise _too_many(card)
    # Naming both cards, wherever they are, tells the least about hidden hands.
    raise CardMisplaced(
        "card_not_held", "By the record, {by} cannot play {cards}. Check the cards.", by=by, cards=in_words(cards)
    )


def apply_play(game: Members, play: Action, _step: int) -> tuple[Members, Outcome]:
    dealer, turns, hands, unplaced, laid, bets, _ = game.live_round()
    by, cards = play["by"], play["cards"]
    if by in hands:
        hands = {**hands, by: minus(hands[by], cards)}
    else:
        unplaced = minus(unplaced, cards)
    return game._replace(round=Round(dealer, turns[1:], hands, unplaced, plus(laid, cards), bets, by)), QUIET


def check_bet(game: Members, action: Action) -> None:
    round_, bet = game.live_round(), _bet(action)
    if bet.by != round_.may_bet:
        raise Refusal("no_bet_now", "{by} may place one bet, straight after playing two cards.", by=bet.by)
    if not game.in_hand(bet.by, bet.token):
        raise Refusal("no_token", "{by} has no such token in hand.", by=bet.by)
    if bet.white and not round_.has_white(bet.by):
        raise Refusal("white_used", "{by} has already used the white token in this round.", by=bet.by)
    for other in round_.bets:
        is_same_space = other.space == bet.space and other.category == bet.category
        if is_same_space and (game.rules.exclusive_spaces or other.by == bet.by):
            raise Refusal("space_taken", "{player} already has a bet on that space. Choose another.", player=other.by)


def apply_bet(game: Members, action: Action, _step: int) -> tuple[Members, Outcome]:
    round_ = game.live_round()
    return game._replace(round=round_._replace(bets=(*round_.bets, _bet(action)), may_bet=None)), QUIET


def _bet(action: Action) -> Bet:
    return Bet(action["by"], action["category"], action["space"], action["token"], action.get("white", False))
