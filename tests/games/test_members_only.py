import pytest

from tests.support.looking import looking_at, offered
from tests.support.records import Record, act

NAMES = ["Ann", "Bob", "Cy"]
DEAL = act("deal", "Cy", up=["hat", "tea"])
# With the two turned up, these leave 8 hats, 7 newspapers, 6 - 2 umbrellas, no Big Ben (1 - 2) and 6 teas.
PAIRS = (
    "hat hat, hat hat, hat hat, hat newspaper, newspaper newspaper, newspaper newspaper, newspaper newspaper,"
    "umbrella umbrella, umbrella umbrella, umbrella umbrella, no-umbrella no-umbrella, no-big-ben no-big-ben,"
    "big-ben tea, tea tea, tea tea"
)
TURNS = [act("play", by, cards=pair.split()) for by, pair in zip(NAMES * 5, PAIRS.split(","), strict=True)]
HAND = ["no-hat", "no-hat", *["umbrella"] * 9]
FIVES = dict.fromkeys(("hat", "newspaper", "umbrella", "big-ben", "tea"), 5)


def table(*actions, **options):
    return Record("members-only", NAMES, actions, **options)


def bet(by, category, space, token="single", **white):
    return act("bet", by, category=category, space=space, token=token, **white)


def a_round(bets):
    """The whole round, with these bets after the turns that they are keyed by."""
    turns = [[turn, *([bets[number]] if number in bets else [])] for number, turn in enumerate(TURNS)]
    return [DEAL, *(action for turn in turns for action in turn), act("score")]


PLAYED = table(DEAL, TURNS[0])
NEXT_TURN = TURNS[1:4]


def test_a_played_round_and_a_reported_one_add_up_to_the_places():
    first = table(
        *a_round(
            {
                0: bet("Ann", "hat", 8, "double", white=True),  # wins 3, three times
                1: bet("Bob", "umbrella", 6),  # loses: the negative cards bring six down to four
                2: bet("Cy", "umbrella", 4, "double"),  # wins 2, twice
                4: bet("Bob", "newspaper", 7, white=True),  # wins 2, twice
                14: bet("Cy", "big-ben", 1),  # wins 5, on the last turn
            }
        ),
        stake={"chips": 1, "per_points": 2},
    )
    assert first.accepted["points"] == {"Ann": 9, "Bob": 0, "Cy": 5}
    assert first.accepted["board"]["Cy"] == {"hat": 0, "newspaper": 0, "umbrella": 4, "big-ben": 5, "tea": 0}
    assert looking_at(first)["view"]["tokens"]["Bob"] == {"single": 3, "double": 1, "white": 1}

    verdict = first.then(act("result", points={"Bob": {"newspaper": 1, "tea": 5}, "Cy": {"umbrella": 1}})).accepted
    assert (verdict["status"], verdict["points"]) == ("finished", {"Ann": 9, "Bob": 10, "Cy": 10})
    assert (verdict["winners"], verdict["places"]) == (["Bob", "Cy"], {"Ann": 3, "Bob": 1, "Cy": 1})


def test_a_stake_pays_for_points_above_the_average():
    game = table(act("result", points={"Ann": {"hat": 12}, "Bob": {"tea": 6}}), stake={"chips": 1, "per_points": 2})
    assert game.then(act("end")).accepted["chips"] == {"Ann": 3, "Bob": 0, "Cy": -3}


@pytest.mark.parametrize(
    ("options", "points"),
    [({}, 19), ({"cap": 10}, 17), ({"first_four": "dropped"}, 11), ({"cap": 10, "first_four": "dropped"}, 9)],
)
def test_only_categories_on_five_or_more_score(options, points):
    game = table(act("result", points={"Ann": {"hat": 12, "tea": 7, "umbrella": 4}}), **options)
    assert game.accepted["points"]["Ann"] == points


def test_under_one_player_the_game_waits_for_somebody_to_have_all_five():
    game = table(act("result", points={"Ann": FIVES | {"tea": 4}, "Bob": {"tea": 5}}), ends_when="one_player")
    assert game.accepted["status"] == "in_progress"
    assert game.then(act("result", points={"Ann": {"tea": 1}})).accepted["winners"] == ["Ann"]


@pytest.mark.parametrize(("lost", "singles"), [(3, 1), (4, 4)])
def test_a_player_left_with_one_token_gets_them_all_back(lost, singles):
    game = table(*a_round({3 * turn: bet("Ann", "hat", turn + 1) for turn in range(lost)}))
    assert looking_at(game)["view"]["tokens"]["Ann"] == {"single": singles, "double": 1, "white": 1}


