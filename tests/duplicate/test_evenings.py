"""A movement on a night: results from its tables, and the mends that keep every score."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from events.duplicate.evening import Evening, table_key
from events.refusal import Forbidden, Refusal
from service.usecases.callers import PLAYER, Caller
from service.usecases.duplicate import calls, evening_views, evenings, mending, own_play, scoring, table_results
from service.usecases.duplicate.showing import show_duplicate
from tests.support.corrections import signed_in
from tests.support.evenings import FOUR_SPADES, ONE_DOWN, evening
from tests.support.pages import Reader


def test_a_result_is_entered_mended_and_confirmed_through_the_api(api, club):
    it = evening(api, club, shows_scores=True)
    table, board = f"/nights/{it.night}/duplicate/tables/1", it.board(1, 1)
    assert board["board"] == 1
    assert api.post(f"{table}/results", board | ONE_DOWN) == {"state": "unconfirmed", "score_ns": -50}
    api.post(f"{table}/results", board | FOUR_SPADES | {"replaces": ONE_DOWN, "lead": "KH"})
    assert it.sitting(1, 1)["boards"][0]["line"]["typed"] == "4S N = KH"
    confirmed = api.post(f"{table}/confirmations", board | FOUR_SPADES)
    assert (confirmed["state"], [line["score_ns"] for line in confirmed["traveller"]]) == ("done", [420])
    assert api.get(table)["sittings"][0]["boards"][0] == {"board": 1, "state": "done", "line": None, "rival": None}
    assert api.post(f"{table}/take-backs", board, 422)["rule"] == "not_yours_to_change"
    assert api.get(f"/nights/{it.night}/duplicate/movement")["round"] == 1


def test_a_second_phones_queue_neither_doubles_a_result_nor_overwrites_it(api, club):
    it = evening(api, club, shows_scores=True)
    phone, board = it.phone(1), it.board(1, 1)
    table_results.enter_result(phone, it.night, 1, **board, **FOUR_SPADES)
    size = api.size()
    table_results.enter_result(phone, it.night, 1, **board, **FOUR_SPADES)
    assert api.size() == size
    table_results.enter_result(phone, it.night, 1, **board, **ONE_DOWN)
    assert evening_views.confirm_and_compare(phone, it.night, 1, **board, **ONE_DOWN) == {
        "state": "contested",
        "score_ns": -50,
    }
    slot = it.sitting(1, 1)["boards"][0]
    assert (slot["line"]["score_ns"], slot["rival"]["score_ns"]) == (420, -50)
    table_results.check_line(club, it.night, 1, *board["pairs"])
    assert it.sitting(1, 1)["boards"][0]["state"] == "done"


def test_a_tables_card_shows_no_result_and_reaches_no_other_table(api, club):
    it = evening(api, club)
    for number in (1, 2):
        table_results.enter_result(it.phone(1), it.night, 1, **it.board(number, 1), **FOUR_SPADES)
    shown = evening_views.show_table_rounds(it.phone(1), it.night, 1)
    assert [one["round"] for one in shown["sittings"] for slot in one["boards"] if slot["state"] == "unconfirmed"] == [
        1,
        2,
    ]
    assert "4S" not in str(shown)
    assert "traveller" not in evening_views.confirm_and_compare(
        it.phone(1), it.night, 1, **it.board(2, 1), **FOUR_SPADES
    )
    with pytest.raises(Forbidden):
        evening_views.show_table_rounds(it.phone(2), it.night, 1)
    with pytest.raises(Forbidden):
        table_results.enter_result(it.phone(2), it.night, 1, **it.board(3, 1), **FOUR_SPADES)


def test_a_player_confirms_only_their_own_pairs_results(api, club):
    it, partners = evening(api, club), api.players("Ann", "Bob")
    scoring.name_pair(club, it.night, it.sitting(1, 1)["ew"], partners)
    ann = replace(club, caller=Caller("ann", frozenset([PLAYER]), player=partners[0]))
    for table in (1, 2):
        table_results.enter_result(it.phone(table), it.night, table, **it.board(1, table), **FOUR_SPADES)
    assert table_results.confirm_result(ann, it.night, 1, **it.board(1, 1), **FOUR_SPADES)["state"] == "done"
    with pytest.raises(Forbidden):
        table_results.confirm_result(ann, it.night, 2, **it.board(1, 2), **FOUR_SPADES)
    assert len(evening_views.show_own_rounds(ann, it.night)["sittings"]) == 5


@pytest.mark.parametrize(("pairs", "offer"), [(9, "mitchell-5x3-2"), (10, "howell-9x2-1"), (14, "mitchell-7x2-2")])
def test_a_late_pair_meets_no_board_or_opponent_twice_and_costs_nobody_two_rounds(api, club, pairs, offer):
    it = evening(api, club, pairs, offer)
    it.play(1, 1)
    before = it.lines()
    late = api.post(f"/nights/{it.night}/duplicate/movement/late-pairs", {"from_round": 2})["pair"]
    shown = evening_views.show_movement(club, it.night)
    played = [one for one in shown["sittings"] if not one["off"]]
    for pair in (one["pair"] for one in shown["pairs"]):
        own = [one for one in played if pair in (one["ns"], one["ew"])]
        assert len({one["boards"][0]["board"] for one in own}) == len(own) >= shown["rounds"] - 1
        assert len({frozenset((one["ns"], one["ew"])) for one in own}) == len({one["round"] for one in own}) == len(own)
    assert (late, it.lines()) == (str(pairs + 1), before)


def test_a_pair_that_leaves_and_a_dropped_round_keep_every_score(api, club):
    it = evening(api, club)
    it.play(1, 1)
    before, second = it.lines(), it.sitting(2, 1)
    evenings.set_absence(club, it.night, second["ew"], [2, 3, 4, 5])
    evenings.change_movement(club, it.night, last_round=4)
    assert (it.lines(), evening_views.show_table_rounds(it.phone(1), it.night, 1)["round"]) == (before, 3)
    assert it.sitting(4, 1)["moves"] == []
    mending.award_averages(club, it.night, 2, 1, "The opponents went home")
    averages = [slot["line"] for slot in it.sitting(2, 1)["boards"]]
    assert {(line["ns"], line["percentages"][0]) for line in averages} == {(second["ns"], 60)}
    assert "-" not in [pair["pair"] for pair in show_duplicate(club, it.night)["pairs"]]
    assert "1 - 60% / 50%" in Reader(api).read(f"/nights/{it.night}/duplicate")


def test_boards_played_at_the_wrong_table_are_scored_as_the_boards_they_were(api, club):
    it = evening(api, club)
    it.play(1, 1)
    ns, ew = it.board(1, 1)["pairs"]
    mending.mend_meeting(club, it.night, 1, 1, "They took the wrong boards", first_board=4)
    # North-South are vulnerable on boards 4 and 5, and not on 6.
    assert it.lines() == [(4, ns, ew, 620), (5, ns, ew, 620), (6, ns, ew, 420)]
    sittings = evening_views.show_movement(club, it.night)["sittings"]
    spoilt = [one for one in sittings if one["boards"][0]["state"] == "played_before"]
    assert len(spoilt) in (1, 2)
    for one in spoilt:
        with pytest.raises(Refusal, match="has played board 4 already"):
            table_results.enter_result(club, it.night, one["table"], **it.board(one["round"], one["table"]), **ONE_DOWN)
        mending.award_averages(club, it.night, one["round"], one["table"], "Board seen")
    assert len(it.lines()) == 3 + 3 * len(spoilt)


def test_a_round_the_wrong_way_round_gives_each_score_to_the_pair_that_held_the_cards(api, club):
    it = evening(api, club)
    it.play(1, 1)
    ns, ew = it.board(1, 1)["pairs"]
    mending.move_line(club, it.night, 1, ns, ew, "Wrong way round", turned=True)
    assert it.lines() == [(1, ew, ns, 420), (2, ns, ew, 620), (3, ns, ew, 420)]
    mending.mend_meeting(club, it.night, 1, 1, "All three were", turned=True)
    assert it.lines() == [(1, ew, ns, 420), (2, ew, ns, 620), (3, ew, ns, 420)]
    assert {slot["state"] for slot in it.sitting(1, 1)["boards"]} == {"done"}


def test_another_movement_warns_of_scores_that_it_has_no_place_for(api, club):
    it = evening(api, club)
    it.play(1, 1)
    before = it.lines()
    reply = api.post(f"/nights/{it.night}/duplicate/movement", {"pairs": 14, "boards": 21})
    assert ([one["rule"] for one in reply["warnings"]], it.lines()) == (["scores_outside_movement"], before)


def test_a_change_from_one_phone_does_not_overwrite_what_another_entered(api, club):
    it = evening(api, club)
    phone, board, overtrick = it.phone(1), it.board(1, 1), FOUR_SPADES | {"tricks": 11}
    table_results.enter_result(phone, it.night, 1, **board, **FOUR_SPADES)
    table_results.enter_result(phone, it.night, 1, **board, **ONE_DOWN)
    table_results.enter_result(phone, it.night, 1, ONE_DOWN, **board, **overtrick)
    slot = it.sitting(1, 1)["boards"][0]
    assert (slot["line"]["score_ns"], slot["rival"]["score_ns"]) == (420, 450)


def test_an_average_for_a_later_round_does_not_move_the_table_on(api, club):
    it = evening(api, club)
    it.play(1, 1)
    later = it.board(4, 1)
    scoring.score_board(club, it.night, later["board"], *later["pairs"], percentages=[60, 60])
    assert evening_views.show_table_rounds(it.phone(1), it.night, 1)["round"] == 2


def test_nobody_plays_or_is_owed_an_average_at_a_half_table(api, club):
    it = evening(api, club, pairs=9)
    table = next(table for table in range(1, 6) if it.sitting(1, table)["off"])
    with pytest.raises(Refusal, match="Nobody at this table has lost a board"):
        mending.award_averages(club, it.night, 1, table, "They sat out")
    with pytest.raises(Refusal, match="do not play board"):
        table_results.enter_result(club, it.night, table, **it.board(1, table), **FOUR_SPADES)


def test_a_late_pair_does_not_inherit_the_scores_of_one_that_left(api, club):
    it = evening(api, club)
    it.play(1, 1)
    evenings.set_absence(club, it.night, it.sitting(1, 1)["ew"], [1, 2, 3, 4, 5])
    assert evenings.add_late_pair(club, it.night, 2)["pair"] == "11"
    evenings.change_movement(club, it.night, last_round=3)
    with pytest.raises(Refusal, match="rounds 1 to 3"):
        evenings.add_late_pair(club, it.night, 4)


def test_a_call_shows_at_the_desk_until_the_director_answers_it(api, club):
    it, desk = evening(api, club), Reader(api)
    for _ in range(2):
        calls.call_director(it.phone(2), it.night, 2)
    with pytest.raises(Forbidden):
        calls.call_director(it.phone(2), it.night, 1)
    assert desk.read(f"/nights/{it.night}/door").count("Table 2 calls the director") == 1
    desk.send(f"/nights/{it.night}/duplicate/movement/calls/2")
    assert api.get(f"/nights/{it.night}/duplicate/tables/2")["calling"] == []


def test_a_player_who_was_merged_keeps_their_seat(api, club):
    it, (twin, bob, ann) = evening(api, club), api.players("Anne", "Bob", "Ann")
    scoring.name_pair(club, it.night, "1", [twin, bob])
    it.play(1, 1)
    api.post(f"/players/{twin}/merge", {"into": ann})
    link = api.with_token(api.post(f"/players/{ann}/link")["token"])
    shown = Reader(link, "player").read(f"/me/rounds/{it.night}")
    assert "Round 1, table 1 · N-S Against 6 Board 1 4♠ by North, 10 tricks (+420)" in shown


def test_merging_two_who_played_in_one_evening_is_doubted(api, club):
    it, (ann, bob) = evening(api, club), api.players("Ann", "Bob")
    scoring.name_pair(club, it.night, "1", [ann, bob])
    assert [one["rule"] for one in api.post(f"/players/{ann}/merge", {"into": bob})["warnings"]] == ["both_in_pairs"]


def test_the_nights_own_page_of_cards_gives_those_that_work_in_its_movement(api, club):
    it = evening(api, club)
    shown = Reader(api).read(f"/nights/{it.night}/cards").replace(" ", "")
    assert all(one["pin"] in shown for one in api.post(f"/nights/{it.night}/duplicate/movement/passes")["items"])


def test_a_score_with_no_contract_is_doubted_when_it_moves_to_another_vulnerability(api, club):
    it = evening(api, club)
    ns, ew = it.board(1, 1)["pairs"]
    scoring.score_board(club, it.night, 1, ns, ew, score_ns=420)
    # Nobody is vulnerable on boards 1 and 8, and North-South are on board 2.
    assert "warnings" not in mending.move_line(club, it.night, 1, ns, ew, "Wrong board", to_board=8)
    moved = {"board": 8, "ns": ns, "ew": ew, "reason": "Wrong again", "to_board": 2}
    [warning] = api.post(f"/nights/{it.night}/duplicate/results/moves", moved)["warnings"]
    assert (warning["rule"], it.lines()) == ("not_rescored", [(2, ns, ew, 420)])
    assert "boards: 8." in mending.mend_meeting(club, it.night, 1, 1, "All", first_board=7)["warnings"][0]["message"]


def test_a_result_builds_the_evening_once(api, club, monkeypatch):
    it = evening(api, club)
    board, built = it.board(1, 1), Mock(wraps=Evening)
    monkeypatch.setattr(own_play, "Evening", built)
    table_results.enter_result(it.phone(1), it.night, 1, **board, **FOUR_SPADES)
    assert built.call_count == 1


def test_a_treasurer_scores_only_at_the_table_whose_card_they_scanned(api, club):
    it, treasurer = evening(api, club), Reader(signed_in(api, "treasurer"))
    card = signed_in(api, "scorer", table=table_key(it.night, 1))
    treasurer.client.set_cookie("table", card.token, path=treasurer.prefix)
    treasurer.send(f"/tables/{it.night}-table-1/calls", waiting="yes")
    assert "Round 1" in treasurer.read(f"/tables/{it.night}-table-2")
    treasurer.send(f"/tables/{it.night}-table-2/calls", 403, waiting="yes")
    assert evening_views.show_movement(club, it.night)["calling"] == [1]
