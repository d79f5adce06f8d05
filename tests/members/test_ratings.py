from math import sqrt

import pytest

from events.members.ratings import UNIT, Rating, Side, after_date, sides_of
from tests.support.corrections import audit_errors
from tests.support.databases import on_sqlite
from tests.support.members import career
from tests.support.seasons import enter_order

NEWCOMERS = dict.fromkeys("abcd", Rating())


def beats(winner, loser):
    return [Side(winner, 1), Side(loser, 2)]


@pytest.mark.parametrize(("winners", "losers"), [("a", "b"), ("ab", "cd")])
def test_the_formula_is_that_of_weng_and_lin_with_our_constants(winners, losers):
    """Worked by hand from Algorithm 4 of their paper. Between equal sides, each had a chance of a half."""
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    of_side = len(winners) * variance
    c = sqrt(2 * (of_side + (25 / 6) ** 2))
    gain, sigma = variance / c / 2, sqrt(variance * (1 - sqrt(of_side) / c * variance / c**2 / 4))

    after = after_date(NEWCOMERS, [beats(winners, losers)])

    assert after[winners[-1]] == pytest.approx(((25 + gain) * UNIT, sigma * UNIT), abs=2)
    assert after[losers[-1]] == pytest.approx(((25 - gain) * UNIT, sigma * UNIT), abs=2)


def test_the_order_of_a_dates_tables_changes_nothing_and_a_date_weighs_at_most_five():
    tables = [beats("a", "b"), beats("b", "c"), beats("c", "a"), beats("a", "d")]
    assert after_date(NEWCOMERS, tables) == after_date(NEWCOMERS, tables[::-1])
    assert after_date(NEWCOMERS, [beats("a", "b")] * 80) == after_date(NEWCOMERS, [beats("a", "b")] * 5)


def test_only_partners_who_stayed_together_are_a_side():
    places = {"a": 1, "b": 1, "c": 3, "d": 3}
    assert sides_of(places, [["a", "b"], ["c", "d"]]) == [Side(["a", "b"], 1), Side(["c", "d"], 3)]
    assert len(sides_of(places, [["a", "b"], ["c", "d"], ["a", "c"], ["b", "d"]])) == 4


def ratings(api, *players):
    return [(career(api, player) or {}).get("rating") for player in players]


@on_sqlite
def test_a_rating_waits_for_enough_tables_and_can_be_turned_off(api):
    ann, bob = api.players("Ann", "Bob")
    api.post("/member-terms", {"rated_after": 2})
    enter_order(api, api.night("2026-03-01"), ann, bob)
    assert ratings(api, ann) == [None]
    enter_order(api, api.night("2026-03-08"), ann, bob)
    assert ratings(api, ann)[0]["rating"] > 25 > ratings(api, bob)[0]["rating"]
    api.post("/member-terms", {"ratings": False})
    shown = api.get(f"/players/{ann}/statistics")
    [bridge] = shown["games"]
    assert (shown["ratings"], bridge["rating"], bridge["form"][-1]["rating"], bridge["wins"]) == (None, None, None, 2)
    assert api.post("/member-terms", {"ratings": False}, 422)["rule"] == "no_change"


def test_ratings_go_by_dates_and_follow_merges_and_cancelled_nights(api):
    """Ann and Bob are entered right. Cy and Di have the same results, but with every slip."""
    ann, bob, cy, di, guest = api.players("Ann", "Bob", "Cy", "Di", "Cyril")
    api.post("/member-terms", {"rated_after": 1})
    for day, order in (("01", (ann, bob)), ("08", (ann, bob)), ("15", (bob, ann))):
        enter_order(api, api.night(f"2026-03-{day}"), *order)
    right, nights = ratings(api, ann, bob), []
    for day, order in (("15", (di, cy)), ("01", (guest, di)), ("22", (cy, di)), ("02", (di, cy))):
        enter_order(api, night := api.night(f"2026-03-{day}"), *order)
        nights.append(night)
        assert ratings(api, cy, di) != right

    for path, body in (
        (f"/players/{guest}/merge", {"into": cy}),
        (f"/nights/{nights[3]}/cancel", {"reason": "Entered twice"}),
        (f"/nights/{nights[2]}/changes", {"date": "2026-03-08"}),
    ):
        assert ratings(api, cy, di) != right
        api.post(path, body)
    assert (audit_errors(api), ratings(api, cy, di), ratings(api, guest)) == ([], right, right[:1])

    api.post(f"/players/{guest}/unmerge")
    assert [career(api, player)["tables"] for player in (cy, guest)] == [2, 1]
    assert audit_errors(api) == []
