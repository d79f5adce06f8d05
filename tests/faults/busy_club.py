"""A club in the middle of a night, in which every route has something real to work on."""

from collections import defaultdict
from random import Random

from events.catalogue import decode
from events.games.registry import PACKAGES
from service.simulation import simulator
from service.usecases.access import tokens, users
from service.usecases.bank import paper
from service.usecases.callers import STAFF
from service.usecases.files.exporting import EXPORTS
from tests.support.access import PASSWORD, as_player, as_scorer
from tests.support.api import Api
from tests.support.every_event import DATE, every_event
from tests.support.tampering import sql

# The kind of thing that each of these events opens.
OPENED = {
    "player.added": "player",
    "season.opened": "season",
    "night.opened": "night",
    "table.opened": "table",
    "dispute.raised": "dispute",
    "seating.drawn": "seating",
    "results.entered": "results",
    "access.granted": "actor",
    "competition.opened": "competition",
    "night_template.saved": "template",
    "books.category_added": "category",
    "books.subscription_set": "subscription",
    "bank.statement_added": "statement",
}
# These are known by their position. A word of the address tells which is meant.
NUMBERED = {
    "books.counted": "counts",
    "bank.line_added": "lines",
    "bank.matched": "matches",
    "year.closed": "years",
    "books.entry": "entry",
}
COUNTED_FROM_ONE = ("number", "round_number", "table_number", "board", "pair")

# After one of these, most other requests would be refused.
_ENDINGS = ("/close", "/time-is-up", "/erase", "/erasure", "/merge", "/leave", "/withdrawal", "/open")


def in_sending_order(requests, club_number, address_of):
    """Two clubs in three meet their endings last. The third meets them at any moment."""
    if club_number % 3 == 2:
        return requests
    return sorted(requests, key=lambda request: address_of(request).endswith(_ENDINGS))


class BusyClub:
    """`ids` lists what there is of each kind. A table of every game is half played, and `rest` is how it goes on."""

    def __init__(self, installation, name, app, seed):
        app.extensions["cardnight"] = installation
        self.made = made = every_event(installation, name)
        self.api = api = Api(installation, name, made.token, app)
        self.night, self.seated, self.rest, self.games = made.nights[1], {}, {}, {}
        people = [*made.players, *api.players("Farid", "Greta", "Hugo")]
        for game in PACKAGES:
            self._half_play(game, people, Random(seed))
        self.scorer, self.player = as_scorer(api, next(iter(self.rest))), as_player(api, people[0])
        self._leave_things_open(people)
        self.ids = self._read_ids()
        self.sign_in_again()

    def sign_in_again(self):
        """With a token that is not among the ids, so that nothing revokes it."""
        self.api = self.api.with_token(tokens.add_token(self.made.club, "Every role", STAFF)["token"])

    def size(self):
        return sql(self.api.installation, "SELECT size FROM heads WHERE club = :club", club=self.made.club.club_id)[0][
            0
        ]

    def pick(self, random, kind):
        """More often than not, something that is still open."""
        likely = {"night": [self.night], "table": list(self.rest), "player": self.made.players}.get(kind)
        return random.choice((likely or self.ids[kind][-2:]) if random.random() < 0.7 else self.ids[kind])

    def pick_for(self, random, name, path):
        """Choose a value for one gap in a route's address."""
        if name in COUNTED_FROM_ONE or (name == "table" and "night_id" in path):
            return random.choice([1, 1, 2, 3])
        if name == "position":
            return self.pick(random, next((kind for kind in NUMBERED.values() if f"/{kind}/" in path), "entry"))
        return self.pick(random, name.removesuffix("_id").replace("user", "account"))

    def _half_play(self, game, people, random):
        playing = simulator(game)
        record = playing.simulate(random, people[: max(playing.PARTICIPANTS[0], 4)], 1)
        table = self.api.table(self.night, game, record["players"], **record["options"])
        played = random.randint(2, min(20, len(record["actions"]) - 1))
        self.api.act(table, *record["actions"][:played])
        self.seated[table], self.rest[table], self.games[table] = record["players"], record["actions"][played:], game

    def _leave_things_open(self, people):
        api, night = self.api, self.night
        for table in list(self.rest)[:2]:
            api.post(f"/tables/{table}/disputes", {"step": 1, "text": "That was not it"})
        self.idle = idle = api.players("Ines", "Jo", "Kim", "Lev")
        *self.absent, twin = api.players("Max", "Nia", "Maxim")
        api.post(f"/players/{twin}/merge", {"into": self.absent[0]})
        for player in idle:
            api.post(f"/nights/{night}/check-ins", {"player": player, "fee": "owes"})
        api.post(f"/nights/{night}/seatings", {"tables": [{"game": "picket", "people": 2}] * 2, "players": idle})
        api.post("/results", {"night": night, "game": "picket", "rows": [{"player": people[0], "points": 3}]})
        issue = {"night": night, "kind": "issue", "player": people[0], "amount": 50}
        self.issue = api.post("/ledger/entries", issue)["position"]
        penalty = {"pair": "2", "amount": 5, "reason": "Late"}
        self.penalty = api.post(f"/nights/{night}/duplicate/penalties", penalty)["position"]
        paper.open_paper_statement(self.made.club, DATE.replace(day=1), DATE, 100)
        api.post(f"/nights/{night}/counts", {"cash_box": 1})
        api.post(f"/nights/{night}/duplicate/movement", {"pairs": 6, "boards": 10})
        api.post(f"/nights/{night}/clock/start", {"minutes": 20})
        users.add_user(self.made.club, "boris", PASSWORD, ["director"])

    def _read_ids(self):
        ids = defaultdict(list, game=list(PACKAGES), kind=list(EXPORTS))
        asked = "SELECT record FROM events WHERE club = :club ORDER BY position"
        for (record,) in sql(self.api.installation, asked, club=self.made.club.club_id):
            event = decode(bytes(record))
            if event.type in OPENED:
                ids[OPENED[event.type]].append(event.stream)
            if event.type == "access.granted":
                ids[event.data["kind"]].append(event.stream)
            if event.type == "table.ruled":
                ids["ruling"].append(str(event.position))
            if event.type in NUMBERED:
                ids[NUMBERED[event.type]].append(event.position)
        for competition in ids["competition"]:
            ids["entrant"] += [one["id"] for one in self.api.items(f"/competitions/{competition}/entrants")]
        return ids
