"""What a director adds to the plain scores. Expected figures come from the Laws and the White Book, by hand."""

import pytest

from service.usecases.duplicate.file_ranking import rank_file
from tests.support.access import with_roles
from tests.support.corrections import audit_errors
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.pairs_night import PairsNight
from tests.support.pbn import exported
from tests.support.seasons import open_season

pytestmark = on_sqlite
REASON = {"reason": "Law 12"}
WEIGHTED = [{"weight": 30, "contract": "4S", "declarer": "N", "tricks": 11}, {"weight": 70, "score_ns": -100}]


@pytest.fixture
def night(api):
    return PairsNight(api)


def test_a_weighted_score_weights_the_awards_and_enters_the_frequencies(night):
    for table, score in enumerate((650, -100, -100, -200, -500), start=1):
        night.score(2, f"{table} NS", f"{table} EW", score_ns=score)

    night.score(2, "6 NS", "6 EW", weighted=WEIGHTED)

    results = night.shown()["boards"][0]["results"]
    assert [line["award_ns"] for line in results] == [9.7, 5.7, 5.7, 2, 0, 6.9]
    assert results[-1]["award_ew"] == 3.1
    assert results[-1]["weighted"] == [{"weight": 30, "score_ns": 650}, {"weight": 70, "score_ns": -100}]


def test_a_fouled_board_keeps_its_groups_when_a_line_is_mended_until_it_is_undone(night):
    night.play(1, 420, 170, -50)
    night.post("fouled-boards", board=1, groups=[["6"]], **REASON)
    night.score(1, "5", "6", score_ns=450, **REASON)
    assert night.scores("135") == [87.5, 12.5, 60]

    night.post("fouled-boards", board=1, groups=[], **REASON)

    assert night.scores("135") == [50, 0, 100]


def test_a_penalty_comes_off_the_score_and_the_standings_until_it_is_withdrawn(night):
    night.play(1, 420, 170, -50)
    night.play(2, 110, 140, 90)
    assert night.winners() == {"Kit", "Lou"}

    penalty = night.post("penalties", pair="6", amount=75, reason="Slow play")["position"]

    shown = night.shown()
    assert [(one["total"], one["penalty"], one["percentage"]) for one in shown["pairs"] if one["pair"] == "6"] == [
        (8, 3, 62.5)
    ]
    assert shown["penalties"] == [{"id": penalty, "pair": "6", "amount": 75, "unit": "percent", "reason": "Slow play"}]
    assert night.winners() == {"Ann", "Bob", "Ed", "Flo"}
    night.post("penalty-withdrawals", penalty=penalty, **REASON)
    assert night.winners() == {"Kit", "Lou"}
    assert audit_errors(night.api) == []


def test_a_penalty_in_imps_is_not_factored(night):
    night.api.post(night.path, {"method": "cross-imps"})
    night.play(1, 420, 170)
    night.score(2, "3", "4", score_ns=50)

    night.post("penalties", pair="1", amount=3, **REASON)

    assert night.scores("1") == [6 * 2 - 3]


def test_a_board_that_was_not_played_counts_for_neither_pair(night):
    night.play(1, 420, 170, -50)
    night.play(2, 110, 140)

    night.score(2, "5", "6", not_played=True)

    shown = night.shown()
    assert {one["pair"]: one["boards"] for one in shown["pairs"]} == dict(
        zip("123456", (2, 2, 2, 2, 1, 1), strict=True)
    )
    assert [(line["not_played"], line["award_ns"]) for line in shown["boards"][1]["results"]] == [
        (False, 0.5),
        (False, 3.5),
        (True, 0),
    ]


def test_a_pair_with_too_few_boards_is_compared_but_has_no_place(night):
    night.play(1, 420, 170, -50)
    night.play(2, 110, 140)
    night.play(3, 110, 100)
    assert night.winners() == {"Kit", "Lou"}
    assert night.publish()["warnings"][0]["rule"] == "few_boards"

    night.post("minimum", share=50)

    assert [(one["pair"], one["place"]) for one in night.shown()["pairs"] if not one["is_ranked"]] == [
        ("5", 5),
        ("6", 5),
    ]
    assert (night.winners(), night.scores("1")) == ({"Ann", "Bob"}, [pytest.approx(800 / 12, abs=1e-4)])
    assert "warnings" not in night.publish()


