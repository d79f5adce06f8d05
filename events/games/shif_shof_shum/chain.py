"""Leading, matching and passing."""

from collections.abc import Iterator, Mapping

from events.games.dealing import left_of, must_be_dealt
from events.games.game import QUIET, Action, Finding, Outcome
from events.games.shif_shof_shum.ending import take_the_bank
from events.games.shif_shof_shum.state import Deal, Pass, Run, Shif, next_holder
from events.refusal import Refusal
from events.wording import NOTHING, say

SHUM = 3
MOVES_BEFORE_SHOF = 3  # the caller leads, the other passes, the other leads


def check_play(game: Shif, play: Action) -> None:
    deal = _must_be_able_to_act(game, play["by"])
    if deal.chain and play["card"][0] != deal.chain[-1][1][0]:
        raise Refusal(
            "no_match",
            "{card} does not match {top}. Match its rank, or pass.",
            card=play["card"],
            top=deal.chain[-1][1],
        )
    deal.hands.must_hold(play["by"], play["card"])


def check_pass(game: Shif, action: Action) -> None:
    if not _must_be_able_to_act(game, action["by"]).chain:
        raise Refusal("lead_due", "The table is clear, so there is nothing to pass on. Lead a card.")


def _must_be_able_to_act(game: Shif, player: str) -> Deal:
    must_be_dealt(game.deal is not None)
    assert game.deal
    if not game.chips[player]:
        raise Refusal("player_out", "{by} has no chips left and is out.", by=player)
    if not game.deal.hands.sizes[player]:
        raise Refusal("no_cards", "{by} has no cards left in this deal.", by=player)
    if game.deal.chain and game.deal.chain[-1][0] == player:
        raise Refusal("own_card", "{by} laid the top card, and cannot answer it.", by=player)
    return game.deal


def out_of_turn(game: Shif, action: Action) -> Iterator[Finding]:
    assert game.deal
    if action["by"] != game.deal.turn:
        sentence = say("{by} acted when it was {due}'s turn.", by=action["by"], due=game.deal.turn)
        yield Finding("out_of_turn", action["by"], sentence)


def apply_play(game: Shif, play: Action, _step: int) -> tuple[Shif, Outcome]:
    assert game.deal
    by, card = play["by"], play["card"]
    hands, _, chips_before, chain, passes, run = game.deal
    proved = [passed for passed in passes if passed.by == by and passed.rank == card[0]]
    if proved:
        passes = tuple(passed for passed in passes if passed not in proved)
    deal = Deal(hands.without(by, card), by, chips_before, (*chain, (by, card)), passes, run)
    game, outcome = _match(game, deal, by) if chain else _await_answer(game, _run_on(deal, by), by)
    return game, outcome._replace(findings=[_withheld(passed) for passed in proved]) if proved else outcome


def apply_pass(game: Shif, action: Action, step: int) -> tuple[Shif, Outcome]:
    assert game.deal
    deal, by = game.deal, action["by"]
    passed = Pass(step, by, deal.chain[-1][1][0])
    if by not in deal.hands.known:
        deal = deal._replace(passes=(*deal.passes, passed))
    passer_leads = game.passer_leads or len(game.players) - len(game.out) == 2
    leader = by if passer_leads else next_holder(game.players, deal.hands, by) or by
    game, outcome = _clear(game, _run_on(deal, by), leader)
    if by in deal.hands.known and any(card[0] == passed.rank for card in deal.hands.held(by)):
        outcome = outcome._replace(findings=[_withheld(passed)._replace(secret=True)])
    return game, outcome


def _withheld(passed: Pass) -> Finding:
    return Finding("withheld_match", passed.by, say("{by} passed while holding a match.", by=passed.by), passed.step)


def _run_on(deal: Deal, by: str) -> Deal:
    """Count a lead or a pass towards a shof, or end the run if the move does not fit it."""
    if deal.run is None:
        return deal
    caller, moves = deal.run
    fits = moves < MOVES_BEFORE_SHOF and (by == caller) == (moves == 0)
    return deal._replace(run=Run(caller, moves + 1) if fits else None)


def _match(game: Shif, deal: Deal, caller: str) -> tuple[Shif, Outcome]:
    payer, price = deal.chain[-2][0], len(deal.chain) - 1
    if len(game.still_in) == 2:
        is_shof = deal.run == Run(caller, MOVES_BEFORE_SHOF)
        price, deal = (2, deal._replace(run=None)) if is_shof else (1, deal._replace(run=Run(caller)))
    paid = min(price, game.chips[payer])
    game = game._replace(chips={**game.chips, payer: game.chips[payer] - paid})
    if not game.chips[payer]:
        game = game._replace(out=(*game.out, payer))
        deal = deal._replace(hands=deal.hands._replace(sizes={**deal.hands.sizes, payer: 0}))
    players_in = len(game.still_in)
    if players_in == 1:
        game, outcome = take_the_bank(game, caller, [])
        return game, outcome._replace(chips={**outcome.chips, payer: -paid})
    if players_in == 2 or price == SHUM:
        return _clear(game, deal, caller, {payer: -paid})
    return _await_answer(game, deal, caller, {payer: -paid})


def _await_answer(game: Shif, deal: Deal, by: str, chips: Mapping[str, int] = NOTHING) -> tuple[Shif, Outcome]:
    answerer = next_holder(game.players, deal.hands, by)
    if answerer is None:
        return _clear(game, deal, by, chips)
    return game._replace(deal=deal._replace(turn=answerer)), Outcome(chips) if chips else QUIET


def _clear(game: Shif, deal: Deal, leader: str, chips: Mapping[str, int] = NOTHING) -> tuple[Shif, Outcome]:
    sizes = deal.hands.sizes
    if sum(map(bool, sizes.values())) < 2:
        assert game.dealer
        dealer = next(player for player in left_of(game.players, game.dealer) if game.chips[player])
        return game._replace(deal=None, dealer_due=dealer), Outcome(chips, ends_round=True)
    if not sizes[leader]:
        leader = next_holder(game.players, deal.hands, leader) or leader
    return game._replace(deal=deal._replace(turn=leader, chain=())), Outcome(chips) if chips else QUIET
