"""What really happened on a short run of nights. People go by name, since each club has its own ids for them."""

from dataclasses import dataclass, field
from itertools import cycle
from typing import NamedTuple

from events.games.registry import PACKAGES
from service.simulation import simulator
from tests.decisions.duplicate_extras import Extras, plan_extras
from tests.decisions.records import END, has_own_pot, people_of, rounds_of, without

MEMBERS = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lev")
GUEST, ABSENTEE = "Mia", "Ned"  # Ned is a member who never comes
PLAYED_FOR_POINTS = ("bridge", "members-only")
FEE, BUY_IN_CHIPS, CHIP_PRICE = 300, 100, 5
SETTINGS = {"entry_fee": FEE, "buy_in_chips": BUY_IN_CHIPS, "buy_in_price": BUY_IN_CHIPS * CHIP_PRICE}
BOARDS = (1, 2, 3)
BEST_NIGHTS = 3
VOID_ROUND, VOID_TABLE, ADJUSTMENT, FINE = RULINGS = ("void round", "void table", "adjustment", "fine")


class Ruling(NamedTuple):
    kind: str
    step: int
    terms: dict  # as the API takes them


@dataclass
class Table:
    name: str
    record: dict
    chip_value: int = 1
    rulings: list[Ruling] = field(default_factory=list)
    pairs: tuple[str, ...] = ()  # at duplicate, North-South's number and East-West's
    by_traveller: bool = False


class Entry(NamedTuple):
    kind: str  # a buy-in, a cash-out, or a kind of plain entry
    player: str
    amount: int
    paid: bool = False


class Prizes(NamedTuple):
    amounts: list[int]
    game: str | None
    paid: bool


@dataclass
class Night:
    date: str
    tables: list[Table]
    pairs: dict[str, list[str]]
    fees: dict[str, str]  # for everyone who came
    entries: list[Entry]
    prizes: Prizes
    float: dict[str, int] | None
    lost: int | None  # how many chips the case is short of when it is counted at the end; None if it is not counted
    extras: Extras | None = None


def plan_nights(random, count):
    """Plan weekly nights that take the games and the kinds of ruling in turn. Every third one has duplicate too."""
    games = cycle(random.sample(sorted(PACKAGES), len(PACKAGES)))
    rulings = random.sample([*RULINGS, VOID_ROUND, ADJUSTMENT, ADJUSTMENT], len(RULINGS) + 3)
    duplicate = random.randrange(3)
    return [_night(random, week, games, rulings, week % 3 == duplicate) for week in range(count)]


