"""A night of picket at tables of four, drawn round by round through the API."""


class Hall:
    def __init__(self, api, people=8, **night):
        self.api, self.players = api, api.players(*(f"Player {number:02}" for number in range(1, people + 1)))
        self.open_night(**night)

    def open_night(self, **body):
        self.night = self.api.night(**body)
        self.path = f"/nights/{self.night}"
        for player in self.players:
            self.api.post(f"{self.path}/check-ins", {"player": player})

    def draw(self, tables=None, **body):
        sizes = [{"game": "picket", "people": 4}] * (tables or len(self.players) // 4)
        return self.api.get(f"/seatings/{self.api.post(f'{self.path}/seatings', {'tables': sizes, **body})['id']}")

    def open_round(self, drawn=None):
        return self.api.post(f"/seatings/{(drawn or self.draw())['id']}/open")["tables"]

    def end(self, *tables):
        for table in tables:
            self.api.act(table, {"type": "end"})
