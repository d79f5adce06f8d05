"""The results that a plan must come to, by the games' rules and a few lines of arithmetic."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import floor
from typing import NamedTuple

from service.public import check_record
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
    """Give each pair's percentage at matchpoints, with Neuberg's formula for a board that is short of a score."""
    boards = [[line for table in night.tables if table.pairs for line in _score(table, board)] for board in BOARDS]
    full, earned = max(map(len, boards)), defaultdict(list)
    for lines in boards:
        for (ns, ew), score in lines:
            beaten = sum(2 * (score > other) + (score == other) for _, other in lines) - 1
            share = (Fraction((beaten + 1) * full, len(lines)) - 1) / (2 * full - 2) if full > 1 else Fraction(1, 2)
            earned[ns].append(share)
            earned[ew].append(1 - share)
    return {pair: 100 * sum(shares) / len(shares) for pair, shares in earned.items()}


def _score(table, board):
    step, north = BOARDS.index(board), table.record["players"][0]
    if not (_terms(table, VOID_TABLE) or step in _void_steps(table)):
        hand = check_record(table.record)["hands"][step]
        added = sum(ruling.terms["points"][north] for ruling in _terms(table, ADJUSTMENT) if ruling.step == step)
        yield table.pairs, hand["ns"] - hand["ew"] + added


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
            for player in result.places.keys() - {GUEST}:
                shares[player].append(50 + Fraction(50 * result.margin(player), len(result.places) - 1))
                wins[player] += result.places[player] == 1
        for player, own in shares.items():
            nights[player] = sorted([*nights[player], sum(own) / len(own)], reverse=True)
    places = places_of({player: (sum(own[:BEST_NIGHTS]), own, wins[player]) for player, own in nights.items()})
    return {player: {"place": places[player], "exact": str(sum(own[:BEST_NIGHTS]))} for player, own in nights.items()}
