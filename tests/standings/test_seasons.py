import pytest

from tests.support.seasons import enter, enter_nights, enter_order, open_season, table

POINTS = {"name": "points"}


def change(api, season, status=201, **rules):
    return api.post(f"/seasons/{season}/changes", {"reason": "Voted at the meeting", "rules": rules}, status)


def test_the_best_six_of_ten_rank_by_sum_or_by_average_and_a_minimum_leaves_some_unranked(api):
    ann, bob = api.players("Ann", "Bob")
    season = open_season(api, formula=POINTS, best=6, of=10)
    enter_nights(api, {ann: [47, 62, 58, 55, 41, 54, 51, 50], bob: [*[None] * 5, 70, 66, 61, 60, 55]})

    assert table(api, "place", "score", season=season) == [(ann, 1, 330), (bob, 2, 312)]
    first = api.items("/standings", season=season)[0]
    assert [night["score"] for night in first["nights"] if night["status"] == "dropped"] == [47, 41]
    assert first["explanation"][1] == "Dropped, as outside the best 6: 47 on 2026-03-01, 41 on 2026-03-05."

    change(api, season, total="average")
    assert table(api, "place", "score", "exact", season=season) == [(bob, 1, 62.4, "312/5"), (ann, 2, 55, "55")]

    change(api, season, minimum_nights=6)
    assert table(api, "place", season=season) == [(ann, 1), (bob, None)]
    assert "Nights played: 5. Nights needed: 6." in api.items("/standings", season=season)[1]["explanation"][-1]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ({"name": "share"}, ["100", "50", "50", "0"]),
        ({"name": "share", "top": 7}, ["7", "7/2", "7/2", "0"]),
        ({"name": "beaten"}, ["4", "5/2", "5/2", "1"]),
        ({"name": "ladder", "ladder": [9, 5], "base": 1}, ["10", "7/2", "7/2", "1"]),
    ],
)
def test_a_formula_turns_places_into_points_and_ties_share(api, formula, expected):
    players = api.players("Ann", "Bob", "Cy", "Di")
    season = open_season(api, formula=formula)
    enter(api, api.night(), dict(zip(players, [1, 2, 2, 3], strict=True)), "place")

    assert table(api, "exact", "place", season=season) == list(zip(players, expected, [1, 2, 2, 4], strict=True))


def test_new_rules_next_season_leave_this_one_alone(api):
    ann, bob = api.players("Ann", "Bob")
    first = open_season(api, formula={"name": "ladder", "ladder": [3, 1]}, best=4)
    enter_order(api, api.night("2026-12-31"), ann, bob)
    second = open_season(api, 2027, formula={"name": "share"})
    enter_order(api, api.night("2027-01-01"), bob, ann)

    assert table(api, "score", season=first) == [(ann, 3), (bob, 1)]
    assert table(api, "score", season=second) == [(bob, 100), (ann, 0)]
    rules = api.get(f"/seasons/{second}")["rules"]
    assert (rules["formula"], rules["best"]) == ({"name": "share", "version": 1, "top": 100}, 4)
    assert [season["id"] for season in api.items("/seasons")] == [second, first]


def test_a_nights_tables_combine_as_the_club_chooses_in_the_games_it_chooses(api):
    ann, bob = api.players("Ann", "Bob")
    season, night = open_season(api, formula=POINTS), api.night()
    enter(api, night, {ann: 10, bob: 0})
    enter(api, night, {ann: 3, bob: 0}, game="shif-shof-shum")

    for rules, score in [
        ({}, 6.5),
        ({"per_night": "best"}, 10),
        ({"per_night": "sum"}, 13),
        ({"games": ["bridge"]}, 10),
    ]:
        change(api, season, **rules)
        assert table(api, "score", season=season)[0] == (ann, score)
    change(api, season, games=None)
    assert table(api, "score", season=season, game="shif-shof-shum")[0] == (ann, 3)


def test_nights_past_the_stated_number_do_not_count(api):
    ann, bob = api.players("Ann", "Bob")
    season = open_season(api, formula=POINTS, of=2)
    api.night("2026-01-05")  # called off: it has no results
    enter_nights(api, {ann: [1, 2, 40], bob: [None, None, 9]})

    [row] = api.items("/standings", season=season)
    assert (row["score"], [night["status"] for night in row["nights"]]) == (3, ["counted", "counted", "extra"])


def test_the_race_and_a_players_own_view_follow_the_nights(api):
    ann, bob = api.players("Ann", "Bob")
    season = open_season(api, formula=POINTS, best=2, minimum_nights=2)
    nights = enter_nights(api, {ann: [5, 1, 3], bob: [None, 7, 2]})

    assert api.get(f"/seasons/{season}/race")["players"] == [
        {"player": bob, "scores": [None, 7, 9], "places": [None, 1, 1]},
        {"player": ann, "scores": [5, 6, 8], "places": [1, 2, 2]},
    ]
    assert table(api, "place", season=season, night=nights[1]) == [(ann, 1), (bob, None)]
    own = api.get(f"/players/{ann}/season", season=season)
    assert (own["standing"]["place"], own["ranked"]) == (2, 2)
    assert [(row["points"], row["place"]) for row in api.items(f"/players/{ann}/results")] == [(3, 1), (1, 2), (5, 1)]


@pytest.mark.parametrize(
    ("rules", "rule"),
    [
        ({"best": 7, "of": 6}, "out_of_range"),
        ({"formula": {"name": "elo"}}, "unknown_formula"),
        ({"formula": {"name": "share", "version": 2}}, "unknown_formula"),
        ({"formula": {"name": "share", "ladder": [1]}}, "unknown_setting"),
        ({"games": ["snap"]}, "unknown_game"),
        ({"tie_breaks": ["coin"]}, "malformed"),
    ],
)
def test_rules_that_make_no_sense_are_refused(api, rules, rule):
    assert open_season(api, status=422, **rules)["rule"] == rule
    assert api.items("/seasons") == []


def test_seasons_that_share_nights_are_doubted(api):
    open_season(api)
    body = {"name": "Winter", "starts": "2026-12-31", "ends": "2027-03-01"}

    assert [warning["rule"] for warning in api.post("/seasons", body)["warnings"]] == ["seasons_overlap"]
    assert api.post("/seasons", body | {"starts": "2027-04-01"}, 422)["rule"] == "ends_before_start"
    api.get("/standings", 404, season="none")
