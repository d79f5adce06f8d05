"""From the deal to basta."""

from events.games.dealing import must_be_due_to_deal
from events.games.game import QUIET, Action, Outcome
from events.games.hands import must_be_dealable, must_be_in_pack
from events.games.lotto.state import Lotto, Round
from events.games.play import summed
from events.refusal import CardMisplaced, Refusal

CARD_PRICE = 1


def check_deal(game: Lotto, deal: Action) -> None:
    must_be_due_to_deal(game.round is None)
    game.must_be_caller(deal["by"])
    if "hands" not in deal:
        return
    players, pack = game.company.present, game.rules.pack
    must_be_dealable(pack, players, len(pack) // len(players), deal["hands"])
    if missing := [player for player in players if player not in deal["hands"]]:
        raise Refusal(
            "some_hands", "Give every player's hand, or leave `hands` out. Missing: {who}.", who=missing
        ).on_a_page("Give every player's hand, or none. Missing: {who}.")


def apply_deal(game: Lotto, deal: Action, _step: int) -> tuple[Lotto, Outcome]:
    players, pack, caller = game.company.present, game.rules.pack, game.rules.caller
    size, spares = divmod(len(pack), len(players))
    dealt = {card: player for player, cards in deal.get("hands", {}).items() for card in cards}
    holders = dict.fromkeys(pack, caller) | dealt if dealt else {}
    round_ = Round(dict.fromkeys(players, size) | {caller: spares}, holders, spares=spares)
    return game.paying(round_, dict.fromkeys(players, -size * CARD_PRICE))


def check_sell(game: Lotto, sale: Action) -> None:
    round_, by = _must_be_able_to_trade(game, sale), sale["by"]
    if round_.sizes[by] == 1:
        raise Refusal("last_card", "{by} must keep at least one card.", by=by)
    if "card" in sale:
        must_hold(round_, by, sale["card"])


def apply_sell(game: Lotto, sale: Action, _step: int) -> tuple[Lotto, Outcome]:
    by, caller = sale["by"], game.rules.caller
    round_ = _passed(game.live_round(), sale, by, caller)
    if "card" in sale:
        round_ = round_._replace(sold=round_.sold | {sale["card"]})
    return game.paying(round_, {by: CARD_PRICE, caller: -CARD_PRICE})


def check_buy(game: Lotto, purchase: Action) -> None:
    round_, card = _must_be_able_to_trade(game, purchase), purchase.get("card")
    if not round_.spares:
        raise Refusal("no_spares", "No spare card is left, and a card that was sold cannot be bought.")
    if card and (round_.holders[card] != game.rules.caller or card in round_.sold):
        raise CardMisplaced("not_spare", "By the record, {card} is not a spare card. Check the card.", card=card)


def apply_buy(game: Lotto, purchase: Action, _step: int) -> tuple[Lotto, Outcome]:
    round_ = _passed(game.live_round(), purchase, game.rules.caller, purchase["by"])
    return game.paying(round_._replace(spares=round_.spares - 1), {purchase["by"]: -CARD_PRICE})


def check_basta(game: Lotto, basta: Action) -> None:
    _must_be_trading(game)
    game.must_be_caller(basta["by"])
    piles, due = basta["piles"], game.pot - game.rules.cover_prize
    if sum(piles) != due:
        raise Refusal(
            "wrong_piles",
            "The piles add up to {given}. They must add up to {due}: the pot less the cover prize.",
            given=sum(piles),
            due=due,
        )
    if len(set(piles)) == 1:
        raise Refusal("equal_piles", "The piles may not all be equal. Move a chip from one to another.")


def apply_basta(game: Lotto, basta: Action, _step: int) -> tuple[Lotto, Outcome]:
    return game.with_round(game.live_round()._replace(piles=tuple(basta["piles"]))), QUIET


def must_hold(round_: Round, by: str, card: str) -> None:
    if round_.holders[card] != by:
        raise CardMisplaced(
            "card_not_held", "By the record, {by} does not hold {card}. Check the card.", by=by, card=card
        )


def _must_be_trading(game: Lotto) -> Round:
    round_ = game.live_round()
    if round_.piles:
        raise Refusal("trading_over", "Basta has been said, so the trading is over.")
    return round_


def _must_be_able_to_trade(game: Lotto, trade: Action) -> Round:
    round_ = _must_be_trading(game)
    game.must_be_player(trade["by"])
    if "card" in trade:
        if round_.is_blind:
            raise Refusal("blind_round", "The hands of this round were not recorded, so leave `card` out.").on_a_page(
                "The hands of this round were not recorded, so name no card."
            )
        must_be_in_pack([trade["card"]], game.rules.pack)
    elif not round_.is_blind:
        raise Refusal("card_needed", "The hands of this round are recorded, so name the `card`.")
    return round_


def _passed(round_: Round, trade: Action, giver: str, taker: str) -> Round:
    holders = {**round_.holders, trade["card"]: taker} if "card" in trade else round_.holders
    return round_._replace(sizes=summed(round_.sizes, {giver: -1, taker: 1}), holders=holders)
