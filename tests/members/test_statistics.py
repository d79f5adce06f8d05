from events.games.registry import all_games
from service.usecases.audit.auditing import rebuild
from service.usecases.installation import DATABASE_FILE, Installation
from tests.promises.stored import Stored
from tests.support import shif
from tests.support.api import Api
from tests.support.corrections import audit_errors, misrecorded_rubber, result
from tests.support.databases import on_sqlite
from tests.support.members import career, counts
from tests.support.pairs_night import PairsNight
from tests.support.simulated import simulated_table
from tests.support.tampering import sql

VOID = {"kind": "void", "reason": "A card was exposed"}

FIRST = Stored("format-1")


def test_bridge_is_counted_in_contracts_and_follows_corrections_and_rulings(api):
    """North makes 3H and 3NT, East makes 2S, and South goes down in 4S."""
    table = misrecorded_rubber(api)
    assert api.get(f"/players/{table.north}/statistics")["tables"] == 0
    api.act(table.id, {"type": "end"})
    side = {"hands": 4, "contracts": 3, "contracts_made": 2, "defended": 1}
    assert counts(api, table.north) == side | {"declared": 2, "declared_made": 2}
    assert counts(api, table.south) == side | {"declared": 1}
    assert counts(api, table.west) == {"hands": 4, "contracts": 1, "contracts_made": 1, "defended": 3, "defeated": 1}
    north = career(api, table.north)
    assert [(one["name"], one["tables"], one["wins"]) for one in north["partners"]] == [("South", 1, 1)]
    assert [(one["name"], one["ahead"]) for one in north["opponents"]] == [("East", 1), ("West", 1)]
    assert [(one["date"], one["beaten"]) for one in north["form"]] == [("2026-03-14", 100)]

    made = {"step": 2, "with": result("2S", table.east, 7)}
    api.post(f"{table.path}/corrections", {"reason": "One down", "changes": [made]})
    assert counts(api, table.north)["defeated"] == 1
    api.post(f"{table.path}/rulings", VOID | {"step": 1})
    assert (counts(api, table.north)["hands"], counts(api, table.north)["declared"]) == (3, 1)
    api.post(f"{table.path}/rulings", VOID | {"step": 0, "whole_table": True})
    shown = api.get(f"/players/{table.north}/statistics")
    assert (shown["tables"], shown["wins"], shown["games"], audit_errors(api)) == (0, 0, [], [])


@on_sqlite
def test_shif_shof_shum_counts_matches(api):
    ann, bob, _, di, _ = shif.played(api).players
    assert counts(api, di, "shif-shof-shum") == {"matches": 2, "shums": 1, "knockouts": 2, "paid": 1}
    assert counts(api, ann, "shif-shof-shum") == {"matches": 1, "knockouts": 1, "paid": 2}
    assert counts(api, bob, "shif-shof-shum") == {"matches": 1, "paid": 1}


@on_sqlite
def test_picket_leaves_out_a_misdeal_and_a_hand_that_was_cut_short(api):
    ann, bob, cy = players = api.players("Ann", "Bob", "Cy")
    table = api.table(api.night(), "picket", players, ante=1)
    deal, bet = {"type": "deal", "by": cy}, {"type": "bet", "by": ann, "chips": 2}
    api.act(table, deal, bet, {"type": "fold", "by": bob}, {"type": "misdeal"})
    api.act(table, deal, bet, {"type": "fold", "by": bob}, {"type": "fold", "by": cy})
    api.act(table, {"type": "result", "chips": {bob: 3, cy: -3}}, deal, {"type": "end"})
    assert counts(api, ann, "picket") == {"hands": 2, "hands_won": 1}
    assert counts(api, bob, "picket") == {"hands": 2, "hands_won": 1, "folds": 1}


