import json

import pytest

from events.games.cards import PACKS
from tests.support.looking import looking_at, offered
from tests.support.records import Record, act

# Ten cards each, so the pot is 30, and the caller has the two spares, 7D and 7C.
HANDS = {
    "Ann": ["AS", "KS", "QS", "JS", "TS", "9S", "8S", "7S", "AC", "KC"],
    "Bob": ["AH", "KH", "QH", "JH", "TH", "9H", "8H", "7H", "QC", "JC"],
    "Cy": ["AD", "KD", "QD", "JD", "TD", "9D", "8D", "TC", "9C", "8C"],
}
HOLDERS = dict.fromkeys(PACKS[32], "Vera") | {card: player for player, cards in HANDS.items() for card in cards}
PRIZES = ["AH", "KH", "AD", "7D"]
LAST_THREE = ["KC", "JC", "8C"]
ALL_CALLS = [card for card in PACKS[32] if card not in PRIZES + LAST_THREE]

DEAL, BASTA = act("deal", "Vera", hands=HANDS), act("basta", "Vera", piles=[12, 7, 4, 2])
REVEAL = act("reveal", "Vera", cards=PRIZES)


def table(*actions, **options):
    return Record("card-lotto", HANDS, actions, caller="Vera", pack=32, **options)


def calls(cards):
    return [act("call", "Vera", card=card) for card in cards]


def covers(cards):
    return [act("cover", HOLDERS[card], card=card) for card in cards]


def called_and_covered(cards):
    return [*calls(cards), *covers(cards)]


NEW, BLIND, OPEN = table(), table(act("deal", "Vera")), table(DEAL)
CALLING = OPEN.then(BASTA)
CLAIMED = CALLING.then(*called_and_covered(HANDS["Ann"]), act("claim", "Ann"))
RUN_OUT = CALLING.then(*called_and_covered(ALL_CALLS))
ALL_BOUGHT = RUN_OUT.then(*(act("buy_last", "Ann", card=card) for card in LAST_THREE))


def test_what_one_round_leaves_is_carried_to_the_next_and_shared_at_the_end():
    traded = OPEN.then(act("sell", "Ann", card="KC"), act("buy", "Bob", card="7C"))
    assert (traded.accepted["chips"], traded.accepted["pot"]) == ({"Ann": -9, "Bob": -11, "Cy": -10, "Vera": -1}, 31)

    first = traded.then(
        act("basta", "Vera", piles=[12, 8, 4, 2]),
        *calls(["KD"]),  # Cy does not notice, which costs him the 4 on the ace of diamonds
        *called_and_covered(HANDS["Ann"][:-1]),
        act("claim", "Ann"),
        REVEAL,
    )
    assert (first.accepted["chips"], first.accepted["pot"]) == ({"Ann": -4, "Bob": 9, "Cy": -10, "Vera": 1}, 4)
    assert first.findings == [(4, "missed_card", "Cy")]

    # The second round is blind. It leaves 3 of its 34, which Bob and Cy share as 2 and 1.
    verdict = first.then(act("deal", "Vera"), act("result", won={"Cy": 31}, claimed="Bob"), act("end")).accepted
    assert (verdict["chips"], verdict["pot"]) == ({"Ann": -14, "Bob": 1, "Cy": 12, "Vera": 1}, 0)
    assert verdict["places"] == {"Cy": 1, "Bob": 2, "Vera": 2, "Ann": 4}


def test_a_covered_prize_card_is_fined_and_the_holders_other_pile_is_still_won():
    closed = RUN_OUT.then(*covers(["AH"]), REVEAL)
    assert (closed.accepted["chips"]["Bob"], closed.accepted["pot"]) == (-10 - 12 + 7, 5 + 12 + 12)
    assert closed.findings == [(52, "covered_uncalled", "Bob")]


def test_a_fine_is_due_from_one_who_forfeits_too():
    closed = CLAIMED.then(*covers(["AH"]), REVEAL)
    assert table(*closed.json["actions"], forfeit="any_open").accepted["chips"]["Bob"] == -10 - 12


