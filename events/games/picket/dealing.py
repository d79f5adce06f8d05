"""The deal, the ante and the exchange."""

from collections.abc import Iterator

from events.games.dealing import left_of, must_be_due_to_deal, wrong_dealer
from events.games.game import QUIET, Action, Finding, Outcome
from events.games.hands import deal_hands, must_be_dealable, must_be_distinct, must_be_in_pack
from events.games.picket.names import name_of
from events.games.picket.pack import HAND_SIZE
from events.games.picket.state import Hand, Picket
from events.games.picket.turns import with_turn_passed_on
from events.games.play import summed
from events.refusal import CardMisplaced, Refusal

# The owner of a discard. Were it simply gone, a refusal would tell it from a card in a hidden hand.
NOBODY = ""


def check_deal(game: Picket, deal: Action) -> None:
    must_be_due_to_deal(game.hand is None)
    game.company.must_not_have_left(deal["by"])
    dealt_in = game.with_chips
    if len(dealt_in) < 2:
        raise Refusal("too_few_stacks", "A hand needs two players with chips. Record a top-up, or end the table.")
    if deal["by"] not in dealt_in:
        raise Refusal("no_stack", "{by} has no chips, so is not dealt in and cannot deal.", by=deal["by"])
    if "hands" in deal:
        must_be_dealable(game.pack.values, dealt_in, HAND_SIZE, deal["hands"])


def dealer_out_of_turn(game: Picket, deal: Action) -> Iterator[Finding]:
    return wrong_dealer(deal["by"], game.dealer_due)


def apply_deal(game: Picket, deal: Action, _step: int) -> tuple[Picket, Outcome]:
    dealt_in = game.with_chips
    antes = {player: min(game.rules.ante, game.stacks[player]) for player in dealt_in}
    paid = {player: -ante for player, ante in antes.items() if ante}
    stacks, order = summed(game.stacks, paid), left_of(dealt_in, deal["by"])
    cards = deal_hands(game.pack.cards, dealt_in, HAND_SIZE, deal.get("hands", {}))
    hand = with_turn_passed_on(Hand(cards, antes, dict.fromkeys(dealt_in, 0), order, order), stacks)
    return Picket(game.rules, game.pack, game.company, stacks, deal["by"], hand=hand), Outcome(paid)


def check_exchange(game: Picket, exchange: Action) -> None:
    hand, by = game.live_hand(), exchange["by"]
    hand.must_be_in(by)
    if not hand.exchange_open:
        raise Refusal("exchange_over", "Cards are exchanged only before the first bet, fold or show.")
    if by in hand.exchanged:
        raise Refusal("already_exchanged", "{by} has already exchanged in this hand.", by=by)
    given = exchange.keys() & {"count", "discard", "draw"}
    if by not in hand.cards.known:
        if given != {"count"}:
            raise Refusal("count_needed", "{by}'s hand is not recorded, so give only the `count` of cards.", by=by)
    elif given != {"discard", "draw"}:
        raise Refusal(
            "cards_needed", "{by}'s hand is recorded, so give `discard` and `draw`, and no `count`.", by=by
        ).on_a_page("{by}'s hand is recorded, so name the cards put down and drawn.")
    else:
        _must_be_exchangeable(game, by, exchange["discard"], exchange["draw"])


def _must_be_exchangeable(game: Picket, by: str, discard: list[str], draw: list[str]) -> None:
    if len(discard) != len(draw):
        raise Refusal("uneven_exchange", "A player draws as many cards as they discard.")
    must_be_distinct(discard + draw)
    cards = game.live_hand().cards
    must_be_in_pack([card for card in draw if card not in game.pack.values], cards.pack)
    cards.must_hold_all(by, discard)
    for card in draw:
        if card in cards.owners:
            raise CardMisplaced(
                "not_in_stock", "By the record, {card} cannot be drawn. Check the card.", card=name_of(card)
            )


def apply_exchange(game: Picket, exchange: Action, _step: int) -> tuple[Picket, Outcome]:
    by: str = exchange["by"]
    hand = game.live_hand()
    cards = hand.cards
    if "draw" in exchange:
        cards = cards.placing(dict.fromkeys(exchange["discard"], NOBODY) | dict.fromkeys(exchange["draw"], by))
    exchanged = {**hand.exchanged, by: exchange.get("count") or len(exchange["draw"])}
    return game.playing(hand.with_cards(cards, exchanged, hand.shown), game.stacks), QUIET
