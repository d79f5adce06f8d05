import json

import pytest

from events.games.picket.pack import PICKET, VALUES
from tests.support.looking import looking_at, offered
from tests.support.records import Record, act

NAMES = ["Ann", "Bob", "Cy"]
KING_30 = ["king-of-wolves", "palace", "throne", "castle", "crossed-swords", "poisoned-cup"]
QUEEN_30 = ["queen-of-roses", "blind-smith", "merry-mason", "bloody-dagger", "candle", "book"]
POOR = ["spyglass", "pestle", "quill", "grey-ship", "merry-sailor", "dark-sea"]
BEST_TOTAL = ["king-of-wolves", "queen-of-roses", "prince-of-snakes", "lady-of-crowns", "blind-smith", "merry-mason"]
DEAL = act("deal", "Cy")
OWN_PACK = [{"card": f"карта-{number}", "value": 24 - number} for number in range(24)]
OWN_CARDS = [entry["card"] for entry in OWN_PACK]


def table(*actions, **options):
    return Record("picket", NAMES, actions, **options)


def turns(text):
    """Such as "Ann bet 5, Bob raise 9, Cy fold"."""
    fields = {"bet": ["chips"], "raise": ["to"], "call": [], "fold": []}
    moves = map(str.split, text.split(","))
    return [act(kind, by, **dict(zip(fields[kind], map(int, amount), strict=True))) for by, kind, *amount in moves]


def shows(**hands):
    return [act("show", by, cards=cards) for by, cards in hands.items()]


def top_ups(**chips):
    return [act("top_up", by, chips=amount) for by, amount in chips.items()]


DEALT, KNOWN = table(DEAL), table(DEAL | {"hands": {"Ann": KING_30, "Bob": QUEEN_30}})
OPENED = DEALT.then(*turns("Ann bet 5, Bob bet 9, Cy bet 2"))
TO_SHOWDOWN = turns("Ann bet 5, Bob bet 9, Cy bet 2, Ann call, Bob call, Cy call")
SHOWDOWN = DEALT.then(*TO_SHOWDOWN)
SWAP = act("exchange", "Ann", discard=["castle"], draw=["crown"])
BUST = table(act("result", chips={"Ann": -100, "Bob": 100}))


def test_played_hands_and_a_reported_stretch_add_up_to_the_places():
    first = table(
        DEAL | {"hands": {"Ann": [*KING_30[:5], "drowned-man"]}},
        act("exchange", "Ann", discard=["drowned-man"], draw=["poisoned-cup"]),
        act("exchange", "Cy", count=2),
        *turns("Ann bet 5, Bob bet 9, Cy bet 2, Ann call, Bob raise 12, Cy fold, Ann call"),
        *shows(Bob=QUEEN_30, Ann=KING_30),  # level on 30, so the king decides
        ante=1,
    )
    assert first.accepted["chips"] == {"Ann": 16, "Bob": -13, "Cy": -3}

    second = first.then(act("deal", "Ann"), *turns("Bob fold, Cy bet 4, Ann fold"))
    assert second.accepted["chips"] == {"Ann": 15, "Bob": -14, "Cy": -1}

    verdict = second.then(act("result", chips={"Ann": -8, "Cy": 8}), act("end")).accepted
    assert (verdict["winners"], verdict["places"]) == (["Ann", "Cy"], {"Ann": 1, "Cy": 1, "Bob": 3})


def test_the_pack_has_forty_cards_worth_190():
    assert (len(VALUES), sum(VALUES.values())) == (40, 12 + 11 + 10 + 9 + 8 + 5 * (7 + 6 + 5 + 4 + 3 + 2 + 1))


def test_the_picket_beats_a_higher_total_and_unraised_stakes_stay_unequal():
    verdict = SHOWDOWN.then(*shows(Ann=BEST_TOTAL, Bob=POOR, Cy=list(PICKET))).accepted
    assert verdict["chips"] == {"Ann": -5, "Bob": -9, "Cy": 14}


def test_each_player_who_is_all_in_wins_only_their_own_layer():
    betting = turns("Ann bet 9, Bob bet 19, Cy bet 50")
    hand = table(*top_ups(Bob=10, Cy=90), DEAL, *betting, *shows(Ann=KING_30, Bob=QUEEN_30, Cy=POOR), stack=10, ante=1)
    assert hand.accepted["chips"] == {"Ann": 20, "Bob": 0, "Cy": -20}


