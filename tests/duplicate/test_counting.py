"""A duplicate ranking counts by itself, and follows whatever it rests on."""

import json

import pytest

from tests.support.access import as_player, with_roles
from tests.support.bridge_files import HAND_RECORD, PBN, TOMORROW
from tests.support.corrections import result
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.seasons import open_season

END = {"type": "end"}
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Pairs:
    """Ann and Cy sit North-South at one table, and Ed and Gus at the other."""

    def __init__(self, api, night=None):
        self.api, self.night, self.players = api, night or api.night(), api.players(*NAMES)
        self.route = f"/nights/{self.night}/duplicate"
        self.tables = [api.table(self.night, "bridge", self.players[at : at + 4], scoring="duplicate") for at in (0, 4)]

    def hand(self, table, board, contract, tricks):
        return result(contract, self.players[4 * table], tricks, board=board)

    def play(self):
        """Ann wins board 1 by 420 to -50, and loses the others by an overtrick: the most points, and 33%."""
        for table, tricks in enumerate(((10, 7, 7), (9, 8, 8))):
            hands = map(self.hand, [table] * 3, (1, 2, 3), ("4S", "1NT", "1NT"), tricks)
            self.api.act(self.tables[table], *hands, END)
        return self

    def correct(self, table, *changes):
        return self.api.post(f"/tables/{self.tables[table]}/corrections", {"reason": "A slip", "changes": changes})

    def rule(self, table, step, kind, **terms):
        body = {"reason": "Seen", "step": step, "kind": kind, **terms}
        return self.api.post(f"/tables/{self.tables[table]}/rulings", body)

    def standing(self, name="Ann"):
        """A player's place and points, which all-time standings and the audit must agree with."""
        rows, report = self.api.items("/standings", night=self.night), self.api.get("/audit")
        assert rows == self.api.items("/standings")
        assert report["ok"]
        assert "left_due" not in {found["check"] for found in report["findings"]}
        [row] = [row for row in rows if row["player"] == self.players[NAMES.index(name)]]
        return row["place"], row["points"]


@pytest.fixture
def pairs(api):
    return Pairs(api).play()


def test_the_ranking_counts_unposted_and_follows_a_correction_on_a_closed_night(api, pairs):
    ann = pairs.players[0]
    api.post(f"/nights/{pairs.night}/prizes", {"amounts": [100] * 4})
    assert (pairs.standing(), pairs.standing("Ed"), api.get(pairs.route)["posted"]) == ((5, 33), (1, 67), "current")
    api.post(f"/nights/{pairs.night}/close")

    body = {"reason": "Nine tricks", "changes": [{"step": 1, "with": pairs.hand(0, 2, "1NT", 9)}]}
    preview = api.post(f"/tables/{pairs.tables[0]}/corrections", body, 200, preview="true")
    assert [row["after"]["points"] for row in preview["night_standings"] if row["player"] == ann] == [67]
    assert pairs.standing() == (5, 33)
    pairs.correct(0, *body["changes"])

    assert (pairs.standing(), api.balances("cash")[ann]) == ((1, 67), 100)


def test_it_follows_the_method_and_a_swap_of_seats(api, pairs):
    api.post(pairs.route, {"method": "cross-imps"})
    assert pairs.standing() == (1, 8)  # 470 is 10 IMPs, and each 30 is 1
    pairs.correct(0, {"swap": pairs.players[:2]})
    assert (pairs.standing(), pairs.standing("Bob")) == ((5, -8), (1, 8))


def test_a_void_hand_leaves_its_board_until_the_ruling_is_withdrawn(api, pairs):
    ruling = pairs.rule(0, 0, "void")
    assert (pairs.standing(), pairs.standing("Ed")) == ((7, 0), (3, 83))  # Ed has 1 of 2 on the short board
    api.post(f"/tables/{pairs.tables[0]}/rulings/{ruling['id']}/withdrawal", {"reason": "Wrong table"})
    assert pairs.standing() == (5, 33)


