"""A competition with a plan, run through the API. Players are known by their names."""


class Cup:
    """At picket unless stated. `play` gives each table's chips, so that a hand calculation is a few additions."""

    def __init__(self, api, names, *stages, game="picket", rules=None, entered=None, **plan):
        self.api, self.night = api, api.night()
        self.ids = dict(zip(names, api.players(*names), strict=True))
        plan = {"game": game, **plan} | ({"stages": stages} if stages else {})
        body = {"name": "The Cup", "nights": [self.night], "plan": plan, "rules": rules or {}}
        self.id = api.post("/competitions", body)["id"]
        self.path, self.entrants = f"/competitions/{self.id}", {}
        self.arrive(*names)
        self.enter(*([[name] for name in names] if entered is None else entered))

    def name(self, player):
        return next(name for name, known in self.ids.items() if known == player)

    def arrive(self, *names):
        for name in names:
            self.api.post(f"/nights/{self.night}/check-ins", {"player": self.ids[name]})

    def leave(self, name):
        self.api.post(f"/nights/{self.night}/check-ins/{self.ids[name]}/leave")

    def enter(self, *entrants, status=201):
        body = {"entrants": [[self.ids[name] for name in names] for names in entrants]}
        reply = self.api.post(f"{self.path}/entrants", body, status)
        self.entrants |= {
            name: one for names, one in zip(entrants, reply.get("entrants", ()), strict=False) for name in names
        }
        return reply

    def of(self, name, path, body=None, status=201):
        return self.api.post(f"{self.path}/entrants/{self.entrants[name]}/{path}", body, status)

    def draw(self, status=201, **body):
        return self.api.post(f"/nights/{self.night}/seatings", {"competition": self.id, **body}, status)

    def open_round(self, seats=None):
        """Draw and open the next round. `seats` such as "AB CD" swaps people until they sit so. Gives tables by id."""
        seating = f"/seatings/{self.draw()['id']}"
        for place, name in enumerate((seats or "").replace(" ", "")):
            there = [one["id"] for table in self.api.get(seating)["tables"] for one in table["players"]][place]
            if there != self.ids[name]:
                self.api.post(f"{seating}/swaps", {"players": [there, self.ids[name]]})
        self.api.post(f"{seating}/open")
        tables = self.api.get(seating)["tables"]
        return {table["table"]: [one["name"] for one in table["players"]] for table in tables}

    def chips(self, won):
        return {"type": "result", "chips": {self.ids[name]: chips for name, chips in won.items()}}

    def play(self, seats=None, **won):
        """Play a round. With no chips stated, each table finishes in the order of the alphabet."""
        tables = self.open_round(seats)
        for table, names in tables.items():
            by_alphabet = {name: len(names) - 1 - 2 * place for place, name in enumerate(sorted(names))}
            self.api.act(
                table, self.chips({name: won.get(name, 0) for name in names} if won else by_alphabet), {"type": "end"}
            )
        return tables

    @property
    def progress(self):
        return self.api.get(f"{self.path}/progress")

    @property
    def next(self):
        step = self.progress["next"]
        return step["kind"], "".join(sorted(one["name"] for entrant in step["field"] for one in entrant["players"]))

    def standings(self, *fields):
        rows = self.api.items("/standings", competition=self.id)
        return {self.name(row["player"]): tuple(row[field] for field in fields or ("place", "score")) for row in rows}
