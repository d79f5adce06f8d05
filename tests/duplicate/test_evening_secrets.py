"""No card or score of a movement reaches anyone who has still to play its board."""

from service.usecases.duplicate import scoring, table_results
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
