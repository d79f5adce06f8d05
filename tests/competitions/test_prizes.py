import pytest

from events.books.prizes import amounts_from_fees
from tests.support.cup import Cup
from tests.support.pages import Reader
from tests.support.seasons import enter, open_season

ROUND_AND_FINAL = ({"kind": "rounds", "rounds": 1, "table_size": 3}, {"kind": "final", "top": 2})
END = {"type": "end"}


@pytest.mark.parametrize(
    ("percentages", "fees", "amounts"),
    [
        ([50, 30, 20], 26000, [13000, 7800, 5200]),
        ([50, 30, 20], 1003, [501, 301, 201]),  # 501.5, 300.9 and 200.6
        ([50, 50], 101, [51, 50]),
        ([40, 0, 10], 999, [399, 0, 100]),  # half of 999 is 499, of which 399.6 and 99.9
    ],
)
def test_shares_of_the_fees_lose_no_penny(percentages, fees, amounts):
    assert amounts_from_fees(percentages, fees) == amounts


@pytest.fixture
def cup(api):
    """Six have paid 500 each. A and D have won their tables, and C has outscored D without making the final."""
    cup = Cup(api, "ABCDEF", *ROUND_AND_FINAL)
    api.post(f"/nights/{cup.night}/changes", {"settings": {"entry_fee": 500}})
    for player in cup.ids.values():
        api.post(f"/nights/{cup.night}/check-ins", {"player": player, "fee": "paid"})
    cup.first = cup.play("ABC DEF", A=30, B=-40, C=10, D=20, E=-5, F=-15)
    return cup


def awarded(cup, field="awarded"):
    return {cup.name(row["player"]): row[field] for row in cup.api.get(f"{cup.path}/prizes")["prizes"] if row[field]}


def correct(cup, **won):
    return {"changes": [{"step": 0, "with": cup.chips(won)}], "reason": "Misread"}


def test_prizes_that_are_stated_ahead_are_booked_when_the_final_ends(api, cup):
    api.post(f"{cup.path}/prizes", {"percentages": [50, 30, 20]})
    assert api.post(f"{cup.path}/prizes", {"percentages": [50, 30, 20], "paid": True}, 422)["rule"] == "not_over"
    assert awarded(cup) == {}

    cup.play(A=-25, D=25)

    assert awarded(cup) == {"D": 1500, "A": 900, "C": 600}
    assert api.get(f"/nights/{cup.night}/report")["prizes"] == 3000
    assert api.get(f"/nights/{cup.night}/prizes")["lists"] == []


def test_prizes_follow_a_correction_on_a_closed_night_as_its_preview_says(api, cup):
    [final] = cup.play(A=-25, D=25)
    api.post(f"{cup.path}/prizes", {"amounts": [1000, 400], "paid": True})
    api.post(f"/nights/{cup.night}/close")
    body = correct(cup, A=25, D=-25)

    preview = api.post(f"/tables/{final}/corrections", body, 200, preview="true")
    api.post(f"/tables/{final}/corrections", body)

    assert {cup.name(row["player"]): row["after"]["cash"] for row in preview["prizes"]} == {"A": 1000, "D": 400}
    assert (awarded(cup), awarded(cup, "paid")) == ({"A": 1000, "D": 400}, {"A": 400, "D": 1000})
    api.post(f"{cup.path}/prizes", {"amounts": [1000, 400], "paid": True, "cash_left_box": False})
    assert api.balances("cash") == {"fees": 3000, "prizes": -1400, "cash-box": -1600}


def test_shares_follow_the_fees_of_entrants_alone(api, cup):
    cup.play(A=-25, D=25)
    api.post(f"{cup.path}/prizes", {"percentages": [100]})
    api.post(f"/nights/{cup.night}/check-ins", {"player": api.players("Onlooker")[0], "fee": "paid"})
    assert awarded(cup) == {"D": 3000}

    api.post(f"/nights/{cup.night}/check-ins/{cup.ids['F']}/changes", {"fee": "exempt"})

    assert awarded(cup) == {"D": 2500}


