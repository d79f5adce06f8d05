"""A table as the twin has it written down: the true record with some slips in it, and the changes that mend them."""

from itertools import combinations
from typing import NamedTuple

from service.simulation import simulator
from tests.decisions.plan import ABSENTEE, PLAYED_FOR_POINTS, board_result
from tests.decisions.records import END, finished, people_of, rounds_of

WRONG_RESULT, DOUBLED_HAND, MISSING_HAND, SWAPPED, WRONG_PLAYER, WRONG_OPTIONS, WRONG_CHIP_VALUE = SHEET_SLIPS = (
    "wrong result",
    "doubled hand",
    "missing hand",
    "swapped players",
    "wrong player",
    "wrong options",
    "wrong chip value",
)
LAST = (float("inf"), 0)


class Slip(NamedTuple):
    """A line's key is its true step and 0. The lines of a doubled hand follow that hand, with numbers from 1."""

    kind: str
    lines: dict = {}  # noqa: RUF012 - by key; None for a line that is missing
    names: dict = {}  # noqa: RUF012 - who was written down for whom
    options: dict = {}  # noqa: RUF012
    chip_value: int | None = None


class Sheet(NamedTuple):
    record: dict  # with everyone's true name
    keys: list
    names: dict
    chip_value: int

    @property
    def lines(self):
        return dict(zip(self.keys, self.record["actions"], strict=True))


def sheet_with(table, slips):
    """Write a table down with these slips. Gives None if the rules would not take it."""
    lines = {(step, 0): action for step, action in enumerate(table.record["actions"]) if action != END}
    names, options, chip_value = {}, table.record["options"], table.chip_value
    for slip in slips:
        lines, names, options = lines | slip.lines, names | slip.names, options | slip.options
        chip_value = chip_value if slip.chip_value is None else slip.chip_value
    keys = sorted(key for key, action in lines.items() if action)
    record = finished(table.record | {"options": options, "actions": [lines[key] for key in keys]})
    return record and Sheet(record, [*keys, LAST][: len(record["actions"])], names, chip_value)


def draw_slips(chores, table, came):
    """Draw up to three slips that the rules take whichever of them are mended first."""
    slips, wanted = [], chores.random.randint(1, 3)
    for kind in chores.rarest_first(SHEET_SLIPS):
        slip = _slip(chores.random, kind, table, came) if len(slips) < wanted else None
        if slip and not any(slip.names.keys() & other.names or slip.lines.keys() & other.lines for other in slips):
            others = (some for size in range(len(slips) + 1) for some in combinations(slips, size))
            if all(sheet_with(table, [*some, slip]) for some in others):
                slips.append(slip)
                chores.deal(kind)
    return slips


def _slip(random, kind, table, came):
    record, people = table.record, people_of(table.record)
    one, other = random.sample(people, 2)
    if kind == SWAPPED:
        return Slip(kind, names={one: other, other: one})
    if kind == WRONG_PLAYER:
        return Slip(kind, names={one: random.choice([ABSENTEE, *(name for name in came if name not in people)][:3])})
    if kind == WRONG_CHIP_VALUE:
        return Slip(kind, chip_value=random.choice([value for value in (0, 1, 10) if value != table.chip_value]))
    if kind == WRONG_OPTIONS:
        return Slip(kind, options=_wrong_options(random, record))
    if not (rounds := rounds_of(record)):
        return None
    steps = random.choice(rounds)
    if kind == MISSING_HAND:
        return Slip(kind, {(step, 0): None for step in steps})
    if kind == DOUBLED_HAND:
        return Slip(kind, {(steps[-1], number): record["actions"][step] for number, step in enumerate(steps, start=1)})
    wrong = _some_result(random, table, record["actions"][steps[-1]])
    return None if wrong == record["actions"][steps[-1]] else Slip(kind, {(steps[-1], 0): wrong})


def _some_result(random, table, true):
    people = people_of(table.record)
    if table.pairs:
        return board_result(random, people, true["board"])
    actions = simulator(table.record["game"]).simulate(random, people, 1, results_only=True)["actions"]
    return next(action for action in actions if action["type"] == "result")


def _wrong_options(random, record):
    game, options = record["game"], record["options"]
    choices = {
        "bridge": [{"scoring": "chicago" if options.get("scoring") == "rubber" else "rubber"}],
        "members-only": [{"cap": 12}],
        "picket": [{"stack": 500}, {"ante": 3}],
        "card-lotto": [{"last_price": 4}],
        "shif-shof-shum": [{"chips": 9}],
    }[game]
    return random.choice(choices + [{"stake": {"chips": 7, "per_points": 5}}] * (game in PLAYED_FOR_POINTS))


def changed_lines(before, after):
    """Give the changes that turn one sheet's actions into another's, with everyone's true name."""
    old, new, inserted = before.lines, after.lines, {}
    for key in after.keys:
        if key not in old:
            inserted.setdefault(sum(earlier < key for earlier in before.keys), []).append(new[key])
    changes = [{"step": step, "with": new.get(key)} for step, key in enumerate(old) if new.get(key) != old[key]]
    return changes + [{"before": step, "insert": actions} for step, actions in inserted.items()]
