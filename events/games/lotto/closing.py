"""The ways in which a round closes, and the end of the table."""

from collections import Counter
from collections.abc import Sequence

from events.games.game import Action, Finding, Finish, Outcome
from events.games.hands import must_be_distinct
from events.games.lotto.calling import must_be_past_basta, must_be_uncalled, must_have_run_out
from events.games.lotto.state import Closed, Lotto, Prize, Round
from events.games.play import summed
from events.refusal import Refusal
from events.wording import say

WON, FORFEITED, FINED = "won", "forfeited", "fined"


def check_reveal(game: Lotto, reveal: Action) -> None:
    round_, cards = must_be_past_basta(game), reveal["cards"]
    game.must_be_caller(reveal["by"])
    if round_.is_blind:
        raise Refusal("blind_round", "The hands of this round were not recorded, so close it with a result.")
    if not round_.claimant:
        must_have_run_out(game, round_)
    if len(cards) != len(round_.piles):
        raise Refusal("prize_count", "Name one prize card for each pile. Piles: {count}.", count=len(round_.piles))
    must_be_distinct(cards)
    for card in cards:
        must_be_uncalled(game, round_, card)


def apply_reveal(game: Lotto, reveal: Action, _step: int) -> tuple[Lotto, Outcome]:
    round_ = game.live_round()
    left_open = [card for card in round_.holders if card not in round_.covered]
    missed = [card for card in left_open if round_.called_at(card) is not None]
    spoiling = set(left_open).difference(reveal["cards"]) if game.rules.any_open_forfeits else missed
    prizes = _prizes(round_, reveal["cards"], {round_.holders[card] for card in spoiling})
    won = _totals(prizes, WON)
    if round_.claimant and game.rules.cover_prize:
        won[round_.claimant] += game.rules.cover_prize
    game, outcome = _close(game, Closed(won, _totals(prizes, FINED), round_.claimant, prizes))
    return game, outcome._replace(findings=[_missed_card(round_, card) for card in missed])


def _prizes(round_: Round, cards: Sequence[str], forfeiting: set[str]) -> list[Prize]:
    def fate(card: str) -> str:
        return FINED if card in round_.covered else FORFEITED if round_.holders[card] in forfeiting else WON

    return [Prize(card, pile, round_.holders[card], fate(card)) for card, pile in zip(cards, round_.piles, strict=True)]


def _totals(prizes: Sequence[Prize], fate: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for prize in prizes:
        if prize.fate == fate:
            totals[prize.holder] += prize.chips
    return totals


def _missed_card(round_: Round, card: str) -> Finding:
    by = round_.holders[card]
    sentence = say("{by} left {card} open after it was called.", by=by, card=card)
    return Finding("missed_card", by, sentence, round_.called_at(card), secret=True)


def check_result(game: Lotto, result: Action) -> None:
    claimant = game.live_round().claimant
    game.company.must_not_have_left(*result["won"], *result.get("fined", ()))
    if (won := sum(result["won"].values())) > game.pot:
        raise Refusal("more_than_pot", "The winnings add up to {won}, but the pot holds {pot}.", won=won, pot=game.pot)
    if "claimed" in result:
        game.must_be_player(result["claimed"])
        if claimant not in (None, result["claimed"]):
            raise Refusal("other_claimant", "By the record, it was {player} who covered first.", player=claimant)


def apply_result(game: Lotto, result: Action, _step: int) -> tuple[Lotto, Outcome]:
    claimant = result.get("claimed", game.live_round().claimant)
    return _close(game, Closed(result["won"], result.get("fined", {}), claimant))


def _close(game: Lotto, closed: Closed) -> tuple[Lotto, Outcome]:
    chips = summed(dict(closed.won), {holder: -fine for holder, fine in closed.fined.items()})
    return game._replace(pot=game.pot - sum(chips.values()), round=None, last=closed), Outcome(chips, ends_round=True)


def check_misdeal(game: Lotto, _action: Action) -> None:
    game.live_round()


def apply_misdeal(game: Lotto, _action: Action, _step: int) -> tuple[Lotto, Outcome]:
    game, refunds = _undone(game)
    return game, Outcome(refunds, ends_round=True)


def apply_end(game: Lotto, _action: Action, _step: int) -> tuple[Lotto, Outcome]:
    game, refunds = _undone(game)
    sharers = _last_winners(game) or game.company.present
    each, odd_chips = divmod(game.pot, len(sharers))
    shares = {sharer: each + (place < odd_chips) for place, sharer in enumerate(sharers)}
    return game._replace(pot=0), Outcome(summed(refunds, shares), finish=Finish())


def _undone(game: Lotto) -> tuple[Lotto, dict[str, int]]:
    """Undo the round in progress. Returns the table without it, and the chips to give back."""
    refunds = {holder: -chips for holder, chips in game.round.net_chips.items()} if game.round else {}
    return game._replace(pot=game.pot - sum(refunds.values()), round=None), refunds


def _last_winners(game: Lotto) -> list[str]:
    """List those who won a prize or made the claim in the last round, even if they have left since."""
    last = game.last or Closed()
    return [each for each in (*game.company.seats, game.rules.caller) if each in last.won or each == last.claimant]