def test_a_void_misdeal_or_end_takes_no_scored_hand_with_it(pairs):
    pairs.correct(0, {"before": 1, "insert": [{"type": "deal", "board": 2}, {"type": "misdeal"}]})
    pairs.rule(0, 2, "void")
    pairs.rule(0, 5, "void")
    assert pairs.standing() == (5, 33)


def test_an_adjustment_at_the_end_goes_to_the_last_hand(pairs):
    pairs.rule(0, 3, "adjusted", points=dict(zip(pairs.players, (30, -30, 30, -30), strict=False)))
    assert pairs.standing() == (1, 50)


def test_tables_count_by_themselves_when_nothing_is_left_to_compare(api):
    pairs = Pairs(api)
    api.act(pairs.tables[0], pairs.hand(0, 1, "4S", 10), END)
    assert (pairs.standing(), api.get(pairs.route)["posted"]) == ((1, 420), "no")
    api.act(pairs.tables[1], pairs.hand(1, 1, "4S", 11), END)
    assert pairs.standing() == (5, 0)

    pairs.correct(1, {"step": 0, "with": pairs.hand(1, 8, "4S", 11)})
    assert (pairs.standing(), api.get(pairs.route)["posted"]) == ((3, 420), "no")
    assert api.items("/results", night=pairs.night) == []

    api.post(f"{pairs.route}/postings")
    pairs.correct(1, {"step": 0, "with": pairs.hand(1, 8, "4S", 10)})
    assert (pairs.standing(), api.get(pairs.route)["posted"]) == ((1, 0), "current")


def test_a_table_whose_scoring_is_corrected_leaves_the_ranking_and_joins_it_again(api):
    pairs = Pairs(api)
    four = pairs.players[4:]
    api.act(pairs.tables[0], result("4S", pairs.players[0], 10), END)
    api.act(pairs.tables[1], result("4S", four[0], 11), END)
    seating = {"type": "seat", "seats": dict(zip("NESW", four, strict=True)), "dealer": four[0]}

    pairs.correct(1, {"options": {"scoring": "rubber"}}, {"before": 0, "insert": [seating]})
    assert (pairs.standing(), pairs.standing("Ed")) == ((3, 420), (1, 450))  # 150, and 300 for the only game
    pairs.correct(1, {"options": {"scoring": "duplicate"}}, {"step": 0, "with": None})
    assert (pairs.standing(), pairs.standing("Ed")) == ((5, 0), (1, 100))


def test_one_person_under_two_names_can_be_merged_and_parted(api, pairs):
    [anne], (ann, _, cy, *_, flo, _, hal) = api.players("Anne"), pairs.players
    later = api.table(pairs.night, "bridge", [anne, flo, cy, hal], scoring="duplicate")
    api.act(later, result("1NT", anne, 7, board=4), END)

    api.post(f"/players/{anne}/merge", {"into": ann})
    assert pairs.standing()[1] == 38  # 3 of 8
    api.post(f"/players/{anne}/unmerge")
    assert pairs.standing()[1] == 33


def test_finish_lists_the_pairs_that_count_for_nobody(api):
    night, players = api.night(), api.players(*NAMES[:4])
    route = f"/nights/{night}/duplicate"
    for ns, ew, score in (("1", "2", 420), ("3", "10", 170)):
        api.post(f"{route}/results", {"board": 1, "ns": ns, "ew": ew, "score_ns": score})
    api.post(f"{route}/pairs", {"pair": "1", "players": players[:2]})
    api.post(f"{route}/pairs", {"pair": "2", "players": players[2:]})

    assert [row["points"] for row in api.items("/standings", night=night)] == [100, 100, 0, 0]
    shown = Reader(api).read(f"/nights/{night}/close")
    assert "count for nobody: 3, 10." in shown
    assert "Nothing is unfinished" not in shown


def test_counting_neither_releases_a_board_nor_hides_one(api):
    api.send("POST", "/imports", 201, data=HAND_RECORD.encode(), query_string={"date": TOMORROW})
    pairs = Pairs(api, api.items("/nights")[0]["id"]).play()
    shown = with_roles(api, "director").get(pairs.route)
    assert (shown["posted"], shown["boards"][0]["released"], shown["boards"][0]["hands"]) == ("current", False, None)

    plain = api.night()
    for at in (0, 4):
        table = api.table(plain, "bridge", pairs.players[at : at + 4], scoring="duplicate")
        api.act(table, result("4S", pairs.players[at], 10))
    shown = api.get(f"/nights/{plain}/duplicate")
    assert (shown["posted"], shown["boards"][0]["released"]) == ("current", True)