def test_a_space_takes_a_second_player_unless_spaces_are_exclusive():
    actions = DEAL, TURNS[0], bet("Ann", "tea", 7), TURNS[1], bet("Bob", "tea", 7)
    assert len(looking_at(table(*actions))["view"]["bets"]) == 2
    assert table(*actions, spaces="exclusive").refusal == "space_taken"


@pytest.mark.parametrize(
    ("before", "action", "rule"),
    [
        (table(), TURNS[0], "deal_due"),
        (table(), act("misdeal"), "deal_due"),
        (table(), DEAL | {"hands": {"Ann": HAND[1:]}}, "hand_size"),
        (table(), act("deal", "Cy", up=["no-hat", "tea"], hands={"Ann": HAND}), "too_many_copies"),
        (table(DEAL), DEAL, "round_in_progress"),
        (table(DEAL), TURNS[1] | {"irregular": True}, "not_your_turn"),
        (table(DEAL), bet("Ann", "tea", 7), "no_bet_now"),
        (table(DEAL | {"hands": {"Ann": HAND}}), act("play", "Ann", cards=["umbrella", "tea"]), "card_not_held"),
        (table(DEAL | {"hands": {"Bob": HAND}}), act("play", "Ann", cards=["no-hat", "tea"]), "card_not_held"),
        (table(DEAL, *TURNS[:11]), act("play", "Cy", cards=["no-umbrella", "tea"]), "too_many_copies"),
        (PLAYED, act("score"), "turns_left"),
        (PLAYED, bet("Ann", "no-hat", 7), "malformed"),
        (PLAYED.then(TURNS[1]), bet("Ann", "tea", 7), "no_bet_now"),
        (PLAYED.then(bet("Ann", "tea", 7)), bet("Ann", "hat", 7), "no_bet_now"),
        (PLAYED.then(bet("Ann", "tea", 7), *NEXT_TURN), bet("Ann", "tea", 7), "space_taken"),
        (PLAYED.then(bet("Ann", "tea", 7, "double"), *NEXT_TURN), bet("Ann", "hat", 7, "double"), "no_token"),
        (PLAYED.then(bet("Ann", "tea", 7, white=True), *NEXT_TURN), bet("Ann", "hat", 7, white=True), "white_used"),
        (table(DEAL, *TURNS), TURNS[0], "score_due"),
    ],
)
def test_an_impossible_action_is_refused(before, action, rule):
    assert before.then(action).refusal == rule


def test_the_deal_passes_left_and_goes_on_from_a_wrong_dealer():
    scored = table(*a_round({}))
    assert scored.then(DEAL).refusal == "wrong_dealer"
    dealt_again = scored.then(DEAL | {"irregular": True}, *a_round({})[1:])
    assert dealt_again.findings == [(17, "wrong_dealer", "Cy")]
    assert looking_at(dealt_again)["view"]["dealer"] == "Ann"


def test_a_result_drops_the_bets_restores_the_tokens_and_frees_the_deal():
    seen = looking_at(table(*a_round({0: bet("Ann", "hat", 1)}), act("result", points={})))
    assert (seen["view"]["bets"], seen["view"]["tokens"]["Ann"]["single"]) == ([], 4)
    assert offered(seen, "deal")[0]["choices"]["by"] == NAMES


def test_a_misdeal_returns_the_bets_and_the_same_player_deals_again():
    view = looking_at(PLAYED.then(bet("Ann", "hat", 1, "double"), act("misdeal")))["view"]
    assert (view["dealer"], view["tokens"]["Ann"]["double"]) == ("Cy", 1)


def test_the_board_shows_counts_and_how_each_bet_stands():
    seen = looking_at(PLAYED.then(bet("Ann", "hat", 2, "double", white=True)))
    assert seen["view"]["categories"][0] == {"category": "hat", "plain": 3, "negative": 0, "count": 3}
    assert [(placed["pays"], placed["holds"]) for placed in seen["view"]["bets"]] == [(12, False)]
    assert seen["words"][-1] == "Ann bets the double and the white on hat: at most 2."


def test_a_player_is_offered_the_pairs_in_their_own_hand():
    [offer] = offered(looking_at(table(DEAL | {"hands": {"Ann": HAND}}), "Ann"), "play")
    assert offer["choices"]["cards"] == [["no-hat", "no-hat"], ["no-hat", "umbrella"], ["umbrella", "umbrella"]]


@pytest.mark.parametrize("holder", ["Ann", "Bob"])
def test_a_hidden_hand_makes_no_difference_to_what_another_player_sees(holder):
    one, other = (table(DEAL | {"hands": {holder: hand}}) for hand in (HAND, ["newspaper"] * 11))
    assert looking_at(one, "Cy") == looking_at(other, "Cy")
