"""The routine of a night at the sample club: the door, the till, the tables and the closing."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from events.books.projections import CASH, CASH_BOX, CHIPS
from events.wording import Json
from service.simulation import simulator
from service.usecases.books import entering
from service.usecases.books.counting import take_count
from service.usecases.books.floats import record_float
from service.usecases.books.ledger import list_balances
from service.usecases.books.prizes import award_prizes
from service.usecases.context import Context
from service.usecases.demo.hall import Hall
from service.usecases.nights.closing import close_night
from service.usecases.nights.door import check_in
from service.usecases.nights.nights import open_night
from service.usecases.standings.publishing import publish
from service.usecases.tables.recording import open_table, record_action

BRIDGE, PICKET, MEMBERS_ONLY, SHIF, LOTTO = GAMES = ("bridge", "picket", "members-only", "shif-shof-shum", "card-lotto")
FOR_CHIPS = (PICKET, SHIF, LOTTO)
SETTINGS = {"entry_fee": 300, "buy_in_chips": 100, "buy_in_price": 500, "games": [{"game": game} for game in GAMES]}
PRIZES = (2000, 1200, 600)
LEAST_STACK = 50  # with fewer chips, a player buys more before sitting down
# How many rounds fill an hour: for a table that records every card, and for one that records results.
ROUNDS = {BRIDGE: (2, 6), PICKET: (4, 5), MEMBERS_ONLY: (2, 3), SHIF: (3, 1), LOTTO: (1, 3)}


class Plan(NamedTuple):
    game: str
    people: int | None = None  # None takes everyone who is left
    in_full: bool = False


class Seated(NamedTuple):
    id: str
    game: str
    people: list[str]
    actions: list[Json]  # what its players go on to do
    phone: Context


class Evening:
    def __init__(self, hall: Hall, day: date, start: datetime, name: str | None = None) -> None:
        hall.wait_until(start)
        self.hall, self.start = hall, start
        self.night = open_night(hall.director, day, name, SETTINGS)["id"]
        self.present: list[str] = []
        self.tables: list[Seated] = []
        hall.wait(200)
        record_float(hall.treasurer, self.night, cash=10_000, chips=6000)

    def at(self, minutes: float) -> None:
        self.hall.wait_until(self.start + timedelta(minutes=minutes))

    def balances(self, unit: str) -> dict[str, int]:
        rows = list_balances(self.hall.treasurer, limit=1000)["items"]
        return {row["player"] or row["account"]: row["balance"] for row in rows if row["unit"] == unit}

    def stacks(self) -> dict[str, int]:
        return {player: chips for player, chips in self.balances(CHIPS).items() if player in self.present}

    def let_in(self, members: Sequence[str], guests: Sequence[str] = ()) -> None:
        """Check people in. Most pay at the door, and most settle what they owed."""
        hall, owed = self.hall, self.balances(CASH)
        for member in members:
            hall.wait(35)
            fee = "exempt" if member == hall.director.caller.player else "owes" if self._on_credit() else "paid"
            check_in(hall.treasurer, self.night, member, fee=fee)
            if owed.get(member, 0) < 0 and fee != "owes" and hall.random.random() < 0.6:
                entering.make_entry(hall.treasurer, self.night, "payment", member, -owed[member])
        newcomers = [check_in(hall.treasurer, self.night, name=name, fee="exempt")["player"] for name in guests]
        self.present += [*members, *newcomers]

    def seat(self, plans: Sequence[Plan], people: Sequence[str] | None = None) -> list[Seated]:
        waiting = list(people or self.present)
        self.hall.random.shuffle(waiting)
        seated = []
        for plan in plans:
            seated.append(self._open(plan, waiting[: plan.people]))
            del waiting[: plan.people]
        self.tables += seated
        return seated

    def play(self, tables: Sequence[Seated], minutes: int, until: float = 1) -> None:
        """Enter the tables' actions in turn, spread over some minutes. With `until=0.5`, stop halfway."""
        begun = self.hall.now
        turns = sorted(
            ((step + self.hall.random.uniform(0.3, 1)) / len(table.actions), number, step)
            for number, table in enumerate(tables)
            for step in range(len(table.actions))
        )
        for share, number, step in turns:
            if share > until:
                break
            self.hall.wait_until(begun + timedelta(minutes=minutes * share))
            self._enter(tables[number], tables[number].actions[step])

    def count(self) -> None:
        self.hall.wait(180)
        take_count(self.hall.treasurer, self.night, self.stacks(), cash_box=-self.balances(CASH)[CASH_BOX])

    def close(self) -> None:
        hall = self.hall
        for player in self.stacks():
            hall.wait(20)
            entering.cash_out(hall.treasurer, self.night, player)
        award_prizes(hall.treasurer, self.night, PRIZES, paid=True)
        self.count()
        publish(hall.director, self.night)
        hall.wait(240)
        close_night(hall.treasurer, self.night)

    def _open(self, plan: Plan, people: list[str]) -> Seated:
        hall, rounds = self.hall, ROUNDS[plan.game][not plan.in_full]
        record = simulator(plan.game).simulate(hall.random, people, rounds, results_only=not plan.in_full)
        if plan.game in FOR_CHIPS:
            self._sell_chips(people, max(LEAST_STACK, record["options"].get("stack", 0)))
        table = open_table(hall.director, self.night, plan.game, record["players"], record["options"])["id"]
        return Seated(table, plan.game, people, record["actions"], hall.phone_at(table))

    def _sell_chips(self, people: Sequence[str], needed: int) -> None:
        stacks = self.stacks()
        for player in people:
            if stacks.get(player, 0) < needed:
                self.hall.wait(15)
                entering.buy_in(self.hall.treasurer, self.night, player, paid=not self._on_credit())

    def _enter(self, table: Seated, action: Json) -> None:
        if action["type"] == entering.TOP_UP:
            entering.buy_in(self.hall.treasurer, self.night, action["by"], action["chips"], table=table.id)
        else:
            record_action(table.phone, table.id, action)

    def _on_credit(self) -> bool:
        return self.hall.random.random() < 0.08