def _night(random, week, games, rulings, has_duplicate):
    date, company = f"2026-03-{2 + 7 * week:02}", [*random.sample(MEMBERS, 6), GUEST]
    tables = [_table(random, f"{date} {game}", game, company) for game in (next(games), next(games))]
    # The first table always counts, so that there are places to give prizes by.
    if random.random() < 0.15:
        tables[1].record["actions"] = [END]
    pairs = {}
    if has_duplicate:
        order = random.sample(MEMBERS, len(MEMBERS))
        pairs = {str(number + 1): order[2 * number : 2 * number + 2] for number in range(len(order) // 2)}
        tables = tables[: random.randint(1, 2)] + _duplicate_tables(random, date, pairs)
    for table in tables:
        for _ in range(0 if table.by_traveller else random.randint(0, 3)):
            # A kind that does not fit this table keeps its turn, so that a short run reaches every kind.
            if kind := next((kind for kind in rulings if _add_ruling(random, table, kind, table is tables[0])), None):
                rulings.append(rulings.pop(rulings.index(kind)))
    came = sorted({person for table in tables for person in people_of(table.record)})
    amounts = sorted(random.sample(range(101, 2000), random.randint(1, 3)), reverse=True)
    opening = {"cash": random.randrange(5000, 20000, 500), "chips": random.randrange(4000, 6000, 100)}
    return Night(
        date,
        tables,
        pairs,
        {person: random.choice(("paid", "paid", "owes", "exempt")) for person in came},
        _entries(random, came),
        Prizes(amounts, random.choice((None, None, tables[0].record["game"])), paid=random.random() < 0.6),
        opening if week == 0 or random.random() < 0.4 else None,
        random.choice((None, 0, 0, random.randint(1, 20))),
        plan_extras(random, [table.pairs for table in tables if table.pairs]) if pairs else None,
    )


def _table(random, name, game, company):
    playing, in_full = simulator(game), random.random() < 0.3
    people = random.sample(company, random.choice(playing.PARTICIPANTS[:2]))
    while True:
        record = playing.simulate(random, people, 2 if in_full else random.randint(3, 5), results_only=not in_full)
        if record["options"].get("scoring") != "duplicate":
            break
    if game in PLAYED_FOR_POINTS and random.random() < 0.7:
        record["options"]["stake"] = {"chips": random.randint(1, 3), "per_points": random.choice((2, 10, 100))}
    return Table(name, record, random.choice((0, 1, 1, 2, 5)))


def _duplicate_tables(random, date, pairs):
    tables, numbers = [], list(pairs)
    for ns, ew in zip(numbers[::2], numbers[1::2], strict=True):
        players = [pairs[ns][0], pairs[ew][0], pairs[ns][1], pairs[ew][1]]
        actions = [board_result(random, players, board) for board in BOARDS]
        record = {"game": "bridge", "players": players, "options": {"scoring": "duplicate"}, "actions": [*actions, END]}
        tables.append(Table(f"{date} pairs {ns} and {ew}", record, pairs=(ns, ew), by_traveller=random.random() < 0.4))
    return tables


def board_result(random, players, board):
    contract, declarer = random.choice(("2S", "3NT", "4H", "4HX")), random.choice(players)
    return {
        "type": "result",
        "board": board,
        "contract": contract,
        "declarer": declarer,
        "tricks": random.randint(8, 10),
    }


def _add_ruling(random, table, kind, must_count):
    """Add a ruling and say so, unless the table has none whose worth is plain without the code under test."""
    rounds, given = rounds_of(table.record), {ruling.kind for ruling in table.rulings}
    if not rounds or VOID_TABLE in given:
        return False
    if kind == VOID_TABLE and (must_count or given - {FINE}):
        return False
    if kind == VOID_ROUND:
        rounds = [] if kind in given else [steps for steps in rounds if _is_plainly_voidable(table.record, steps)]
    if rounds:
        table.rulings.append(Ruling(kind, random.choice(rounds)[-1], ruling_terms(random, table, kind)))
    return bool(rounds)


def _is_plainly_voidable(record, steps):
    """Tell whether voiding a round must give what the table would have come to without it."""
    rounds, later = rounds_of(record), record["actions"][steps[-1] + 1 :]
    if len(rounds) == 1 or record["game"] == "shif-shof-shum":
        return False
    # A void hand keeps its place in a Chicago, and a rubber still ends where it ended.
    if record["options"].get("scoring") == "chicago" and steps != rounds[-1]:
        return False
    return all(action["type"] != "seat" for action in later) and has_own_pot(record, steps) and without(record, steps)


def ruling_terms(random, table, kind):
    people = people_of(table.record)
    one, other = random.sample(people, 2)
    if kind == FINE:
        return {"kind": "fine", "player": one, "amount": random.randint(1, 9)}
    if kind != ADJUSTMENT:
        return {"kind": "void", "whole_table": kind == VOID_TABLE}
    if table.pairs:
        points = random.choice((-300, -50, 100, 500))
        return {"kind": "adjusted", "points": dict(zip(people, (points, -points) * 2, strict=True))}
    if table.record["game"] in PLAYED_FOR_POINTS and random.random() < 0.8:
        points = random.randint(1, 9) * (70 if table.record["game"] == "bridge" else 1)
        return {"kind": "adjusted", "points": {one: points, other: random.choice((-points, 1))}}
    chips = random.randint(1, 3)
    return {"kind": "adjusted", "chips": {one: chips, other: -chips}}


def _entries(random, came):
    buyers = random.sample(came, 3)
    return [
        *(Entry("buy-in", player, BUY_IN_CHIPS * random.randint(1, 2), random.random() < 0.7) for player in buyers),
        Entry("fine", random.choice(came), random.randint(1, 5)),
        Entry("cash-out", buyers[0], random.randrange(20, 100, 10), paid=True),
    ]
