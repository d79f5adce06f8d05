"""An evening whose lines were turned, moved, contested and keyed again ends as one that was entered right."""

from itertools import cycle
from random import Random

from tests.faults.effort import SEED
from tests.support.api import Api
from tests.support.corrections import audit_errors
from tests.support.databases import on_sqlite

REASON = {"reason": "As the table said"}
SPARE_BOARD = 30


class Twin:
    """One club's evening: a rover joins, a pair leaves, a round is dropped, and the director rules."""

    def __init__(self, api, method):
        self.api, self.night = api, api.night()
        self.path = f"/nights/{self.night}/duplicate"
        self.post("", {"method": method})
        self.post("/movement", {"pairs": 10, "boards": 10, "offer": "mitchell-5x2-2"})
        self.post("/movement/late-pairs", {"from_round": 2})
        self.post("/movement/absences", {"pair": "7", "rounds": [2, 3, 4, 5]})
        self.post("/movement/changes", {"last_round": 4})
        for pair in range(1, 12):
            self.post("/pairs", {"pair": str(pair), "players": api.players(f"North {pair}", f"South {pair}")})
        self.post("/movement/averages", {"round": 2, "table": 3} | REASON)
        self.post("/penalties", {"pair": "2", "amount": 10} | REASON)
        self.post("/fouled-boards", {"board": 3, "groups": [["2"]]} | REASON)
        self.sittings = [one for one in api.get(f"{self.path}/movement")["sittings"] if not one["off"]]

    def post(self, path, body):
        return self.api.post(self.path + path, body)

    def play(self, sitting, board, played, steps=("results", "confirmations")):
        for step in steps:
            body = {"board": board, "pairs": [sitting["ns"], sitting["ew"]], **played}
            self.post(f"/tables/{sitting['table']}/{step}", body)

    def mend(self, sitting, **how):
        self.post("/movement/mends", {"round": sitting["round"], "table": sitting["table"], **how} | REASON)

    def move(self, board, ns, ew, **how):
        self.post("/results/moves", {"board": board, "ns": ns, "ew": ew, **how} | REASON)

    def figures(self):
        """Give the ranking, the travellers, the grid and the standings, with names in place of ids."""
        api, shown = self.api, self.api.get(self.path)
        names = {player["id"]: player["name"] for player in api.items("/players")}
        lines = [line for board in shown["boards"] for line in board["results"]]
        return (
            [pair | {"players": None, "names": sorted(pair["names"])} for pair in shown["pairs"]],
            sorted(lines, key=lambda line: (line["board"], line["ns"])),
            [one["boards"] for one in api.get(f"{self.path}/movement")["sittings"]],
            {names[row["player"]]: row | {"player": None} for row in api.items("/standings", night=self.night)},
        )


def any_result(random):
    return {
        "contract": random.choice(("2H", "3NT", "4SX")),
        "declarer": random.choice("NESW"),
        "tricks": random.randint(6, 11),
    }


def typed(played):
    return "{contract} {declarer} {tricks}".format_map(played)


def rightly(twin, sitting, results):
    for board, played in results.items():
        twin.play(sitting, board, played)


def turned(twin, sitting, results):
    """The round is taken for turned, entered so, and turned back: one line by itself, and then the rest."""
    twin.mend(sitting, turned=True)
    rightly(twin, sitting, results)
    twin.move(min(results), sitting["ew"], sitting["ns"], turned=True)
    twin.mend(sitting, turned=True)


def moved(twin, sitting, results):
    """Each result is entered under the other's board."""
    (first, second), pairs = results, (sitting["ns"], sitting["ew"])
    rightly(twin, sitting, {first: results[second], second: results[first]})
    for board, to_board in ((first, SPARE_BOARD), (second, first), (SPARE_BOARD, second)):
        twin.move(board, *pairs, to_board=to_board)


def contested(twin, sitting, results):
    for board, played in results.items():
        twin.play(sitting, board, played, ["results"])
        twin.play(sitting, board, played | {"tricks": 13})
        twin.post("/results/checks", {"board": board, "ns": sitting["ns"], "ew": sitting["ew"]})


def rekeyed(twin, sitting, results):
    pairs = {"ns": sitting["ns"], "ew": sitting["ew"]}
    for board, played in results.items():
        twin.play(sitting, board, {"contract": "Pass"}, ["results"])
        twin.play(sitting, board, played)
        line = pairs | {"result": typed(played), "was": pairs | {"result": "Pass"}}
        twin.post("/travellers", {"board": board, "lines": [line]})


SLIPS = (turned, moved, contested, rekeyed)


@on_sqlite
def test_an_evening_that_mends_its_slips_ends_as_one_that_made_none(api):
    random = Random(SEED)
    method = random.choice(("matchpoints", "butler"))
    right, twin = Twin(api, method), Twin(Api.for_new_club(api.installation, "twin", api.app), method)
    for sitting, slip in zip(right.sittings, cycle(random.sample(SLIPS, len(SLIPS)))):
        results = {slot["board"]: any_result(random) for slot in sitting["boards"]}
        rightly(right, sitting, results)
        slip(twin, sitting, results)

    assert twin.figures() == right.figures()
    assert [pair["pair"] for pair in right.figures()[0] if not pair["is_ranked"]] == ["7"]
    assert audit_errors(twin.api) == []
