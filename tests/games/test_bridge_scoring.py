from itertools import product

import pytest
from endplay.types import Contract, Denom, Penalty, Player, Vul

from tests.support.corrections import result
from tests.support.records import Record, act

SEATED = act("seat", seats={seat: seat for seat in "NESW"}, dealer="N")
RUBBER = Record("bridge", "NESW").then(SEATED)
CHICAGO = Record("bridge", "NESW", scoring="chicago").then(SEATED)
DUPLICATE = Record("bridge", "NESW", scoring="duplicate")


def sheet(table):
    return [(hand["ns"], hand["ew"]) for hand in table.accepted["hands"]]


@pytest.mark.parametrize("strain", ["C", "D", "H", "S", "NT"])
def test_every_duplicate_score_agrees_with_endplay(strain):
    penalties = {"": Penalty.passed, "X": Penalty.doubled, "XX": Penalty.redoubled}
    cases = list(product(range(1, 8), penalties, range(14), (1, 2)))
    results = [result(f"{level}{strain}{risk}", "S", tricks, board=board) for level, risk, tricks, board in cases]
    expected = [
        Contract(
            level=level,
            denom=Denom.find(strain),
            declarer=Player.south,
            penalty=penalties[risk],
            result=tricks - 6 - level,
        ).score(Vul.from_board(board))
        for level, risk, tricks, board in cases
    ]
    assert [ns - ew for ns, ew in sheet(DUPLICATE.then(*results))] == expected


def test_every_board_has_the_dealer_and_vulnerability_that_endplay_gives():
    hands = DUPLICATE.then(*(act("result", contract="Pass", board=board) for board in range(1, 33))).accepted["hands"]
    names = {Vul.none: "None", Vul.ns: "NS", Vul.ew: "EW", Vul.both: "All"}
    expected = [(Player.from_board(board).abbr, names[Vul.from_board(board)]) for board in range(1, 33)]
    assert [(hand["dealer"], hand["vulnerable"]) for hand in hands] == expected


def test_a_rubber_is_scored_with_its_honours_and_whoever_sat_out_plays_the_next():
    drawn = {"Ann": "KS", "Bob": "2C", "Cy": "KH", "Di": "9D", "Ed": "AD"}
    table = Record("bridge", drawn).then(
        *(act("draw", by, cards=[card]) for by, card in drawn.items()),
        act("seat", seats={"N": "Ed", "E": "Cy", "S": "Ann", "W": "Di"}),
        result("4H", "Ed", 10),
        act("honours", "Ed", points=100),
        result("2S", "Cy", 8),
        result("4S", "Ann", 9),
        result("3NT", "Ann", 9),
    )
    assert sheet(table) == [(120 + 100, 0), (0, 60), (0, 100), (100 + 700, 0)]
    assert table.accepted["points"] == {"Ed": 860, "Ann": 860, "Cy": -860, "Di": -860, "Bob": 0}
    same_four = act("seat", seats={"N": "Ed", "E": "Cy", "S": "Ann", "W": "Di"}, dealer="Ed")
    assert table.then(same_four).refusal == "wrong_seating"
    assert table.then(same_four | {"seats": same_four["seats"] | {"W": "Bob"}}).findings == []


def test_chicago_makes_the_dealers_side_vulnerable_and_pays_a_last_part_score():
    table = CHICAGO.then(result("3NT", "N", 9), result("3NT", "E", 9), result("1C", "E", 6), result("1C", "N", 7))
    assert sheet(table) == [(400, 0), (0, 600), (50, 0), (120, 0)]


def test_an_unfinished_rubber_is_closed_while_the_table_goes_on():
    table = RUBBER.then(result("4S", "N", 10), result("1NT", "E", 7), act("close_rubber"))
    assert (table.accepted["status"], table.accepted["points"]["N"]) == ("in_progress", 120 + 300 - 40 - 100)
    assert table.then(SEATED, result("4S", "N", 9)).accepted["hands"][-1]["ew"] == 50


def test_each_result_stays_with_whoever_played_it():
    swap = {"type": "substitute", "player": "Zoe", "for": "N"}
    table = RUBBER.then(result("2S", "N", 8), swap, result("1NT", "Zoe", 7))
    assert table.accepted["points"] == {"N": 60, "Zoe": 40, "S": 100, "E": -100, "W": -100}


def test_a_newcomer_plays_the_next_rubber():
    table = RUBBER.then(act("join", player="Zoe"), act("close_rubber"))
    assert table.then(SEATED).refusal == "wrong_seating"
    assert table.then(SEATED | {"seats": SEATED["seats"] | {"W": "Zoe"}}).findings == []


def test_a_stake_turns_points_into_chips_that_sum_to_zero():
    table = Record("bridge", "NESW", stake={"chips": 1, "per_points": 100})
    verdict = table.then(SEATED, result("7NT", "N", 13), result("3NT", "S", 10), act("end")).accepted
    assert verdict["points"]["N"] == 220 + 1000 + 130 + 700
    assert sorted(map(abs, verdict["chips"].values())) == [20, 20, 21, 21]
    assert sum(verdict["chips"].values()) == 0