def test_prizes_lapse_with_a_struck_final_or_a_cancelled_competition(api, cup):
    cup.play(A=-25, D=25)
    api.post(f"{cup.path}/prizes", {"amounts": [1000]})
    api.post(f"{cup.path}/rounds/2/strike", {"reason": "Misdealt"})
    assert awarded(cup) == {}
    cup.play(A=5, D=-5)
    assert awarded(cup) == {"A": 1000}
    api.post(f"{cup.path}/changes", {"cancelled": True})
    assert "prizes" not in api.balances("cash")
    assert api.post(f"{cup.path}/prizes", {"amounts": [900]}, 422)["rule"] == "competition_cancelled"


def test_partners_halve_a_prize_and_the_club_keeps_the_odd_penny(api):
    cup = Cup(api, "ABCD", {"kind": "rounds", "rounds": 1}, partners=True, entered=["AB", "CD"])
    [table] = cup.open_round()
    api.act(table, cup.chips({"A": -30, "B": 10, "C": 15, "D": 5}), END)

    api.post(f"{cup.path}/prizes", {"amounts": [1001, 400]})

    assert awarded(cup) == {"C": 500, "D": 500, "A": 200, "B": 200}
    assert awarded(cup, "place") == {"C": 1, "D": 1, "A": 2, "B": 2}
    assert api.get(f"{cup.path}/prizes")["kept"] == 1


def test_a_seasons_prizes_follow_a_merge_and_leave_a_cancelled_night(api):
    ann, bob, anne = api.players("Ann", "Bob", "Anne")
    season = open_season(api, 2020, formula={"name": "points"}, tie_breaks=[])
    nights = [api.night(f"2020-03-0{n}") for n in (1, 2, 3)]
    for night, points in zip(nights, ({ann: 30, bob: 10}, {anne: 30, bob: 25}, {ann: 0, bob: 25}), strict=True):
        enter(api, night, points)
    api.post(f"/competitions/{season}/prizes", {"amounts": [901, 300]})
    assert api.balances("cash") == {bob: 901, ann: 150, anne: 150, "prizes": -1201}

    api.post(f"/nights/{nights[2]}/cancel", {"reason": "Entered twice"})
    api.post(f"/players/{anne}/merge", {"into": ann})

    assert api.balances("cash") == {ann: 901, bob: 300, "prizes": -1201}
    assert [api.get(f"/nights/{night}/report")["prizes"] for night in nights] == [0, 1201, 0]
    api.post(f"/nights/{nights[1]}/changes", {"date": "2021-03-02"})
    assert [api.get(f"/nights/{night}/report")["prizes"] for night in nights] == [1201, 0, 0]


def test_the_audit_reports_prizes_that_are_left_due_once(api, cup, monkeypatch):
    api.post(f"{cup.path}/changes", {"nights": [cup.night, later := api.night("2026-03-21")]})
    api.post(f"{cup.path}/prizes", {"amounts": [1000]})
    with monkeypatch.context() as patched:
        patched.setattr("service.usecases.decisions.settling.settle", lambda *_: None)
        cup.play(A=-25, D=25)
    assert [found["check"] for found in api.get("/audit")["findings"]].count("left_due") == 1

    preview = api.post(f"/nights/{later}/settlements", {}, 200, preview="true")
    api.post(f"/nights/{later}/settlements", {"basis": preview["basis"]})

    assert awarded(cup) == {"D": 1000}


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ({}, "malformed"),
        ({"amounts": [1], "percentages": [1]}, "malformed"),
        ({"percentages": [60, 50]}, "bad_share"),
        ({"amounts": []}, "no_change"),
        ({"amounts": [1], "night": "n0"}, "unknown_night"),
    ],
)
def test_bad_prizes_store_nothing(api, body, rule):
    season, size = open_season(api), api.size()
    assert api.post(f"/competitions/{season}/prizes", body, 422)["rule"] == rule
    assert api.size() == size


def test_a_night_of_a_cup_points_to_the_cups_prizes_and_doubts_its_own(api, cup):
    cup.play(A=-25, D=25)
    reader, places = Reader(api), {"places": ["place-1"], "place-1": "10"}

    assert f"{cup.path}/prizes" in reader.html(f"/books/{cup.night}/prizes")
    assert "missed the final" in reader.send(f"/books/{cup.night}/prizes", 422, **places)
    reader.send(f"{cup.path}/prizes", back=f"{cup.path}/prizes", **places)
    assert "Hand over" in reader.read(f"{cup.path}/prizes")
    [warning] = api.post(f"/nights/{cup.night}/prizes", {"amounts": [100]})["warnings"]
    assert warning["rule"] == "competition_night"