def test_what_no_hand_can_win_goes_back_even_to_those_who_folded():
    hand = table(*top_ups(Bob=90, Cy=90), DEAL, *turns("Ann bet 10, Bob bet 5, Cy bet 30, Bob fold"), stack=10)
    assert hand.then(*turns("Cy fold")).accepted["chips"] == {"Ann": 15, "Bob": -5, "Cy": -10}


def test_a_call_takes_no_more_than_the_stack():
    raised = table(*top_ups(Ann=90), DEAL, *turns("Ann bet 1, Bob bet 1, Cy fold, Ann raise 40"), stack=10)
    assert looking_at(raised)["view"]["to_call"] == 9
    view = looking_at(raised.then(*turns("Bob call")))["view"]
    assert (view["phase"], view["all_in"], view["stakes"]) == ("show", ["Bob"], {"Ann": 40, "Bob": 10, "Cy": 0})


def test_when_the_ante_puts_the_others_all_in_there_is_no_betting_but_still_an_exchange():
    hand = table(*top_ups(Ann=5), DEAL, act("exchange", "Bob", count=1), stack=2, ante=3)
    assert (looking_at(hand)["view"]["phase"], hand.accepted["pot"]) == ("show", 7)


@pytest.mark.parametrize(
    ("before", "action", "rule"),
    [
        (table(), act("misdeal"), "deal_due"),
        (table(), DEAL | {"hands": {"Ann": KING_30, "Bob": BEST_TOTAL}}, "repeated_card"),
        (table(), act("result", chips={"Ann": 5, "Bob": -4}), "not_zero_sum"),
        (table(), act("result", chips={"Ann": 101, "Bob": -101}), "beyond_stack"),
        (table(act("join", player="Di"), act("join", player="Ed")), act("join", player="Flo"), "table_size"),
        (table(act("leave", player="Cy")), act("leave", player="Bob"), "table_size"),
        (table(act("leave", player="Cy")), act("top_up", "Cy", chips=1), "player_left"),
        (table(act("leave", player="Cy")), act("result", chips={"Cy": 1, "Ann": -1}), "player_left"),
        (BUST, act("deal", "Ann", irregular=True), "no_stack"),
        (BUST.then(act("leave", player="Cy")), act("deal", "Bob"), "too_few_stacks"),
        (BUST.then(DEAL), act("exchange", "Ann", count=1), "not_dealt_in"),
        (DEALT, act("top_up", "Ann", chips=1), "round_in_progress"),
        (DEALT, act("leave", player="Ann"), "round_in_progress"),
        (DEALT, SWAP, "count_needed"),
        (DEALT, act("bet", "Bob", chips=1, irregular=True), "not_your_turn"),
        (DEALT, act("bet", "Ann", chips=101), "beyond_stack"),
        (DEALT, act("call", "Ann"), "bet_due"),
        (DEALT.then(*turns("Ann fold")), act("exchange", "Bob", count=1), "exchange_over"),
        (DEALT.then(*turns("Ann fold")), act("bet", "Ann", chips=1), "folded"),
        (KNOWN, act("exchange", "Ann", count=1), "cards_needed"),
        (KNOWN, SWAP | {"draw": ["crown", "scroll"]}, "uneven_exchange"),
        (KNOWN, SWAP | {"draw": ["book"]}, "not_in_stock"),
        (KNOWN, SWAP | {"draw": ["joker"]}, "not_in_pack"),
        (KNOWN, SWAP | {"discard": ["scroll"]}, "card_not_held"),
        (KNOWN.then(SWAP), act("exchange", "Bob", discard=["book"], draw=["castle"]), "not_in_stock"),
        (KNOWN.then(SWAP), act("exchange", "Ann", discard=["crown"], draw=["scroll"]), "already_exchanged"),
        (KNOWN.then(SWAP, *TO_SHOWDOWN), *shows(Ann=KING_30), "card_not_held"),
        (OPENED, act("bet", "Ann", chips=1), "bets_placed"),
        (OPENED, act("raise", "Ann", to=9), "raise_too_low"),
        (OPENED, act("raise", "Ann", to=101), "beyond_stack"),
        (OPENED, *shows(Ann=POOR), "still_betting"),
        (SHOWDOWN, act("call", "Ann"), "betting_over"),
        (SHOWDOWN.then(*shows(Ann=POOR)), act("fold", "Ann"), "already_shown"),
        (SHOWDOWN.then(*shows(Ann=KING_30)), *shows(Bob=BEST_TOTAL), "card_not_held"),
    ],
)
def test_an_impossible_action_is_refused(before, action, rule):
    assert before.then(action).refusal == rule