@pytest.mark.parametrize(("forfeit", "pot"), [("missed", 5), ("any_open", 5 + 12 + 7 + 4)])
def test_an_uncalled_open_card_forfeits_only_under_any_open(forfeit, pot):
    assert table(*RUN_OUT.json["actions"], REVEAL, forfeit=forfeit).accepted["pot"] == pot


def test_a_last_card_counts_for_its_buyer_alone():
    claim = [*covers(["KC"]), act("claim", "Ann")]
    assert RUN_OUT.then(act("buy_last", "Ann", card="KC"), *claim, REVEAL).accepted["chips"]["Ann"] == -10 - 1 + 5
    bought_by_another = RUN_OUT.then(act("buy_last", "Bob", card="KC"), *claim)
    assert bought_by_another.findings == [(53, "covered_uncalled", "Ann"), (54, "false_claim", "Ann")]


def test_a_bought_card_left_open_is_missed_at_its_purchase():
    assert RUN_OUT.then(act("buy_last", "Bob", card="JC"), REVEAL).findings == [(52, "missed_card", "Bob")]


def test_a_card_covered_early_still_makes_a_good_claim_once_it_is_called():
    early = CALLING.then(*covers(HANDS["Ann"]), *calls(HANDS["Ann"]), act("claim", "Ann"))
    assert looking_at(early)["view"]["claimed"] == "Ann"
    assert {rule for _, rule, _ in early.findings} == {"covered_uncalled"}


@pytest.mark.parametrize(
    ("before", "action", "rule"),
    [
        (NEW, act("deal", "Ann"), "caller_only"),
        (NEW, act("deal", "Vera", hands={"Ann": HANDS["Ann"]}), "some_hands"),
        (NEW, act("deal", "Vera", hands=HANDS | {"Vera": ["7D", "7C"]}), "not_dealt_in"),
        (NEW, act("result", won={}), "deal_due"),
        (NEW, act("misdeal"), "deal_due"),
        (NEW, act("join", player="Vera"), "players_only"),
        (NEW, act("join", player="Ann"), "repeated_player"),
        (NEW, act("leave", player="Vera"), "players_only"),
        (NEW.then(act("leave", player="Cy")), act("leave", player="Bob"), "table_size"),
        (NEW.then(act("leave", player="Cy")), act("cut", "Cy"), "player_left"),
        (NEW.then(act("leave", player="Cy"), act("deal", "Vera")), act("result", won={"Cy": 1}), "player_left"),
        (BLIND, act("join", player="Di"), "round_in_progress"),
        (BLIND, act("sell", "Vera"), "players_only"),
        (BLIND, act("sell", "Ann", card="AS"), "blind_round"),
        (BLIND.then(*[act("sell", "Ann")] * 9), act("sell", "Ann"), "last_card"),
        (BLIND.then(act("buy", "Ann"), act("buy", "Ann"), act("sell", "Bob")), act("buy", "Cy"), "no_spares"),
        (BLIND.then(BASTA), act("cover", "Ann", card="AS"), "blind_round"),
        (BLIND.then(BASTA, act("claim", "Ann")), REVEAL, "blind_round"),
        (BLIND, act("result", won={"Ann": 31}, fined={"Bob": 5}), "more_than_pot"),
        (BLIND, act("result", won={}, claimed="Vera"), "players_only"),
        (OPEN, act("sell", "Ann"), "card_needed"),
        (OPEN, act("sell", "Ann", card="AH"), "card_not_held"),
        (OPEN, act("buy", "Ann", card="2C"), "not_in_pack"),
        (OPEN.then(act("sell", "Ann", card="AS")), act("buy", "Bob", card="AS"), "not_spare"),
        (OPEN, act("basta", "Vera", piles=[12, 7, 4, 7]), "wrong_piles"),
        (OPEN, act("basta", "Vera", piles=[5, 5, 5, 5, 5]), "equal_piles"),
        (OPEN, act("claim", "Ann"), "basta_due"),
        (CALLING, act("buy", "Ann", card="7C"), "trading_over"),
        (CALLING, act("call", "Vera", card="6S"), "not_in_pack"),
        (CALLING.then(*calls(["AS"])), act("call", "Vera", card="A♠"), "already_called"),
        (CALLING.then(*covers(["AS"])), act("cover", "Ann", card="AS"), "already_covered"),
        (CALLING, act("buy_last", "Ann", card="KC"), "still_calling"),
        (CALLING, REVEAL, "still_calling"),
        (CLAIMED, act("call", "Vera", card="7H"), "claimed"),
        (CLAIMED, act("result", won={}, claimed="Bob"), "other_claimant"),
        (RUN_OUT, act("call", "Vera", card="KC"), "calling_over"),
        (RUN_OUT, act("reveal", "Vera", cards=[*PRIZES, "KC"]), "prize_count"),
        (RUN_OUT, act("reveal", "Vera", cards=["AH", "AH", "AD", "7D"]), "repeated_card"),
        (ALL_BOUGHT, act("buy_last", "Ann", card="AH"), "last_cards_sold"),
        (ALL_BOUGHT, act("reveal", "Vera", cards=["KC", "KH", "AD", "7D"]), "already_bought"),
    ],
)
def test_an_impossible_action_is_refused(before, action, rule):
    assert before.then(action).refusal == rule


