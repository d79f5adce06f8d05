"""The two circuits of betting, and the showdown."""

from events.games.dealing import left_of
from events.games.game import QUIET, Action, Outcome
from events.games.hands import must_be_distinct
from events.games.picket.settling import settle
from events.games.picket.state import Hand, Picket
from events.games.picket.turns import with_turn_passed_on
from events.refusal import Refusal


def check_bet(game: Picket, bet: Action) -> None:
    if not _must_have_the_turn(game, bet["by"]).first_circuit:
        raise Refusal("bets_placed", "The opening bets are placed. Call, raise or fold.")
    _must_afford(game, bet["by"], bet["chips"])


def apply_bet(game: Picket, bet: Action, _step: int) -> tuple[Picket, Outcome]:
    return _take_turn(game, game.live_hand(), bet["by"], bet["chips"])


def check_call(game: Picket, call: Action) -> None:
    _must_be_second_circuit(game, call["by"])


def apply_call(game: Picket, call: Action, _step: int) -> tuple[Picket, Outcome]:
    return _take_turn(game, game.live_hand(), call["by"], price_of_call(game, call["by"]))


def price_of_call(game: Picket, player: str) -> int:
    """The chips that a call costs a player: none until somebody raises, and never more than their stack."""
    hand = game.live_hand()
    return min(hand.highest_stake - hand.stakes[player], game.stacks[player]) if hand.raised else 0


def check_raise(game: Picket, action: Action) -> None:
    by = action["by"]
    hand = _must_be_second_circuit(game, by)
    if action["to"] <= hand.highest_stake:
        raise Refusal("raise_too_low", "A raise must go above the highest stake, {stake}.", stake=hand.highest_stake)
    _must_afford(game, by, action["to"] - hand.stakes[by])


def apply_raise(game: Picket, action: Action, _step: int) -> tuple[Picket, Outcome]:
    hand, by = game.live_hand(), action["by"]
    reopened = hand._replace(to_act=(by, *left_of(hand.still_in, by)[:-1]), raised=True)
    return _take_turn(game, reopened, by, action["to"] - hand.stakes[by])


def check_fold(game: Picket, fold: Action) -> None:
    if game.live_hand().to_act:
        _must_have_the_turn(game, fold["by"])
    else:
        _must_be_yet_to_show(game, fold["by"])


def apply_fold(game: Picket, fold: Action, _step: int) -> tuple[Picket, Outcome]:
    hand = game.live_hand()
    still_in = tuple(player for player in hand.still_in if player != fold["by"])
    hand = hand._replace(still_in=still_in, to_act=hand.to_act[1:])
    return _settle_if_decided(game, with_turn_passed_on(hand, game.stacks))


def check_show(game: Picket, show: Action) -> None:
    if to_act := game.live_hand().to_act:
        raise Refusal("still_betting", "The betting is not over: it is {due}'s turn.", due=to_act[0])
    hand = _must_be_yet_to_show(game, show["by"])
    must_be_distinct(show["cards"])
    hand.cards.must_hold_all(show["by"], show["cards"])


def apply_show(game: Picket, show: Action, _step: int) -> tuple[Picket, Outcome]:
    by: str = show["by"]
    hand = game.live_hand()
    cards = hand.cards if by in hand.cards.known else hand.cards.placing(dict.fromkeys(show["cards"], by))
    return _settle_if_decided(game, hand.with_cards(cards, hand.exchanged, {**hand.shown, by: show["cards"]}))


def _take_turn(game: Picket, hand: Hand, by: str, chips: int) -> tuple[Picket, Outcome]:
    cards, antes, stakes, still_in, to_act, first_circuit, raised, exchanged, shown = hand
    stacks, stakes = {**game.stacks, by: game.stacks[by] - chips}, {**stakes, by: stakes[by] + chips}
    hand = Hand(cards, antes, stakes, still_in, to_act[1:], first_circuit, raised, exchanged, shown)
    if not (hand.to_act and all(stacks.values())):  # otherwise it is simply the next one's turn
        hand = with_turn_passed_on(hand, stacks)
    return game.playing(hand, stacks), Outcome({by: -chips}) if chips else QUIET


def _settle_if_decided(game: Picket, hand: Hand) -> tuple[Picket, Outcome]:
    if len(hand.still_in) in (1, len(hand.shown)):
        return settle(game, hand)
    return game.playing(hand, game.stacks), QUIET


def _must_have_the_turn(game: Picket, by: str) -> Hand:
    hand = game.live_hand()
    if not hand.to_act:
        raise Refusal("betting_over", "The betting is over. Those still in show their cards or fold.")
    if by != hand.to_act[0]:
        hand.must_be_in(by)
        raise Refusal("not_your_turn", "It is {due}'s turn, not {by}'s.", due=hand.to_act[0], by=by)
    return hand


def _must_be_second_circuit(game: Picket, by: str) -> Hand:
    hand = _must_have_the_turn(game, by)
    if hand.first_circuit:
        raise Refusal("bet_due", "{by} has not bet yet. Bet or fold.", by=by)
    return hand


def _must_be_yet_to_show(game: Picket, by: str) -> Hand:
    hand = game.live_hand()
    hand.must_be_in(by)
    if by in hand.shown:
        raise Refusal("already_shown", "{by} has already shown.", by=by)
    return hand


def _must_afford(game: Picket, by: str, chips: int) -> None:
    if chips > game.stacks[by]:
        raise Refusal(
            "beyond_stack",
            "That costs {chips}, and {by}'s stack is {stack}.",
            chips=chips,
            by=by,
            stack=game.stacks[by],
        )