@on_sqlite
def test_lotto_counts_rounds_with_winnings(api):
    ann, bob, cy, di = api.players("Ann", "Bob", "Cy", "Di")
    table = api.table(api.night(), "card-lotto", [ann, bob, cy], caller=di)
    closing = {"type": "result", "won": {}, "fined": {bob: 2}, "claimed": cy}
    api.act(table, {"type": "deal", "by": di}, closing, {"type": "deal", "by": di})
    api.act(table, {"type": "result", "won": {ann: 2}}, {"type": "end"})
    assert [counts(api, player, "card-lotto") for player in (ann, bob, cy, di)] == [
        {"rounds": 2, "prizes": 1},
        {"rounds": 2, "fined": 1},
        {"rounds": 2, "covered_first": 1},
        {"rounds": 2, "called": 2},
    ]


@on_sqlite
def test_members_only_counts_the_bets_that_hold(api):
    table = simulated_table(api, "members-only")
    replay = api.get(f"/tables/{table.id}/replay")
    bets = [action for action in replay["actions"] if action["type"] == "bet"]
    for player in replay["players"]:
        own = counts(api, player, "members-only")
        assert own["bets"] == sum(bet["by"] == player for bet in bets)
        assert bool(own.get("bets_won")) == any(replay["board"][player].values())


def test_a_share_is_of_a_statistic_that_the_game_declares():
    for game in all_games():
        names = [one.name for one in game.statistics]
        assert names
        assert {one.out_of for one in game.statistics} <= {None, *names}


@on_sqlite
def test_a_duplicate_night_counts_once_with_its_travellers_and_only_when_it_is_over(api):
    night = PairsNight(api)
    for table, tricks in enumerate((11, 10, 9)):
        night.score(1, str(2 * table + 1), str(2 * table + 2), contract="4S", declarer="N", tricks=tricks)
    (ann, _), (kit, _) = night.pairs["1"], night.pairs["6"]
    assert career(api, ann) is None
    api.post(f"/nights/{night.id}/close")
    assert counts(api, ann) == {"hands": 1, "contracts": 1, "contracts_made": 1}
    assert counts(api, kit) == {"hands": 1, "defended": 1, "defeated": 1}
    shown = career(api, ann)
    assert (shown["tables"], shown["wins"], [one["name"] for one in shown["partners"]]) == (1, 1, ["Bob"])
    assert {one["name"]: (one["ahead"], one["level"]) for one in shown["opponents"]}["Kit"] == (0, 1)


def test_the_audit_finds_a_changed_figure_and_a_rebuild_mends_it(api, club):
    table = shif.played(api)
    before = api.get(f"/players/{table.players[0]}/statistics")
    for change in (
        "UPDATE career_dates SET mu = 1",
        "DELETE FROM career_meetings",
        "UPDATE career_totals SET counts = '['",
    ):
        sql(api.installation, change)
        assert [found["check"] for found in audit_errors(api)] == ["projections"]
        rebuild(club)
        assert (audit_errors(api), api.get(f"/players/{table.players[0]}/statistics")) == ([], before)


def test_a_database_of_the_first_release_gains_statistics_and_ratings_when_it_is_opened(tmp_path):
    with Installation(FIRST.unpacked("database", tmp_path / "data" / DATABASE_FILE).parent) as installation:
        api = Api(installation, FIRST.then["club"], FIRST.then["token"])
        assert len(sql(installation, "SELECT DISTINCT game FROM career_dates")) == 5
        for row in (standings := api.items("/standings")):
            shown = api.get(f"/players/{row['player']}/statistics")
            assert (shown["tables"], shown["wins"]) == (row["tables"], row["wins"])
        assert (api.size(), audit_errors(api)) == (FIRST.then["events"], [])
        api.post("/member-terms", {"rated_after": 1})
        games = api.get(f"/players/{standings[0]['player']}/statistics")["games"]
        assert games[0]["rating"]["uncertainty"] < 8.33
        assert any(figure["count"] for game in games for figure in game["figures"])
