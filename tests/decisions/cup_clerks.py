"""Entering a cup: once right, and once with slips that are mended in any order."""

from tests.decisions.chores import Chores
from tests.decisions.clerk import REASON
from tests.decisions.cup_plan import DATES, FEE, FINALISTS, NIGHT_OF_ROUND, PLAYERS, some_chips
from tests.decisions.records import renamed
from tests.support.cup import Cup
from tests.support.seasons import enter

STAGES = ({"kind": "rounds", "rounds": 2, "table_size": 3}, {"kind": "final", "top": FINALISTS})
SETTINGS, BY_CHIPS = {"entry_fee": FEE}, {"formula": {"name": "chips"}, "tie_breaks": []}
KINDS = (
    *("wrong result", "wrong correction", "wrong ruling", "final struck", "guest entered", "second fee", "wrong fee"),
    *("wrong prizes", "wrong date", "wrong weekday", "night cancelled", "wrong withdrawal", "cup cancelled"),
)


class CupClerk(Cup):
    """The club that enters everything right. `Cup` is given the nights and the entrants here."""

    def __init__(self, api, plan):
        self.api, self.plan, self.entrants = api, plan, {}
        self.members = dict(zip(PLAYERS, api.players(*PLAYERS), strict=True))
        self.ids, self.nights = dict(self.members), [api.night(date, settings=SETTINGS) for date in DATES]
        cup = {"name": "Cup", "nights": self.nights, "rules": BY_CHIPS, "plan": {"game": "picket", "stages": STAGES}}
        season = {"name": "Mondays", "starts": "2020-01-01", "ends": "2020-12-31", "weekday": 1}
        self.id = api.post("/competitions", cup)["id"]
        self.path = f"/competitions/{self.id}"
        self.competitions = {
            "cup": self.id,
            "league": api.post("/competitions", {"name": "League", "nights": self.nights, "rules": BY_CHIPS})["id"],
            "season": api.post("/seasons", season | {"rules": BY_CHIPS | {"per_night": "sum"}})["id"],
        }

    def run(self):
        self.let_in(self.plan.fees)
        for number, tables in enumerate(self.plan.rounds):
            self.play_round(number, tables)
        for name, stated in self.plan.prizes.items():
            self.state_prizes(name, **stated)

    def let_in(self, fees):
        for night, terms in zip(self.nights, fees, strict=True):
            for name, term in terms.items():
                self.api.post(f"/nights/{night}/check-ins", {"player": self.ids[name], "fee": term})
        self.enter(*([name] for name in PLAYERS))

    def play_round(self, number, tables):
        """Seat a round as stated and enter its chips. Gives the tables' ids."""
        self.night = self.nights[NIGHT_OF_ROUND[number]]
        opened = list(self.open_round(" ".join(map("".join, tables))))
        for table, won in zip(opened, tables, strict=True):
            self.api.act(table, self.chips(won), {"type": "end"})
        return opened

    def state_prizes(self, name, **body):
        self.api.post(f"/competitions/{self.competitions[name]}/prizes", body)

    def figures(self):
        """Read every figure back, by name."""
        api, places, prizes = self.api, {}, {}
        for name, competition in self.competitions.items():
            places[name] = {row["player"]: row["place"] for row in api.items("/standings", competition=competition)}
            prizes[name] = {
                row["player"]: row["awarded"] for row in api.get(f"/competitions/{competition}/prizes")["prizes"]
            }
        reports = [[api.get(f"/nights/{night}/report")[part] for part in ("fees", "prizes")] for night in self.nights]
        figures = {"places": places, "prizes": prizes, "reports": reports, "cash": api.balances("cash")}
        return renamed(figures, {player: name for name, player in self.members.items()})


