"""A duplicate night of six named pairs, spoken to through the API."""

PAIRS = ("Ann Bob", "Cy Di", "Ed Flo", "Gus Hal", "Ivy Jo", "Kit Lou")


class PairsNight:
    def __init__(self, api, night=None):
        self.api, self.id = api, night or api.night()
        self.path = f"/nights/{self.id}/duplicate"
        self.pairs = {str(number): api.players(*two.split()) for number, two in enumerate(PAIRS, start=1)}
        self.names = {player["id"]: player["name"] for player in api.items("/players")}
        for pair, players in self.pairs.items():
            self.post("pairs", pair=pair, players=players)

    def post(self, path, **body):
        return self.api.post(f"{self.path}/{path}", body)

    def score(self, board, ns, ew, **result):
        return self.post("results", board=board, ns=ns, ew=ew, **result)

    def play(self, board, *scores):
        """Write North-South's scores on a traveller, for 1 against 2, then 3 against 4, then 5 against 6."""
        for table, score in enumerate(scores):
            self.score(board, str(2 * table + 1), str(2 * table + 2), score_ns=score)

    def at_a_table(self, ns, ew, board, tricks):
        """Open a table for two pairs, at which North plays one board in four spades."""
        players = [self.pairs[pair][seat] for seat in (0, 1) for pair in (ns, ew)]
        result = {"type": "result", "board": board, "contract": "4S", "declarer": players[0], "tricks": tricks}
        self.api.act(self.api.table(self.id, "bridge", players, scoring="duplicate"), result, {"type": "end"})

    def publish(self):
        return self.api.post(f"/nights/{self.id}/publications")

    def shown(self):
        return self.api.get(self.path)

    def scores(self, pairs):
        by_pair = {one["pair"]: one["score"] for one in self.shown()["pairs"]}
        return [by_pair[pair] for pair in pairs]

    def winners(self):
        """Name those who are first in the night's standings."""
        rows = self.api.items("/standings", night=self.id)
        return {self.names[row["player"]] for row in rows if row["place"] == 1}
