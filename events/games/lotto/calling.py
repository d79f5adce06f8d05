"""Calling, covering, claiming, and the sale of the last cards."""

from events.games.game import QUIET, Action, Finding, Outcome
from events.games.hands import must_be_in_pack
from events.games.lotto.state import LAST_CARDS, Lotto, Purchase, Round
from events.games.lotto.trading import must_hold
from events.refusal import Refusal
from events.wording import say


def check_call(game: Lotto, call: Action) -> None:
    round_ = _must_be_unclaimed(game)
    game.must_be_caller(call["by"])
    if not game.calls_left(round_):
        raise Refusal("calling_over", "Only the prize cards and three others are left, so the calling is over.")
    must_be_uncalled(game, round_, call["card"])


def apply_call(game: Lotto, call: Action, step: int) -> tuple[Lotto, Outcome]:
    round_ = game.live_round()
    return game.with_round(round_._replace(called={**round_.called, call["card"]: step})), QUIET


def check_cover(game: Lotto, cover: Action) -> None:
    round_, card = must_be_past_basta(game), cover["card"]
    if round_.is_blind:
        raise Refusal("blind_round", "The hands of this round were not recorded, so neither is covering.")
    if card not in round_.holders:
        must_be_in_pack([card], game.rules.pack)
    if card in round_.covered:
        raise Refusal("already_covered", "{card} is already covered.", card=card)
    must_hold(round_, cover["by"], card)


def apply_cover(game: Lotto, cover: Action, _step: int) -> tuple[Lotto, Outcome]:
    round_, by, card = game.live_round(), cover["by"], cover["card"]
    game = game.with_round(round_._replace(covered=round_.covered | {card}))
    if round_.called_at(card) is not None:
        return game, QUIET
    sentence = say("{by} covered {card}, which had not been called for them.", by=by, card=card)
    return game, Outcome(findings=[Finding("covered_uncalled", by, sentence)])


def check_claim(game: Lotto, claim: Action) -> None:
    _must_be_unclaimed(game)
    game.must_be_player(claim["by"])


def apply_claim(game: Lotto, claim: Action, _step: int) -> tuple[Lotto, Outcome]:
    """Accept a claim if all the player's cards are called and covered, or else record a false claim.

    In a blind round no cards are known, so every claim is accepted.
    """
    round_, by = game.live_round(), claim["by"]
    if all(card in round_.covered and round_.called_at(card) is not None for card in round_.held(by)):
        return game.with_round(round_._replace(claimant=by)), QUIET
    sentence = say("{by} claimed before all their cards were called and covered.", by=by)
    return game, Outcome(findings=[Finding("false_claim", by, sentence)])


def check_buy_last(game: Lotto, purchase: Action) -> None:
    round_ = _must_be_unclaimed(game)
    game.must_be_player(purchase["by"])
    must_have_run_out(game, round_)
    if len(round_.bought) == LAST_CARDS:
        raise Refusal("last_cards_sold", "The last three cards have all been bought.")
    must_be_uncalled(game, round_, purchase["card"])


def apply_buy_last(game: Lotto, purchase: Action, step: int) -> tuple[Lotto, Outcome]:
    round_, by = game.live_round(), purchase["by"]
    bought = {**round_.bought, purchase["card"]: Purchase(by, step)}
    return game.paying(round_._replace(bought=bought), {by: -game.rules.last_price})


def must_be_past_basta(game: Lotto) -> Round:
    round_ = game.live_round()
    if not round_.piles:
        raise Refusal("basta_due", "The trading is still going on. Record basta and the piles first.")
    return round_


def must_have_run_out(game: Lotto, round_: Round) -> None:
    if left := game.calls_left(round_):
        raise Refusal("still_calling", "The calling is not over. Cards still to call: {count}.", count=left)


def must_be_uncalled(game: Lotto, round_: Round, card: str) -> None:
    if card in round_.called:
        raise Refusal("already_called", "{card} has already been called.", card=card)
    if card in round_.bought:
        raise Refusal("already_bought", "{card} has already been bought as one of the last three.", card=card)
    if card not in game.rules.pack:
        must_be_in_pack([card], game.rules.pack)


def _must_be_unclaimed(game: Lotto) -> Round:
    round_ = must_be_past_basta(game)
    if round_.claimant:
        raise Refusal("claimed", "{player} has covered everything. Close the round.", player=round_.claimant)
    return round_
