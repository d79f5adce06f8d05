"""The results that a plan must come to, by the games' rules and a few lines of arithmetic."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import floor
from typing import NamedTuple

from service.public import check_record
from tests.decisions.duplicate_extras import FOULED_BOARD, WEIGHTED_BOARD
from tests.decisions.plan import ADJUSTMENT, BEST_NIGHTS, BOARDS, GUEST, PLAYED_FOR_POINTS, VOID_ROUND, VOID_TABLE
from tests.decisions.records import rounds_of, without


class Result(NamedTuple):
    """A table's result, or a duplicate ranking. One that counts for nobody has no places."""

    game: str
    places: dict[str, int]
    points: Counter
    chips: Counter
    is_ranking: bool = False

    def margin(self, player):
        own = self.places[player]
        return sum((place > own) - (place < own) for place in self.places.values())


def places_of(scores):
    return {name: 1 + sum(other > score for other in scores.values()) for name, score in scores.items()}


def _terms(table, kind):
    return [ruling for ruling in table.rulings if ruling.kind == kind]


def _void_steps(table):
    ruled = {ruling.step for ruling in _terms(table, VOID_ROUND)}
    return {step for steps in rounds_of(table.record) if ruled.intersection(steps) for step in steps}


def table_result(table):
    game, options, void = table.record["game"], dict(table.record["options"]), _void_steps(table)
    if _terms(table, VOID_TABLE) or not rounds_of(table.record):
        return Result(game, {}, Counter(), Counter())
    stake = options.pop("stake", None)
    verdict = check_record(without(table.record | {"options": options}, void))
    points, chips = Counter(verdict["points"]), Counter(verdict["chips"])
    for ruling in _terms(table, ADJUSTMENT):
        if ruling.step not in void:
            points.update(ruling.terms.get("points", {}))
            chips.update(ruling.terms.get("chips", {}))
    people = list(verdict["chips"])
    if stake:
        chips.update(_stake(stake, {player: points[player] for player in people}))
    scores = {player: (points if game in PLAYED_FOR_POINTS else chips)[player] for player in people}
    if game == "shif-shof-shum":  # the losers lose alike, and place by how long they lasted
        scores = {player: (score, -verdict["places"][player]) for player, score in scores.items()}
    return Result(game, places_of(scores), points, chips)


def _stake(stake, points):
    """Round each share down, and give what is left to the largest remainders, earlier seats first."""
    mean, rate = Fraction(sum(points.values()), len(points)), Fraction(stake["chips"], stake["per_points"])
    exact = {player: (own - mean) * rate for player, own in points.items()}
    lucky = sorted(exact, key=lambda player: -(exact[player] % 1))[: -sum(map(floor, exact.values()))]
    return {player: floor(share) + (player in lucky) for player, share in exact.items()}


def percentages(night):
    """Give each pair's percentage at matchpoints, after its penalty. A pair with too few boards has none."""
    extras, earned = night.extras, defaultdict(list)
    boards = [[line for table in night.tables if table.pairs for line in _score(table, board)] for board in BOARDS]
    added = [line for line in extras.lines if "not_played" not in line]
    [alone] = (line for line in added if line["board"] == FOULED_BOARD and extras.fouled in (line["ns"], line["ew"]))
    for board in (WEIGHTED_BOARD, FOULED_BOARD):
        boards.append([_outcomes(line) for line in added if line["board"] == board and line is not alone])
    for lines in boards:
        for (ns, ew), share in _shares(lines, full=len(night.pairs) // 2):
            earned[ns].append(share)
            earned[ew].append(1 - share)
    for pair in (alone["ns"], alone["ew"]):  # average-plus
        earned[pair].append(max(Fraction(6, 10), sum(earned[pair]) / len(earned[pair]) if earned[pair] else 0))
    earned[extras.penalised][0] -= Fraction(extras.penalty, 10)
    needed = extras.minimum * max(map(len, earned.values()))
    return {pair: 100 * sum(own) / len(own) for pair, own in earned.items() if 100 * len(own) >= needed}


def _outcomes(line):
    weighted = line.get("weighted") or [{"weight": 100, "score_ns": line["score_ns"]}]
    return (line["ns"], line["ew"]), [(one["score_ns"], Fraction(one["weight"], 100)) for one in weighted]


def _shares(lines, full):
    """Yield North-South's share of the top on each line, with Neuberg's formula for a short board."""
    everyone = [outcome for _, outcomes in lines for outcome in outcomes]
    for pairs, outcomes in lines:
        beaten = sum(a * b * (2 * (own > other) + (own == other)) for own, a in outcomes for other, b in everyone) - 1
        yield pairs, (Fraction((beaten + 1) * full, len(lines)) - 1) / (2 * full - 2)


def _score(table, board):
    step, north = BOARDS.index(board), table.record["players"][0]
    if not (_terms(table, VOID_TABLE) or step in _void_steps(table)):
        hand = check_record(table.record)["hands"][step]
        added = sum(ruling.terms["points"][north] for ruling in _terms(table, ADJUSTMENT) if ruling.step == step)
        yield table.pairs, [(hand["ns"] - hand["ew"] + added, 1)]


def night_results(night):
    results = [table_result(table) for table in night.tables if not table.pairs]
    if night.pairs:
        scores = percentages(night)
        places = places_of({player: score for pair, score in scores.items() for player in night.pairs[pair]})
        points = Counter({player: round(score) for pair, score in scores.items() for player in night.pairs[pair]})
        results.append(Result("bridge", places, points, Counter(), is_ranking=True))
    return [result for result in results if result.places]


def standings(results, game=None):
    """Rank by what the one game is played for, or by margin across games.

    A percentage is never added to points: where the two meet, it is left out and margins decide.
    """
    results, rows = [result for result in results if game in (None, result.game)], defaultdict(Counter)
    is_mixed = len({result.is_ranking for result in results if result.game in PLAYED_FOR_POINTS}) > 1
    for result in results:
        points = Counter() if is_mixed and result.is_ranking else result.points
        for player, place in result.places.items():
            rows[player].update(tables=1, wins=int(place == 1), margin=result.margin(player))
            rows[player].update(points=points[player], chips=result.chips[player])
    games = {result.game for result in results}
    measure = "margin" if len(games) != 1 or is_mixed else "points" if games <= set(PLAYED_FOR_POINTS) else "chips"
    places = places_of({player: (row[measure], row["margin"]) for player, row in rows.items()})
    return {player: {**row, "place": places[player]} for player, row in rows.items()}


def season(results_by_night):
    """Add each member's best nights. A night is the mean share of opponents beaten, and the best nights break ties."""
    nights, wins = defaultdict(list), Counter()
    for results in results_by_night:
        shares = defaultdict(list)
        for result in results:
            opponents = len(result.places) - (2 if result.is_ranking else 1)  # a partner is none
            for player in result.places.keys() - {GUEST}:
                shares[player].append(50 + Fraction(50 * result.margin(player), opponents or 1))
                wins[player] += result.places[player] == 1
        for player, own in shares.items():
            nights[player] = sorted([*nights[player], sum(own) / len(own)], reverse=True)
    places = places_of({player: (sum(own[:BEST_NIGHTS]), own, wins[player]) for player, own in nights.items()})
    return {player: {"place": places[player], "exact": str(sum(own[:BEST_NIGHTS]))} for player, own in nights.items()}