class CupTwin(CupClerk):
    def __init__(self, api, plan, random, diary):
        super().__init__(api, plan)
        self.random, self.diary, self.chores = random, diary, Chores(random)
        self.is_over = False

    def run(self):
        add = self.chores.add
        while_open = [add(self._play()), add(self._wrong_date())]
        for chore in (self._wrong_weekday(), self._mistaken_night(), self._wrong_withdrawal(), self._cancel_cup()):
            add(chore)
        for name in self.competitions:
            add(self._prizes(name))
        add(self._close(while_open))
        self.chores.run()

    def _slip(self, kind, *details):
        """Note a slip, and give the chore that made it a pause in which others act on the wrong figures."""
        self.diary.note(kind, *details)
        yield
        yield

    def _play(self):
        random, fees = self.random, [dict(terms) for terms in self.plan.fees]
        guest = random.choice([name for name in PLAYERS if fees[0][name] != "exempt"])
        mistaken = random.choice([name for name in PLAYERS if name != guest])
        self.ids[guest] = self.api.post("/players", {"name": f"{guest} again", "status": "guest"})["id"]
        fees[1][mistaken] = "owes" if fees[1][mistaken] == "exempt" else "exempt"
        self.let_in(fees)
        self.api.post(f"/nights/{self.nights[0]}/check-ins", {"player": self.members[guest], "fee": "owes"})
        self.chores.add(self._merge(guest))
        for number, tables in enumerate(self.plan.rounds[:2]):
            entered = [some_chips(random, list(won)) if random.random() < 0.4 else won for won in tables]
            for table, wrong, won in zip(self.play_round(number, entered), entered, tables, strict=True):
                if wrong != won:
                    yield from self._slip("wrong result", number, wrong)
                    self._correct(table, won)  # before the cut, whose seats no correction rewrites
                self.chores.add(self._meddle(table, won))
        yield from self._final()
        yield from self._slip("wrong fee", mistaken)
        path = f"/nights/{self.nights[1]}/check-ins/{self.members[mistaken]}/changes"
        self.api.post(path, {"fee": self.plan.fees[1][mistaken]})

    def _final(self):
        [won] = self.plan.rounds[2]
        [struck] = self.play_round(2, [some_chips(self.random, list(won))])
        yield from self._slip("final struck")
        self.api.post(f"{self.path}/rounds/3/strike", REASON)
        self._void(struck)
        wrong = some_chips(self.random, list(won))
        [table] = self.play_round(2, [wrong])
        self.is_over = True
        if wrong != won:
            self.chores.add(self._mend(table, won, "wrong result"))

    def _meddle(self, table, won):
        """Spoil a table that was right once the final is over, which can put the cut in doubt, and put it back."""
        yield lambda: self.is_over
        wrong = some_chips(self.random, list(won))
        if self.chores.deal("wrong correction", "wrong ruling") == "wrong ruling":
            ruling = self._void(table)
            yield from self._slip("wrong ruling", won)
            self.api.post(f"/tables/{table}/rulings/{ruling}/withdrawal", REASON)
        elif wrong != won:
            self._correct(table, wrong)
            yield from self._mend(table, won, "wrong correction")

    def _mend(self, table, won, kind):
        yield from self._slip(kind, won)
        self._correct(table, won)

    def _correct(self, table, won):
        self.api.post(f"/tables/{table}/corrections", {"changes": [{"step": 0, "with": self.chips(won)}]} | REASON)

    def _void(self, table):
        body = {"kind": "void", "whole_table": True, "step": 0} | REASON
        return self.api.post(f"/tables/{table}/rulings", body)["id"]

    def _merge(self, name):
        self.diary.note("second fee", name)
        yield lambda: self.is_over
        yield from self._slip("guest entered", name)
        self.api.post(f"/players/{self.ids[name]}/merge", {"into": self.members[name]})

    def _prizes(self, name):
        if self.chores.deal("wrong prizes", "prizes") == "wrong prizes":
            self.state_prizes(name, **self.random.choice(({"amounts": [77, 5]}, {"percentages": [100]})))
            yield from self._slip("wrong prizes", name)
        self.state_prizes(name, **self.plan.prizes[name])
        self.diary.note("prizes stated", name)

    def _wrong_date(self):
        yield lambda: self.is_over
        self.api.post(f"/nights/{self.nights[1]}/changes", {"date": self.random.choice(("2020-03-10", "2020-02-24"))})
        yield from self._slip("wrong date")
        self.api.post(f"/nights/{self.nights[1]}/changes", {"date": DATES[1]})

    def _wrong_weekday(self):
        yield lambda: self.is_over
        path = f"/seasons/{self.competitions['season']}/changes"
        self.api.post(path, {"weekday": 2} | REASON)
        yield from self._slip("wrong weekday")
        self.api.post(path, {"weekday": 1} | REASON)

    def _mistaken_night(self):
        """A third Monday, with a fee and a result, which the league takes too."""
        yield lambda: self.is_over
        night = self.api.night("2020-03-16", settings=SETTINGS)
        one, other = self.random.sample(list(self.members.values()), 2)
        self.api.post(f"/competitions/{self.competitions['league']}/changes", {"nights": [*self.nights, night]})
        self.api.post(f"/nights/{night}/check-ins", {"player": one, "fee": "owes"})
        enter(self.api, night, {one: 50, other: -50}, "chips", "picket")
        yield from self._slip("night cancelled")
        self.api.post(f"/nights/{night}/cancel", REASON)

    def _wrong_withdrawal(self):
        yield lambda: self.is_over
        self.of(name := self.random.choice(PLAYERS), "withdrawal")
        self.diary.note("wrong withdrawal", name)
        self.of(name, "withdrawal", {"withdrawn": False})

    def _cancel_cup(self):
        yield lambda: self.diary.reached["wrong withdrawal"] and self.diary.reached["prizes stated"] == 3
        self.api.post(f"{self.path}/changes", {"cancelled": True})
        yield from self._slip("cup cancelled")
        self.api.post(f"{self.path}/changes", {"cancelled": False})

    def _close(self, while_open):
        yield lambda: self.chores.are_done(while_open)
        for night in self.nights:
            self.api.post(f"/nights/{night}/close")
