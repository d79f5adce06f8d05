"""The deal, the ante and a misdeal."""

from collections.abc import Iterator

from events.games.dealing import must_be_dealt, must_be_due_to_deal, wrong_dealer
from events.games.game import QUIET, Action, Finding, Outcome
from events.games.hands import deal_hands, must_be_dealable
from events.games.shif_shof_shum.state import Deal, Shif, next_holder
from events.refusal import Refusal


def check_deal(game: Shif, deal: Action) -> None:
    must_be_due_to_deal(game.deal is None)
    dealt_in = game.still_in
    if deal["by"] not in dealt_in:
        raise Refusal("player_out", "{by} has no chips left and is out.", by=deal["by"])
    must_be_dealable(game.pack, dealt_in, len(game.pack) // len(dealt_in), deal.get("hands", {}))


def dealer_out_of_turn(game: Shif, deal: Action) -> Iterator[Finding]:
    return wrong_dealer(deal["by"], game.dealer_due)


def apply_deal(game: Shif, deal: Action, _step: int) -> tuple[Shif, Outcome]:
    outcome = QUIET
    if game.dealer is None:
        game = game._replace(chips=dict.fromkeys(game.players, game.starting_chips - 1))
        outcome = Outcome(dict.fromkeys(game.players, -1))
    dealt_in = game.still_in
    hands = deal_hands(game.pack, dealt_in, len(game.pack) // len(dealt_in), deal.get("hands", {}))
    leader = next_holder(game.players, hands, deal["by"])
    assert leader
    return game._replace(dealer=deal["by"], deal=Deal(hands, leader, game.chips)), outcome


def check_misdeal(game: Shif, _action: Action) -> None:
    must_be_dealt(game.deal is not None)


def apply_misdeal(game: Shif, _action: Action, _step: int) -> tuple[Shif, Outcome]:
    """Cancel the deal. Its payments go back, the ante stays, and the same player deals again."""
    assert game.deal
    before = game.deal.chips_before
    refunds = {player: before[player] - chips for player, chips in game.chips.items() if chips != before[player]}
    out = tuple(player for player in game.out if not before[player])
    return game._replace(chips=before, out=out, deal=None, dealer_due=game.dealer), Outcome(refunds, ends_round=True)
