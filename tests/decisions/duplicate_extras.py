"""A director's extras at duplicate: two more boards with a weighted score, a board not played and a fouled one, and a
penalty and a minimum share of boards. The plan, and the ways in which each club enters it."""

from typing import NamedTuple

REASON = {"reason": "As the director ruled"}
WEIGHTED_BOARD, FOULED_BOARD = 4, 5
KINDS = ("wrong weights", "wrong board fouled", "wrong pair penalised", "wrong minimum", "wrongly not played")


class Extras(NamedTuple):
    lines: list[dict]  # as the API takes them
    fouled: str  # a pair of the one table that played other cards
    penalised: str
    penalty: int  # in tens of per cent of a top, or threes of IMPs
    minimum: int


def plan_extras(random, meetings):
    def score():
        return random.choice((-100, 140, 620))

    weight = random.choice((25, 30, 60))
    results = [
        {"weighted": [{"weight": weight, "score_ns": 620}, {"weight": 100 - weight, "score_ns": -100}]},
        {"score_ns": score()},
        {"not_played": True},
    ]
    lines = [{"board": WEIGHTED_BOARD, "ns": ns, "ew": ew} | results.pop() for ns, ew in random.sample(meetings, 3)]
    lines += [{"board": FOULED_BOARD, "ns": ns, "ew": ew, "score_ns": score()} for ns, ew in meetings]
    fouled, penalised = (random.choice(random.choice(meetings)) for _ in range(2))
    return Extras(lines, fouled, penalised, random.randint(1, 3), random.choice((0, 50, 80)))


def enter_extras(clerk, night):
    extras = night.extras
    for line in extras.lines:
        clerk.at_night(night, "/duplicate/results", line)
    _foul(clerk, night, FOULED_BOARD, [[extras.fouled]])
    _penalise(clerk, night, extras.penalised)
    clerk.at_night(night, "/duplicate/minimum", {"share": extras.minimum})


def enter_extras_with_slips(twin, night):
    clerk, extras = twin.clerk, night.extras
    for kind in KINDS:
        twin.diary.note(kind, night.date)
    for line in extras.lines:
        slip = {"not_played": True}
        if "weighted" in line:
            slip = {"weighted": [outcome | {"weight": 50} for outcome in line["weighted"]]}
        elif "not_played" in line:
            slip = {"score_ns": 1430}
        clerk.at_night(night, "/duplicate/results", {name: line[name] for name in ("board", "ns", "ew")} | slip)
    _foul(clerk, night, WEIGHTED_BOARD, [[extras.fouled]])
    penalty = _penalise(clerk, night, next(pair for pair in night.pairs if pair != extras.penalised))
    clerk.at_night(night, "/duplicate/minimum", {"share": 100 - extras.minimum})
    mends = [
        lambda: [clerk.at_night(night, "/duplicate/results", line | REASON) for line in extras.lines],
        lambda: _foul(clerk, night, WEIGHTED_BOARD, []),
        lambda: _foul(clerk, night, FOULED_BOARD, [[extras.fouled]]),
        lambda: clerk.at_night(night, "/duplicate/penalty-withdrawals", {"penalty": penalty} | REASON),
        lambda: _penalise(clerk, night, extras.penalised),
        lambda: clerk.at_night(night, "/duplicate/minimum", {"share": extras.minimum}),
    ]
    for mend in twin.random.sample(mends, len(mends)):
        yield
        mend()


def _foul(clerk, night, board, groups):
    clerk.at_night(night, "/duplicate/fouled-boards", {"board": board, "groups": groups} | REASON)


def _penalise(clerk, night, pair):
    """Give the penalty in the unit of whichever method the night has just now."""
    unit = 10 if clerk.api.get(clerk.path(night) + "/duplicate")["method"] == "matchpoints" else 3
    body = {"pair": pair, "amount": night.extras.penalty * unit} | REASON
    return clerk.at_night(night, "/duplicate/penalties", body)["position"]