def test_the_wall_and_a_personal_link_show_the_ranking_only_once_play_is_over(api):
    season, pairs = open_season(api), Pairs(api)
    ann = pairs.players[0]
    own = as_player(api, ann)
    api.act(pairs.tables[0], pairs.hand(0, 1, "4S", 10))
    api.act(pairs.tables[1], pairs.hand(1, 1, "4S", 9), END)
    assert own.items(f"/players/{ann}/results") == []
    assert own.get(f"/players/{ann}/season", season=season)["standing"] is None
    assert "when play is over" in Reader(api).read("/wall")

    api.act(pairs.tables[0], END)
    assert own.get(f"/players/{ann}/season", season=season)["standing"]["points"] == 100
    assert "Ann 100" in Reader(api).read("/wall")


def test_games_from_a_file_start_no_ranking_and_are_not_folded(api, monkeypatch):
    monkeypatch.setattr("service.usecases.duplicate.counting.ranked_night", None)
    api.send("POST", "/imports", 201, data=f"{PBN}\n{PBN.replace('Ann', 'Ed')}".encode())
    assert {row["scale"] for row in api.items("/standings")} == {"points"}
    assert api.get("/audit")["ok"]


def test_a_replacement_by_hand_stands_until_the_ranking_changes(api, pairs):
    [entered] = api.items("/results", night=pairs.night)
    rows = [{"player": pairs.players[0], "points": 60}]
    reply = api.post(f"/results/{entered['id']}/replacements", {"reason": "By hand", "rows": rows})
    assert [warning["rule"] for warning in reply["warnings"]] == ["from_ranking"]
    assert (pairs.standing(), api.get(pairs.route)["posted"]) == ((1, 60), "outdated")

    pairs.correct(0, {"step": 1, "with": pairs.hand(0, 2, "1NT", 9)})
    assert (pairs.standing(), api.get(pairs.route)["posted"]) == ((1, 67), "current")


@on_sqlite
def test_a_ranking_that_is_left_due_is_reported_and_moves_only_when_settled(api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("service.usecases.decisions.settling.settle", lambda *_: None)
        pairs = Pairs(api).play()
    api.post(f"/players/{api.players('Anne')[0]}/merge", {"into": pairs.players[0]})
    api.post(f"/nights/{pairs.night}/close")

    assert api.items("/standings")[0]["points"] == 600
    assert "The duplicate ranking does not count" in json.dumps(api.get("/audit")["findings"])
    path = f"/nights/{pairs.night}/settlements"
    api.post(path, {"basis": api.post(path, status=200, preview="true")["basis"]})
    assert pairs.standing() == (5, 33)


def test_a_check_in_can_be_undone_for_someone_who_is_only_named_in_a_ranked_pair(api, pairs):
    ida, jo = api.players("Ida", "Jo")
    api.post(f"{pairs.route}/pairs", {"pair": "9", "players": [ida, jo]})
    api.post(f"{pairs.route}/results", {"board": 1, "ns": "9", "ew": "10", "score_ns": 450})

    undone = api.post(f"/nights/{pairs.night}/check-ins/{ida}/undo")

    assert [warning["rule"] for warning in undone["warnings"]] == ["is_ranked"]
    assert api.get("/audit")["ok"]


@on_sqlite
def test_a_published_ranking_is_not_called_a_table(api, pairs):
    api.post(f"/nights/{pairs.night}/publications")
    pairs.correct(0, {"swap": pairs.players[:2]})

    published, finish = (Reader(api).read(path) for path in (f"/results/{pairs.night}", f"/nights/{pairs.night}/close"))

    assert "Ranking: Matchpoints Place" in published
    assert "Boards whose results have changed: 1, 2, 3. Pair 1 had place 3 with 33.33" in finish
    assert "Table 3" not in published + finish
