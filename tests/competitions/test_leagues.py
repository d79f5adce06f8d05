"""Competitions with no plan, in which every table of the named nights counts."""

from tests.support.databases import on_sqlite
from tests.support.seasons import enter, table


def test_one_games_points_add_up_over_the_named_nights(api):
    ann, bob, cy = api.players("Ann", "Bob", "Cy")
    first, second, other = (api.night(f"2026-03-0{day}") for day in (1, 2, 3))
    enter(api, first, {ann: 100, bob: 40, cy: 0})
    enter(api, second, {ann: 0, bob: 60, cy: 10})
    enter(api, other, {cy: 900, ann: 0})
    league = api.post("/competitions", {"name": "League", "nights": [second, first]})["id"]

    assert table(api, "place", "points", competition=league) == [(ann, 1, 100), (bob, 1, 100), (cy, 3, 10)]
    assert table(api, "place", competition=league, night=first) == [(ann, 1), (bob, 2), (cy, 3)]

    api.post(f"/competitions/{league}/changes", {"rules": {"best": 1}})
    assert table(api, "score", competition=league) == [(ann, 100), (bob, 60), (cy, 10)]


@on_sqlite
def test_a_draw_goes_by_the_standings_and_meetings_of_earlier_nights(api):
    players = api.players(*"ABCDEFGH")
    first, second = api.night("2026-03-01"), api.night("2026-03-08")
    for pair, (winner, loser) in enumerate(zip(players[::2], players[1::2], strict=True), start=1):
        enter(api, first, {winner: pair, loser: -pair}, "chips", "picket")
    league = api.post("/competitions", {"name": "League", "nights": [first, second]})["id"]
    for player in players:
        api.post(f"/nights/{second}/check-ins", {"player": player})

    def draw(method, people):
        body = {
            "competition": league,
            "method": method,
            "tables": [{"game": "picket", "people": people}] * (8 // people),
        }
        seating = api.get(f"/seatings/{api.post(f'/nights/{second}/seatings', body)['id']}")
        return seating, [
            ("".join(one["name"] for one in table["players"]), table["repeats"]) for table in seating["tables"]
        ]

    assert draw("standing", 2)[1] == [("GE", 0), ("CA", 0), ("BD", 0), ("FH", 0)]
    enter(api, first, {players[6]: 9, players[4]: 0}, "chips", "picket")
    assert draw("standing", 4)[1] == [("GECA", 1), ("BDFH", 0)]
    seating, mixed = draw("mix", 4)
    assert [repeats for _, repeats in mixed] == [0, 0]

    ended = api.post(f"/seatings/{seating['id']}/open")["tables"][0]
    api.act(ended, {"type": "end"})
    refused = api.post(f"/nights/{second}/seatings", {"competition": league, "games": ["picket"]}, 422)
    assert refused["rule"] == "round_in_play"