@pytest.mark.parametrize(
    ("path", "body", "rule"),
    [
        ("results", {"board": 2, "ns": "1", "ew": "2", "weighted": WEIGHTED[:1]}, "bad_weights"),
        ("results", {"board": 2, "ns": "1", "ew": "2", "weighted": WEIGHTED[:1] * 2}, "bad_weights"),
        ("results", {"board": 2, "ns": "1", "ew": "2", "weighted": [{"weight": 50}] * 2}, "unclear_result"),
        ("results", {"board": 2, "ns": "1", "ew": "2", "not_played": True, "score_ns": 50}, "unclear_result"),
        ("results", {"board": 2, "ns": "1", "ew": "2", "score_ns": 50, "lead": "1X"}, "unknown_card"),
        ("penalties", {"pair": "66", "amount": 10, **REASON}, "unknown_pair"),
        ("fouled-boards", {"board": 1, "groups": [["66"]], **REASON}, "unknown_pair"),
        ("fouled-boards", {"board": 1, "groups": [["1"], ["1"]], **REASON}, "in_two_groups"),
    ],
)
def test_a_mistake_is_refused_and_stores_nothing(night, path, body, rule):
    size = night.api.size()

    assert night.api.post(f"{night.path}/{path}", body, 422)["rule"] == rule
    assert night.api.size() == size


def test_only_a_director_sees_a_lead_before_its_board_is_released(night):
    def lead_seen_by(role):
        return with_roles(night.api, role).get(night.path)["boards"][0]["results"][0]["lead"]

    night.score(1, "1", "2", contract="4S", declarer="N", tricks=10, lead="k♥")

    assert (lead_seen_by("director"), lead_seen_by("treasurer")) == ("KH", None)
    assert b"LEAD" not in night.api.get("/exports/usebio", night=night.id)
    night.post("releases", boards=[1])
    assert lead_seen_by("treasurer") == "KH"


def test_weighted_scores_and_leads_come_back_from_an_export(night, club):
    night.score(2, "1", "2", weighted=WEIGHTED)
    night.score(2, "3", "4", contract="4S", declarer="N", tricks=10, lead="10C")
    night.score(2, "5", "6", not_played=True)
    night.post("releases", boards=[2])

    again = rank_file(night.api.get("/exports/usebio", night=night.id))

    assert [(line["award_ns"], line["lead"]) for line in again["results"]] == [(0.6, None), (1.4, "TC")]
    assert (again["warnings"], again["pair_differences"]) == ([], [])
    assert [line["score_ns"] for line in rank_file(exported(club), "matchpoints")["results"]] == [-100, 620]


@pytest.mark.parametrize(("version", "boards"), [(1, [2, 1, 1, 2]), (2, [1, 1, 1, 1])])
def test_a_second_score_on_a_board_is_cancelled_from_version_2(night, version, boards):
    night.api.post(night.path, {"method": "matchpoints", "version": version})

    for ns, ew, tricks in (("1", "2", 10), ("3", "4", 9), ("1", "4", 11)):
        night.at_a_table(ns, ew, board=1, tricks=tricks)

    played = {one["pair"]: one["boards"] for one in night.shown()["pairs"]}
    assert [played[pair] for pair in "1234"] == boards


def test_opponents_who_lose_a_board_to_a_second_score_get_average_plus(night):
    for ns, ew, tricks in (("1", "2", 10), ("3", "4", 9), ("1", "6", 11)):
        night.at_a_table(ns, ew, board=1, tricks=tricks)

    assert [line["repeated"] for line in night.shown()["boards"][0]["results"]] == [False, False, True, False]
    assert night.scores("136") == [87.5, 12.5, 60]


@pytest.mark.parametrize(
    ("version", "formula", "expected"),
    [
        (2, "share", [100, 80, 0]),
        (2, "ladder", [10, 6, 1]),
        (2, "beaten", [6, 5, 1]),
        (1, "share", [95.45, 77.27, 4.55]),  # 10½, 8½ and ½ of 11
    ],
)
def test_a_partner_is_no_opponent_in_the_season_from_version_2(night, version, formula, expected):
    season = open_season(night.api, formula={"name": formula})
    night.api.post(night.path, {"method": "cross-imps", "version": version})

    night.play(1, 620, 170, 110)

    scores = {night.names[row["player"]]: row["score"] for row in night.api.items("/standings", season=season)}
    assert [scores[name] for name in ("Ann", "Kit", "Cy")] == expected


def test_a_members_page_shows_the_night_once_as_their_pair_played_it(night):
    for board, meetings in enumerate(((("1", "2", 10), ("3", "4", 9)), (("1", "4", 9), ("3", "2", 9))), start=1):
        for ns, ew, tricks in meetings:
            night.at_a_table(ns, ew, board, tricks)
    night.post("penalties", pair="1", amount=25, **REASON)
    ann = night.pairs["1"][0]

    [result] = night.api.items(f"/players/{ann}/results")

    assert result["as_pair"] == {"place": 2, "pairs": 4, "score": "62.50"}
    link = night.api.post(f"/players/{ann}/link")["token"]
    page = Reader(night.api, None).read(f"/me/{link}")
    assert (page.count("14 Mar 2026"), page.count("Place 2 of 4 pairs"), page.count("62.50%")) == (1, 1, 1)