def test_the_deal_skips_a_player_without_chips_until_they_top_up():
    played = BUST.then(DEAL, *turns("Bob fold"))
    assert played.then(act("deal", "Bob")).findings == []
    topped_up = played.then(*top_ups(Ann=5))
    assert topped_up.then(act("deal", "Bob")).refusal == "wrong_dealer"
    assert topped_up.then(act("deal", "Bob", irregular=True)).findings == [(4, "wrong_dealer", "Bob")]


def test_a_result_in_mid_hand_may_take_a_whole_stack_because_the_bets_go_back_first():
    verdict = OPENED.then(act("result", chips={"Bob": -100, "Cy": 100})).accepted
    assert (verdict["chips"], verdict["pot"]) == ({"Ann": 0, "Bob": -100, "Cy": 100}, 0)


def test_a_misdeal_returns_antes_and_bets_and_the_same_player_deals_again():
    view = looking_at(table(DEAL, *turns("Ann bet 7"), act("misdeal"), ante=2))["view"]
    assert (view["stacks"], view["dealer"]) == (dict.fromkeys(NAMES, 100), "Cy")


def test_the_deal_passes_from_a_dealer_who_left_to_a_newcomer_on_their_left():
    played = table(act("deal", "Ann"), *turns("Bob fold, Cy fold"), ante=3)
    changed = played.then(act("join", player="Di", chips=40, left_of="Ann"), act("leave", player="Ann"))
    view = looking_at(changed)["view"]
    assert (view["players"], view["dealer"], view["stacks"]["Di"]) == (["Di", "Bob", "Cy"], "Di", 40)
    assert changed.then(act("end")).accepted["chips"] == {"Ann": 6, "Bob": -3, "Cy": -3, "Di": 0}


def test_a_clubs_own_pack_sets_the_values_and_the_picket():
    own = table(DEAL, *TO_SHOWDOWN, pack=OWN_PACK, picket=OWN_CARDS[-6:])
    totals = own.then(*shows(Ann=OWN_CARDS[6:12], Bob=[card.upper() for card in OWN_CARDS[:6]]))
    assert totals.then(*turns("Cy fold")).accepted["chips"]["Bob"] == 7
    assert totals.then(*shows(Cy=OWN_CARDS[-6:])).accepted["chips"]["Cy"] == 14
    assert own.then(*shows(Ann=POOR)).refusal == "not_in_pack"


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ({"pack": OWN_PACK}, "picket_not_in_pack"),
        ({"pack": OWN_PACK[:-1], "picket": OWN_CARDS[:6]}, "pack_too_small"),
        ({"pack": OWN_PACK[::-1], "picket": OWN_CARDS[:6]}, "pack_order"),
        ({"pack": [OWN_PACK[0], *OWN_PACK], "picket": OWN_CARDS[:6]}, "repeated_card"),
        ({"pack": [{"card": "<b>", "value": 30}, *OWN_PACK], "picket": OWN_CARDS[:6]}, "unknown_card"),
    ],
)
def test_a_pack_that_cannot_be_played_with_is_refused(options, rule):
    assert table(**options).refusal == rule


def test_nobody_joins_a_table_whose_pack_would_run_out():
    assert table(act("join", player="Di"), pack=OWN_PACK, picket=OWN_CARDS[:6]).refusal == "pack_too_small"


def test_a_raise_is_offered_from_above_the_highest_stake_to_the_whole_stack():
    assert offered(looking_at(OPENED), "raise") == [{"type": "raise", "by": "Ann", "ranges": {"to": [10, 100]}}]


@pytest.mark.parametrize(
    "closing",
    [
        [*turns("Ann fold"), *shows(Bob=QUEEN_30, Cy=POOR)],
        turns("Bob fold, Cy fold"),
        [act("result", chips={})],
        [act("misdeal")],
        [act("end")],
    ],
)
def test_a_hand_that_was_not_shown_stays_hidden_at_every_step_of_a_replay(closing):
    hand = KNOWN.then(SWAP, *TO_SHOWDOWN, *closing)
    for step in range(len(hand.json["actions"]) + 1):
        seen = json.dumps(looking_at(hand, "Cy", step))
        assert not [card for card in (*KING_30, "crown") if card in seen]
    assert "crown" in looking_at(hand, "Ann", 2)["view"]["hands"]["Ann"]["cards"]


def test_a_refusal_does_not_tell_a_discard_from_a_card_in_a_hidden_hand():
    show = shows(Cy=["castle", *POOR[1:]])
    held, discarded = (KNOWN.then(*swap, *TO_SHOWDOWN, *show).verdict["refused"] for swap in ([], [SWAP]))
    assert (held["rule"], held["message"]) == (discarded["rule"], discarded["message"])
