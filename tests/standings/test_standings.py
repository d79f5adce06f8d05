from events.standings.entered import EnteredLine
from service.storage.append import Write
from service.usecases.files.spreadsheets import import_spreadsheet
from service.usecases.standings import standings
from service.usecases.standings.entering import enter_results
from service.usecases.tables.consequences import figures_of
from tests.support import shif
from tests.support.access import as_player
from tests.support.databases import on_sqlite, sqlite_steps
from tests.support.seasons import enter, enter_order, open_season, table


def test_standings_are_given_for_a_table_a_night_a_game_or_all_time(api):
    played = shif.played(api)
    ann, bob, cy, di, _ = played.players
    later = api.night("2026-03-21")
    entered = enter(api, later, {ann: 500, bob: 500, cy: 20})

    assert table(api, "place", table=entered) == [(ann, 1), (bob, 1), (cy, 3)]
    assert table(api, "place", "points", night=later) == [(ann, 1, 500), (bob, 1, 500), (cy, 3, 20)]
    assert table(api, "place", game="bridge") == table(api, "place", night=later)
    assert table(api, "place", "chips", table=played.id)[0] == (di, 1, 12)
    assert table(api, game="bridge", night=played.night) == []
    assert table(api, "margin")[0] == (di, 4)
    api.get("/standings", 404, table="none")


def test_merged_players_count_as_one_until_the_merge_is_undone(api):
    ann, anne, bob = api.players("Ann", "Anne", "Bob")
    season = open_season(api, formula={"name": "points"})
    enter(api, api.night(), {ann: 5, bob: 8})
    enter(api, api.night("2026-03-21"), {anne: 6, bob: 1})

    api.post(f"/players/{anne}/merge", {"into": ann})
    assert table(api, "points") == table(api, "score", season=season) == [(ann, 11), (bob, 9)]
    assert len(api.items(f"/players/{ann}/results")) == 2
    api.post(f"/players/{anne}/unmerge")
    assert table(api, "score", season=season) == [(bob, 9), (anne, 6), (ann, 5)]


def test_nights_played_as_a_guest_stay_so_after_joining(api):
    [ann], gus = api.players("Ann"), api.post("/players", {"name": "Gus", "status": "guest"})["id"]
    season = open_season(api)
    enter_order(api, api.night(), gus, ann)
    assert table(api, "score", season=season) == [(ann, 0)]

    api.post(f"/players/{gus}/status", {"status": "member", "since": "2026-03-20"})
    enter_order(api, api.night("2026-03-21"), gus, ann)
    first = api.items("/standings", season=season)[0]
    assert (first["score"], [night["status"] for night in first["nights"]]) == (100, ["guest", "counted"])
    api.post(f"/seasons/{season}/changes", {"reason": "Guests count", "rules": {"guests": True}})
    assert table(api, "score", season=season)[0] == (gus, 200)


def test_entered_results_are_replaced_and_withdrawn_and_move_no_chips(api):
    ann, bob = api.players("Ann", "Bob")
    night = api.night()
    entered = enter(api, night, {ann: 9, bob: -9}, "chips", "shif-shof-shum")
    path = f"/results/{entered}/replacements"

    api.post(path, {"reason": "Swapped", "rows": [{"player": ann, "chips": -9}, {"player": bob, "chips": 9}]})
    assert (table(api, "chips"), api.balances()) == ([(bob, 9), (ann, -9)], {})
    assert api.items("/results", night=night)[0]["rows"][0] == {"player": bob, "place": 1, "points": 0, "chips": 9}
    api.post(path, {"reason": "Never played", "rows": []})
    assert table(api) == api.items("/results", night=night) == []
    assert api.get("/audit")["ok"]


def test_bad_results_are_refused(api):
    ann, bob = api.players("Ann", "Bob")
    night, size = api.night(), api.size()

    for rows, rule in [
        ([{"player": ann, "place": 1}, {"player": ann, "place": 2}], "repeated_player"),
        ([{"player": ann, "place": 1}, {"player": bob, "points": 2}], "no_result"),
        ([{"player": ann, "points": 1.5}], "malformed"),
        ([{"player": "none", "place": 1}], "unknown_player"),
    ]:
        assert api.post("/results", {"night": night, "game": "bridge", "rows": rows}, 422)["rule"] == rule
    assert api.size() == size


def test_a_command_sees_its_own_uncommitted_results(api):
    ann, bob = api.players("Ann", "Bob")
    season, night, outside = open_season(api), api.night(), api.night("2020-01-01")

    with api.installation.database.writing() as transaction:
        log = Write(transaction, api.installation.club_id(api.club), "operator", api.installation.now())
        assert figures_of(log, night).season_standings == {}
        enter_results(log, night, "bridge", [EnteredLine(ann, 2), EnteredLine(bob, 1)])

        assert [row["player"] for row in standings.night_standings(log, night)] == [bob, ann]
        assert [row["score"] for row in figures_of(log, night).season_standings.values()] == [100, 0]
        assert figures_of(log, outside).season_standings == {}
        assert [found.id for found in standings.season_nights(log, season)] == [night]


@on_sqlite
def test_standings_cost_the_same_however_long_the_history(api, club):
    players = api.players("Ann", "Bob")
    season, night = open_season(api), api.night()
    enter_order(api, night, *players)

    def database_steps(*filters):
        def ask(log):
            assert len(standings.chosen_standings(log, *filters)) == 2

        return sqlite_steps(club, ask)

    cases = [(None, None), (night, None), (None, season), (None, None, "bridge")]
    before = [database_steps(*filters) for filters in cases]
    rows = [f"{year}-01-01,bridge,{name},1" for year in range(1900, 2000) for name in ("Ann", "Bob")]
    import_spreadsheet(club, "\n".join(["date,game,player,place", *rows]).encode())

    assert all(database_steps(*filters) < steps + 20 for filters, steps in zip(cases, before, strict=True))


def test_a_rulings_adjustment_and_a_void_table_count(api):
    season, played = open_season(api), shif.played(api)
    ann, _, _, di, _ = played.players
    path, ruling = f"/tables/{played.id}/rulings", {"reason": "Seen by the director", "step": 1}

    api.post(path, ruling | {"kind": "adjusted", "chips": {ann: 20, di: -20}})
    assert table(api, "chips")[0] == table(api, "chips", night=played.night)[0] == (ann, 17)
    api.post(path, ruling | {"kind": "void", "whole_table": True})
    assert table(api) == table(api, night=played.night) == table(api, season=season) == []


def test_a_posted_duplicate_ranking_stands_in_for_its_tables(api):
    players, night = api.players(*"ABCDEFGH"), api.night()
    for seated, tricks in [(players[:4], 10), (players[4:], 9)]:
        played = api.table(night, "bridge", seated, scoring="duplicate")
        result = {"type": "result", "board": 1, "contract": "3NT", "declarer": seated[0], "tricks": tricks}
        api.act(played, result, {"type": "end"})

    api.post(f"/nights/{night}/duplicate/postings")

    rows = table(api, "tables", "points", night=night)
    assert sorted(row[1:] for row in rows) == [(1, 0)] * 4 + [(1, 100)] * 4


def test_a_personal_link_shows_only_its_owners_results(api):
    ann, bob = api.players("Ann", "Bob")
    enter_order(api, api.night(), ann, bob)
    own = as_player(api, bob)

    assert [row["place"] for row in own.items(f"/players/{bob}/results")] == [2]
    assert own.get(f"/players/{bob}/season") == {"season": None, "standing": None, "ranked": 0}
    own.get(f"/players/{ann}/results", 403)
