"""One club's API, spoken to with the plan's names."""

from service.public import check_record
from tests.decisions.plan import ABSENTEE, BEST_NIGHTS, GUEST, MEMBERS, SETTINGS
from tests.decisions.records import renamed
from tests.support.seasons import open_season

REASON = {"reason": "As it really was"}


def traveller_lines(table):
    """Give the lines that a duplicate table's results make on the travellers."""
    ns, ew = table.pairs
    scores = check_record(table.record)["hands"]
    return [
        {"board": action["board"], "ns": ns, "ew": ew, "score_ns": hand["ns"] - hand["ew"]}
        for action, hand in zip(table.record["actions"], scores, strict=False)
    ]


class Clerk:
    def __init__(self, api):
        self.api = api
        self.members = dict(zip((*MEMBERS, ABSENTEE), api.players(*MEMBERS, ABSENTEE), strict=True))
        self.members[GUEST] = api.post("/players", {"name": GUEST, "status": "guest"})["id"]
        self.season = open_season(api, best=BEST_NIGHTS)
        self.nights, self.tables = {}, {}  # ids, by the plan's dates and names
        self.doubles = {}  # by date and name, the id of a new guest who is really that member
        self.merged = {}  # the members' names, by those ids
        self.closed = set()

    def ids(self, night):
        return self.members | self.doubles.get(night.date, {})

    def path(self, night):
        return f"/nights/{self.nights[night.date]}"

    def open_night(self, night, date=None):
        self.nights[night.date] = self.api.night(date or night.date, settings=SETTINGS)

    def close(self, night):
        self.api.post(f"{self.path(night)}/close")
        self.closed.add(night.date)

    def reopen(self, night):
        if night.date in self.closed:
            self.api.post(f"{self.path(night)}/reopen", REASON)
            self.closed.remove(night.date)

    def at_night(self, night, path, body=None):
        """Post to one of the routes of a night that must be open."""
        self.reopen(night)
        return self.api.post(self.path(night) + path, renamed(body, self.ids(night)))

    def from_paper(self, night, path, body, hour=20):
        """Post something that happened during a night, and so before its count, however late it is entered."""
        return self.api.send("POST", path, 201, {"Happened-At": f"{night.date}T{hour}:00:00Z"}, json=body)

    def book_count(self, night, position):
        """Book a count to over/short, unless it matches or is booked. Tells whether it was booked now."""
        count = self.api.get(f"/counts/{position}")
        if count["matches_now"] or count["settled_at"]:
            return False
        self.reopen(night)
        self.api.post(f"/counts/{position}/settlement")
        return True

    def check_in(self, night, player, fee):
        return self.at_night(night, "/check-ins", {"player": player, "fee": fee})

    def enter(self, night, entry):
        """Make an entry in the books, and give the reply."""
        self.reopen(night)
        body = {"night": self.nights[night.date], "player": self.ids(night)[entry.player]}
        if hour := {"buy-in": 19, "cash-out": 23}.get(entry.kind):
            body |= {"chips": entry.amount, "paid": entry.paid}
            return self.from_paper(night, f"/ledger/{entry.kind}s", body, hour)
        return self.from_paper(night, "/ledger/entries", body | {"kind": entry.kind, "amount": entry.amount})

    def reverse(self, position):
        self.api.post(f"/ledger/entries/{position}/reversal", REASON)

    def open_table(self, night, record, chip_value=1):
        self.reopen(night)
        body = {name: renamed(record[name], self.ids(night)) for name in ("game", "players", "options")}
        return self.api.post("/tables", body | {"night": self.nights[night.date], "chip_value": chip_value})["id"]

    def award(self, night, prizes, **more):
        body = {"amounts": prizes.amounts, "paid": prizes.paid} | ({"game": prizes.game} if prizes.game else {})
        return self.at_night(night, "/prizes", body | more)
