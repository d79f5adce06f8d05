"""What the moments of the evening share."""

from types import SimpleNamespace

GAMES = [
    {"game": "bridge"},
    {"game": "picket", "options": {"ante": 1}},
    {"game": "members-only"},
    {"game": "shif-shof-shum", "chip_value": 0},
]
SETTINGS = {"entry_fee": 300, "buy_in_chips": 100, "buy_in_price": 1000}
COMPANY = {
    "first": ("bridge", "Ann Bob Cy Di"),
    "second": ("bridge", "Ed Flo Gus Hal"),
    "picket": ("picket", "Ida Jo Kit Lev Mo"),
    "members": ("members-only", "Ned Olga Pia Quin Rex"),
    "shif": ("shif-shof-shum", "Sue Tom Uma Vic Wanda"),
}
GUEST, LATECOMER, DIRECTOR = "Wanda", "Zoé", "Flo"
EARLIER_NIGHTS = {"Kit": [62, 58, 55, 54, 51, 50, 47], "Mo": [70, 66, 61, 60]}


class Evening:
    """Who is who, and what one moment leaves for a later one."""

    def __init__(self, api):
        self.api, self.id = api, {}

    def ids(self, names):
        return [self.id[name] for name in names.split()]

    def by_id(self, **figures):
        return {self.id[name]: figure for name, figure in figures.items()}

    def phone_at(self, table):
        pin = self.director.post(f"{table.path}/pass")["pin"]
        return self.api.with_token(self.api.post("/table-sessions", {"pin": pin})["token"])

    def table(self, table_id, players):
        table = SimpleNamespace(id=table_id, path=f"/tables/{table_id}", players=players)
        table.phone = self.phone_at(table)
        return table

    def buy_in(self, name, **more):
        return self.treasurer.post("/ledger/buy-ins", {"night": self.night, "player": self.id[name], **more})

    def cash_out(self, name, status=201):
        return self.treasurer.post("/ledger/cash-outs", {"night": self.night, "player": self.id[name]}, status)

    def chips_out(self):
        return self.treasurer.get(f"{self.path}/report")["chips_out"]

    def published(self, **query):
        return self.api.with_token("").get(f"/published/{self.night}", **query)
