"""No card or score of a movement reaches anyone who has still to play its board."""

from dataclasses import replace

from service.usecases.callers import PLAYER, Caller
from service.usecases.duplicate import evening_views, evenings, scoring, table_results
from tests.support.corrections import signed_in
from tests.support.evenings import FOUR_SPADES, evening
from tests.support.pages import Reader


def test_an_auditor_who_is_in_a_pair_gets_no_deal_without_having_checked_in(api, club):
    it, partners = evening(api, club), api.players("Ann", "Bob")
    api.post(f"/nights/{it.night}/duplicate/deals", {"boards": [1]})
    auditor = signed_in(api, "auditor", player=partners[0])
    assert auditor.get(f"/nights/{it.night}/duplicate/deals")["boards"][0]["hands"]
    scoring.name_pair(club, it.night, "1", partners)
    assert auditor.get(f"/nights/{it.night}/duplicate/deals")["boards"][0]["hands"] is None
    auditor.get("/exports/deals", 403, night=it.night)


def test_a_playing_director_cannot_export_the_scores_of_boards_to_come(api, club):
    it, partners = evening(api, club), api.players("Ann", "Bob")
    scoring.name_pair(club, it.night, "1", partners)
    it.play(1, 2)
    director = signed_in(api, "director", player=partners[0])
    assert director.get("/exports/usebio", 403, night=it.night)["rule"] == "boards_to_play"


def test_the_grid_shows_a_lead_only_to_those_who_mend_lines(api, club):
    it = evening(api, club)
    table_results.enter_result(it.phone(1), it.night, 1, **it.board(1, 1), **FOUR_SPADES, lead="KH")
    grid = f"/nights/{it.night}/duplicate/movement"
    assert ["KH" in str(signed_in(api, role).get(grid)) for role in ("director", "treasurer")] == [True, False]


def test_a_personal_link_shows_no_lead_until_the_board_is_released(api, club):
    it, partners = evening(api, club, shows_scores=True), api.players("Ann", "Bob")
    scoring.name_pair(club, it.night, "1", partners)
    played = it.board(1, 1) | FOUR_SPADES
    table_results.enter_result(it.phone(1), it.night, 1, **played, lead="KH")
    link = replace(club, caller=Caller("link", frozenset([PLAYER]), player=partners[0]))

    def leads():
        rounds = evening_views.show_own_rounds(link, it.night)
        return [
            "KH" in str(reply) for reply in (rounds, evening_views.confirm_and_compare(link, it.night, 1, **played))
        ]

    assert leads() == [False, False]
    scoring.release_boards(club, it.night, [played["board"]])
    assert leads() == [True, True]


def test_showing_a_board_that_is_still_to_be_played_is_doubted(api, club):
    it = evening(api, club)
    scoring.name_pair(club, it.night, "1", api.players("Ann", "Bob"))
    it.play(1, 1)
    for path, body in (("releases", {"boards": [1]}), ("postings", None)):
        warnings = api.post(f"/nights/{it.night}/duplicate/{path}", body)["warnings"]
        assert [one["rule"] for one in warnings] == ["boards_still_to_play"]


def test_the_wall_shows_where_each_pair_plays_next_and_no_score(api, club):
    it = evening(api, club)
    scoring.name_pair(club, it.night, "6", api.players("Ann", "Bob"))
    it.play(1, 1)
    wall = Reader(api).read("/wall")
    assert "5 Round 1, table 5 · N-S 6 · Ann & Bob Round 2, table 2 · E-W" in wall
    assert "The ranking will show when play is over." in wall
    assert wall.count("Ann") == 1


def test_playing_staff_see_no_total_that_holds_a_board_they_have_still_to_play(api, club):
    it, people = evening(api, club), api.players("Ann", "Bob", "Cy", "Di")
    season = api.post("/seasons", {"name": "All", "starts": "2000-01-01", "ends": "2099-12-31"})["id"]
    for pair, partners in (("1", people[:2]), ("2", people[2:])):
        scoring.name_pair(club, it.night, pair, partners)
    for table in (1, 2):
        table_results.enter_result(club, it.night, table, **it.board(1, table), **FOUR_SPADES)
    ann, night = signed_in(api, "director", player=people[0]), f"/nights/{it.night}"

    def totals(reader):
        return [
            "2" in [one["pair"] for one in reader.get(f"{night}/duplicate")["pairs"]],
            bool(reader.get(f"{night}/publication-draft")["standings"]),
            bool(reader.items("/results", night=it.night)),
            "The night's standings" in Reader(reader).read(night),
            "Cy" in Reader(reader).read(f"/seasons/{season}"),
            "Cy" in Reader(reader).read("/nights"),
        ]

    assert (any(totals(ann)), all(totals(api))) == (False, True)
    assert "leaves out the boards that you have still to play: 4." in Reader(ann).read(f"{night}/duplicate")
    for path in ("/standings", "/exports/standings-csv"):
        assert ann.get(path, 409)["rule"] == "boards_in_play"
    evenings.change_movement(club, it.night, last_round=1)
    scoring.release_boards(club, it.night, [2, 3])
    assert all(totals(ann))
