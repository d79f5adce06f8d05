"""Every figure that the two clubs must agree on, by a label: as a club shows it, and as the plan says it must be."""

from events.games.registry import PACKAGES
from tests.decisions import expected_results as model
from tests.decisions.expected_books import Books, prizes_due
from tests.decisions.plan import GUEST, PLAYED_FOR_POINTS
from tests.decisions.records import renamed

STANDING = ("place", "tables", "wins", "margin", "points", "chips")
REPORTED = (
    *("fees", "fines", "prizes", "buy_ins", "cash_outs", "cash_box", "chip_case", "chips_out", "over_short"),
    *("prizes_settled", "unsettled_counts", "debts"),
)


def expected_figures(nights, handed_over):
    books, results = Books(nights, handed_over), [model.night_results(night) for night in nights]
    figures = {"cash": _nonzero(books.cash), "chips": _nonzero(books.chips), "season": model.season(results)}
    figures["nights"] = [night.date for night in reversed(nights)]
    for game in (None, *PACKAGES):
        figures[f"all-time standings, {game}"] = model.standings([one for own in results for one in own], game)
    for number, night in enumerate(nights):
        own = _expected_night(night, results[: number + 1], books)
        own |= {f"report, {name}": figure for name, figure in books.reports[night.date].items()}
        figures |= {f"{night.date} {label}": figure for label, figure in own.items()}
        for table in _played(night):
            result = model.table_result(table)
            figures[table.name] = _table_figures(result._asdict())
    return figures


def _expected_night(night, results_so_far, books):
    results, season = results_so_far[-1], model.season(results_so_far)
    figures = {f"standings, {game}": model.standings(results, game) for game in _games(night)}
    tables = [
        sorted([player, place, _published_score(result, player)] for player, place in result.places.items())
        for result in results
    ]
    return figures | {
        "prizes, awarded": prizes_due(night),
        "prizes, due": prizes_due(night),
        "prizes, paid": books.prizes_paid[night.date],
        "door": {player: [books.fee_state(night, player), player == GUEST] for player in night.fees},
        "pairs": model.places_of(model.percentages(night)) if night.pairs else {},
        "draft, standings": {player: row["place"] for player, row in model.standings(results).items()},
        "draft, season": {player: row["place"] for player, row in season.items()},
        "draft, tables": sorted(tables, key=str),
    }


def _published_score(result, player):
    return str(result.points[player]) if result.game in PLAYED_FOR_POINTS else None


def shown_figures(clerk, nights):
    api, names = clerk.api, names_of(clerk)
    figures = {unit: _nonzero(renamed(api.balances(unit), names)) for unit in ("cash", "chips")}
    figures["nights"] = [night["date"] for night in api.items("/nights")]
    figures["season"] = _standings(clerk, ("place", "exact"), season=clerk.season)
    for game in (None, *PACKAGES):
        figures[f"all-time standings, {game}"] = _standings(clerk, STANDING, game=game)
    for night in nights:
        figures |= {f"{night.date} {label}": figure for label, figure in _shown_night(clerk, night).items()}
        for table in _played(night):
            result = api.get(f"/tables/{clerk.tables[table.name]}")["result"]
            figures[table.name] = _table_figures(_by_name(clerk, result))
    return figures


def _shown_night(clerk, night):
    def read(path):
        return renamed(clerk.api.get(clerk.path(night) + path), names_of(clerk))

    night_id, report, draft = clerk.nights[night.date], read("/report"), read("/publication-draft")
    figures = {f"standings, {game}": _standings(clerk, STANDING, night=night_id, game=game) for game in _games(night)}
    figures |= {f"report, {name}": report[name] for name in REPORTED}
    moved = sorted(
        [row["player"], row["chips"], row["cash"]] for row in report["players"] if row["chips"] or row["cash"]
    )
    tables = [sorted([row["player"], row["place"], row["score"]] for row in table["rows"]) for table in draft["tables"]]
    prizes = read("/prizes")["prizes"]
    for name in ("awarded", "due", "paid"):
        figures[f"prizes, {name}"] = _nonzero({row["player"]: row[name] for row in prizes})
    door = [row for row in read("/door")["items"] if row["presence"] != "absent"]
    assert len(moved) == len({player for player, *_ in moved}), f"A report lists someone twice: {moved}"
    return figures | {
        "report, players": {player: own for player, *own in moved},
        "door": {row["player"]: [row["fee"], row["guest"]] for row in door},
        "pairs": {row["pair"]: row["place"] for row in read("/duplicate")["pairs"] if row["is_ranked"]},
        "draft, standings": {row["player"]: row["place"] for row in draft["standings"]},
        "draft, season": {row["player"]: row["place"] for row in draft["season"]},
        "draft, tables": sorted(tables, key=str),
    }


def names_of(clerk):
    return {player: name for name, player in clerk.members.items()}


def _by_name(clerk, figures):
    """A table keeps the ids that it was entered with, so name the guests who were merged since too."""
    return renamed(figures, names_of(clerk) | clerk.merged)


def _standings(clerk, fields, **filters):
    rows = clerk.api.items("/standings", **{name: value for name, value in filters.items() if value})
    return renamed({row["player"]: {name: row[name] for name in fields} for row in rows}, names_of(clerk))


def _table_figures(result):
    return {"places": result["places"], "points": _nonzero(result["points"]), "chips": _nonzero(result["chips"])}


def _played(night):
    return [table for table in night.tables if not table.by_traveller]


def _games(night):
    return (None, *sorted({table.record["game"] for table in night.tables}))


def _nonzero(amounts):
    return {name: amount for name, amount in amounts.items() if amount}


def differences(shown, expected, label=""):
    """List each figure that differs, as far down as both are dictionaries."""
    if not (isinstance(shown, dict) and isinstance(expected, dict)):
        return [] if shown == expected else [f"{label}: {shown}, expected {expected}"]
    keys = {**expected, **shown}
    return [line for key in keys for line in differences(shown.get(key), expected.get(key), f"{label}/{key}")]
