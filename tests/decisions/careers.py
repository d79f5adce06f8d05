"""The twins' statistics and ratings, held to each other and to the plan."""

from collections import Counter

from tests.decisions import expected_results as model
from tests.decisions.figures import differences


def look_at_statistics(clerk):
    """Ask while there are slips still to mend, so that the stored figures have something to follow."""
    clerk.api.get(f"/players/{next(iter(clerk.members.values()))}/statistics")


def must_agree_on_careers(right, twin, nights):
    shown = [_careers(clerk) for clerk in (right, twin)]
    assert differences(*shown) == []
    tables, wins = Counter(), Counter()
    for result in (result for night in nights for result in model.night_results(night)):
        tables.update((player, result.game) for player in result.places)
        wins.update((player, result.game) for player, place in result.places.items() if place == 1)
    counted = {key: career for key, career in shown[1].items() if career["tables"]}
    assert {key: (one["tables"], one["wins"]) for key, one in counted.items()} == {
        key: (tables[key], wins[key]) for key in tables
    }
    assert all(career["rating"] for career in counted.values())


def _careers(clerk):
    clerk.api.post("/member-terms", {"rated_after": 1})
    return {
        (name, game["game"]): game | {people: _by_name(game[people]) for people in ("partners", "opponents")}
        for name, player in clerk.members.items()
        for game in clerk.api.get(f"/players/{player}/statistics")["games"]
    }


def _by_name(people):
    return {one["name"]: one | {"id": None} for one in people}
