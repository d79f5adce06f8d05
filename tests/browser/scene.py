"""Who is in the hall on the evening, and with which device."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.browser.steps import desk
from tests.evening.scene import EARLIER_NIGHTS, GAMES, SETTINGS
from tests.support.access import add_user
from tests.support.browser import LAPTOP
from tests.support.clocked import set_clock
from tests.support.seasons import enter, open_season

TODAY = datetime(2026, 3, 14, tzinfo=ZoneInfo("Europe/Paris"))
CLUB = "riverside"
BRIDGE, PICKET, SMALL_PICKET, MEMBERS, SHIF, LOTTO = range(1, 7)
COMPANY = ("Ann Bob Cy Di", "Ida Jo Kit Mo", "Lev Ed", "Ned Olga Pia Quin", "Flo Gus Hal Rex Sue Tom Uma Vic Wanda")
PEOPLE = " ".join(COMPANY).split()
GUEST, LATECOMER, DIRECTOR = "Wanda", "Zoé", "Cy"


class Evening:
    """`api` reads the record behind the pages' backs, and does what would only repeat a flow twenty times."""

    def __init__(self, installation, app, new_device, setup_link):
        self.installation, self.app, self.new_device, self.setup_link = installation, app, new_device, setup_link
        self.id = {}

    def at(self, moment):
        set_clock(self.installation.folder, moment)

    def load_the_past(self):
        """The roster, the staff, and seven nights of the season."""
        self.api.post("/settings", {"currency": "EUR"})
        names = [name for name in PEOPLE if name != GUEST] + [LATECOMER]
        self.id = dict(zip(names, self.api.players(*names), strict=True))
        add_user(self.api, "director", "director", player=self.id[DIRECTOR])
        add_user(self.api, "treasurer", "treasurer")
        self.season = open_season(self.api, formula={"name": "chips"}, games=["picket"], best=6, of=10)
        for week in range(7):
            night = self.api.night(
                (TODAY - timedelta(weeks=7 - week)).date().isoformat(), settings=SETTINGS | {"games": GAMES}
            )
            scores = {self.id[name]: own[week] for name, own in EARLIER_NIGHTS.items() if week < len(own)}
            for player in scores:
                self.api.post(f"/nights/{night}/check-ins", {"player": player, "fee": "exempt"})
            enter(self.api, night, scores, "chips", "picket")
        self.api.post(f"/nights/{night}/close")

    def arrange(self, seating, names):
        for place, name in enumerate(names):
            drawn = [player["id"] for table in self.api.get(seating)["tables"] for player in table["players"]]
            if drawn[place] != self.id[name]:
                self.api.post(f"{seating}/swaps", {"players": [drawn[place], self.id[name]]})

    def laptop(self):
        return self.new_device(viewport=LAPTOP)

    def scan(self, number):
        """A new phone, at the address in the QR code of a table's card."""
        secret = self.api.post(f"/tables/{self.tables[number]}/pass")["secret"]
        return self.new_device().open(f"/{CLUB}/t/{secret}")

    def desk(self, tab="Tables"):
        """The director, on a tab of the night."""
        self.director.open(f"/{CLUB}/nights/{self.night}")
        return self.director if tab == "Tables" else desk.go_to(self.director, tab)

    def books(self):
        """The treasurer, at the night's list of players."""
        return self.treasurer.open(f"/{CLUB}/books/{self.night}")

    def table(self, number):
        return self.api.get(f"/tables/{self.tables[number]}")

    def named(self, by_id):
        return {name: by_id[player] for name, player in self.id.items() if player in by_id}

    def seated(self, seats):
        """The names of those now in these seats at the bridge table."""
        players, names = self.table(BRIDGE)["view"]["seats"], {player: name for name, player in self.id.items()}
        return [names[players[seat]] for seat in seats]

    def report(self):
        return self.api.get(f"/nights/{self.night}/report")