def test_a_misdeal_undoes_its_round_and_keeps_what_was_carried_over():
    carried = BLIND.then(act("result", won={"Ann": 20}))
    again = carried.then(act("deal", "Vera"), act("sell", "Bob"), act("buy", "Cy"), act("misdeal"))
    assert again.accepted["chips"] == carried.accepted["chips"]
    assert again.then(act("end")).accepted["chips"]["Ann"] == 20


def test_with_no_winner_the_players_present_share_the_pot():
    changed = BLIND.then(act("result", won={}, fined={"Vera": 1}), act("leave", player="Ann"), act("end"))
    assert changed.accepted["chips"] == {"Ann": -10, "Bob": 6, "Cy": 5, "Vera": -1}


def test_a_winner_who_has_left_keeps_their_share_and_a_newcomer_is_dealt_in():
    left = BLIND.then(act("result", won={"Ann": 20}), act("leave", player="Ann"))
    assert left.then(act("end")).accepted["chips"]["Ann"] == 20
    joined = left.then(act("join", player="Di"), act("join", player="Ed"), act("deal", "Vera"))
    assert joined.accepted["chips"] == {"Ann": 10, "Bob": -18, "Cy": -18, "Vera": 0, "Di": -8, "Ed": -8}


def test_the_callers_grid_offers_the_cards_not_yet_called():
    seen = looking_at(BLIND.then(BASTA, *calls(["9H", "AS"])))
    assert (seen["view"]["called"], seen["view"]["calls_left"]) == (["9H", "AS"], 23)
    assert set(offered(seen, "call")[0]["choices"]["card"]) == set(PACKS[32]) - {"9H", "AS"}


def test_a_live_round_shows_a_player_no_cards_but_their_own():
    seen = looking_at(OPEN.then(act("sell", "Ann", card="KC"), act("buy", "Cy", card="7C")), "Bob")
    del seen["view"]["pack"]
    assert {card for card in PACKS[32] if card in json.dumps(seen)} == set(HANDS["Bob"])


def test_a_replay_shows_the_prize_cards_only_from_the_reveal():
    closed = RUN_OUT.then(REVEAL)
    assert looking_at(closed, step=52)["view"]["last_round"] is None
    prizes = looking_at(closed)["view"]["last_round"]["prizes"]
    assert prizes[0] == {"card": "AH", "chips": 12, "holder": "Bob", "fate": "won"}


def test_a_result_is_read_back_with_its_amounts():
    closed = BLIND.then(act("result", won={"Ann": 9}, fined={"Bob": 2}, claimed="Cy"))
    assert looking_at(closed)["words"][-1] == "Result: Ann wins 9, Bob is fined 2, Cy covered first."
