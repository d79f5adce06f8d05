"""Keying travellers, the doubts about a line's pairs, and the likely slips."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from events.duplicate.lines import Line
from events.duplicate.projections import NightBoard
from events.duplicate.slips import likely_slips
from events.refusal import Refusal
from service.usecases.callers import DIRECTOR, Caller
from service.usecases.duplicate import evening_views, evenings, keying, scoring
from service.usecases.duplicate.showing import show_duplicate
from service.usecases.duplicate.slips import list_slips
from service.usecases.duplicate.typed_lines import as_typed, read_typed
from tests.support.needs import shared

BOARD_2 = NightBoard("night", 2, None, None, {}, False, [])  # North-South are vulnerable


def line_of(typed):
    return scoring.read_line(BOARD_2, "1", "2", read_typed(typed))


@pytest.mark.parametrize(
    ("typed", "written", "score"),
    [
        ("4S N +1", "4S N +1", 650),
        ("4sn+1", "4S N +1", 650),
        ("4♠ S 11", "4S S +1", 650),
        ("3NN=", "3NT N =", 600),
        ("3nts −2", "3NT S -2", -200),
        ("3SA O = KH", "3NT W = KH", -400),
        ("2h x e kc -1", "2HX E -1 KC", 100),
        ("pass", "Pass", 0),
        ("-620", "-620", -620),
        ("420/50", "+420 / +50", 420),
        ("a+a-", "A+ / A-", None),
        ("A/A+", "A / A+", None),
        ("70% 50%", "70% / A", None),
        ("30% 4S N +1, 70% 4S N -1", "30% +650, 70% -100", None),
        ("np", "NP", None),
    ],
)
def test_a_keyed_result_is_read_and_written_back(typed, written, score):
    line = line_of(typed)
    assert (as_typed(line), line.score_ns) == (written, score)
    assert line_of(written) == line


@pytest.mark.parametrize(
    "typed", ["4S +1", "4S N", "4S N +4", "8S N =", "4S N = 1X", "65", "150% 0%", "30% 650", "x" * 300]
)
def test_an_unclear_result_is_refused(typed):
    with pytest.raises(Refusal):
        line_of(typed)


def key(api, night, board, *lines, status=201):
    keyed = [dict(zip(("ns", "ew", "result", "was"), line, strict=False)) for line in lines]
    return api.post(f"/nights/{night}/duplicate/travellers", {"board": board, "lines": keyed}, status)


def rows(club, night, board):
    return [row[:3] for row in keying.show_traveller(club, night, board)["rows"]]


def test_a_line_is_edited_in_place_and_no_other_goes(api, club):
    night, first = api.night(), {"ns": "1", "ew": "2", "result": "4S N ="}
    key(api, night, 1, ("1", "2", "4S N ="), ("3", "4", "4S N -1"), ("5", "6", ""))
    assert rows(club, night, 2) == [("1", "2", ""), ("3", "4", "")]
    assert key(api, night, 1, ("1", "4", "4S N =", first), status=422)["field"] == "ew-0"
    key(api, night, 1, ("1", "2", "4S N +1", first))
    assert key(api, night, 1, ("1", "2", "", first), status=409)["rule"] == "line_changed"
    assert rows(club, night, 1) == [("3", "4", "4S N -1"), ("1", "2", "4S N +1")]


def test_the_released_routes_take_a_doubtful_pair_and_warn(api):
    night, players = api.night(), api.players("Ann", "Bob", "Cy", "Di")

    def warned(path, **body):
        return [one["rule"] for one in api.post(f"/nights/{night}/duplicate/{path}", body).get("warnings", [])]

    for board in (1, 2):
        assert warned("results", board=board, ns="1", ew="2", score_ns=420) == []
        assert warned("results", board=board, ns="3", ew="4", score_ns=450) == []
    assert warned("results", board=3, ns="66", ew="4", score_ns=50) == ["unknown_pair"]
    assert warned("results", board=1, ns="1", ew="4", score_ns=50, reason="Again") == ["strikes_other_lines"]
    assert warned("pairs", pair="1", players=players[:2]) == warned("pairs", pair="1", players=players[1:3]) == []
    assert warned("pairs", pair="1", players=[players[0], players[3]]) == ["pair_replaced"]


def slips(*typed, hands=None):
    lines = [line_of(text)._replace(ns=str(number)) for number, text in enumerate(typed)]
    return [(int(slip.line.ns), slip.rule) for slip in likely_slips(lines, hands or {})]


def test_likely_slips_are_told_from_ordinary_differences():
    assert slips("4S N =", "4S S +1", "5HX E -2", "3NT N =", "Pass") == []
    assert slips("4S N =", "4S S +1", "4S E =") == [(2, "other_side_declared")]
    assert slips("4S N =", "4S S +1", "4S N 4") == [(2, "odd_tricks")]
    assert slips("4S N = KH", "4S N = KH", "4S S = KH") == [(2, "lead_not_held")]
    hands = {seat: [rank + suit for rank in "AKQJT98765432"] for seat, suit in zip("NESW", "SHDC", strict=True)}
    assert slips("4S N = KH", "4S S = KH", "4H N =", hands=hands) == [(1, "lead_not_held"), (2, "few_trumps")]
    assert list(likely_slips([Line(2, "1", "2", None, (60, 40))], hands)) == []


def test_a_director_who_plays_sees_no_score_of_a_board_still_to_come(api, club):
    night, partners = api.night(), api.players("Ann", "Bob")
    evenings.choose_movement(club, night, 10, 15)
    expected = rows(club, night, 1)
    evenings.name_pairs(club, night, {expected[-1][0]: partners})
    ann = replace(club, caller=Caller("ann", frozenset([DIRECTOR]), player=partners[0]))
    key(api, night, 1, *((ns, ew, f"4S {seat} =") for (ns, ew, _), seat in zip(expected, "NNE", strict=False)))

    def seen(viewer):
        grid = [slot for one in evening_views.show_movement(viewer, night)["sittings"] for slot in one["boards"]]
        results = show_duplicate(viewer, night)["boards"][0]["results"]
        return sum(bool(slot["line"]) for slot in grid), len(results), len(list_slips(viewer, night)["items"])

    assert (seen(club), seen(ann), rows(ann, night, 1)) == ((3, 3, 1), (0, 0, 0), [])
    key(api, night, 1, (*expected[-1][:2], "4S N ="))
    assert seen(ann) == (4, 4, 1)


@pytest.mark.parametrize("name", ["realbridge_half_table", "example_mp_pairs"])
def test_a_real_session_keyed_as_travellers_gives_its_printed_ranking(api, name):
    session, night = ElementTree.parse(shared(f"duplicate/{name}.xml")).getroot(), api.night()
    api.post(f"/nights/{night}/duplicate", {"method": "matchpoints", "fields": int(session.findtext(".//WINNER_TYPE"))})

    def keyed(line):
        played = [line.findtext(field) for field in ("CONTRACT", "PLAYED_BY", "TRICKS")]
        result = " ".join(played) if all(played) and played[0][0].isdigit() else line.findtext("SCORE")
        return line.findtext("NS_PAIR_NUMBER"), line.findtext("EW_PAIR_NUMBER"), result

    for board in session.iterfind(".//BOARD[TRAVELLER_LINE]"):
        key(api, night, int(board.findtext("BOARD_NUMBER")), *map(keyed, board.iter("TRAVELLER_LINE")))

    printed = {
        pair.findtext("PAIR_NUMBER"): (int(pair.findtext("PLACE").rstrip("=")), float(pair.findtext("PERCENTAGE")))
        for pair in session.iter("PAIR")
    }
    ranked = api.get(f"/nights/{night}/duplicate")["pairs"]
    assert {pair["pair"]: (pair["place"], round(pair["percentage"], 2)) for pair in ranked} == printed
