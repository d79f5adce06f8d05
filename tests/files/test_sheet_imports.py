import datetime
import io
from dataclasses import replace

import pytest
from openpyxl import Workbook

from events.refusal import Forbidden, Refusal
from service.usecases.callers import DIRECTOR, Caller
from service.usecases.context import Idempotency
from service.usecases.files.spreadsheets import import_spreadsheet
from tests.support.sheets import workbook

RESULTS = """date,game,table,player,points
2020-03-14,bridge,1,Ann,700
2020-03-14,bridge,1,Bob,200
2020-03-14,bridge,2,Cy,50
2020-03-14,bridge,2,Di,50
2020-03-21,bridge,1,ann,0
2020-03-21,bridge,1,Cy,100
"""


def load(club, content, **options):
    return import_spreadsheet(club, content.encode() if isinstance(content, str) else content, **options)


def names(api):
    return {player["id"]: player["name"] for player in api.items("/players")}


def points(api):
    known = names(api)
    return {known[row["player"]]: row["points"] for row in api.items("/standings")}


def test_past_results_fill_the_standings_and_leave_no_night_open(api, club):
    reply = load(club, RESULTS)

    assert (len(reply["tables"]), reply["nights"]) == (3, ["2020-03-14", "2020-03-21"])
    assert points(api) == {"Ann": 700, "Bob": 200, "Cy": 150, "Di": 50}
    assert [night["open"] for night in api.items("/nights")] == [False, False]
    assert api.get("/audit")["findings"] == []


def test_points_with_decimals_are_rounded_after_they_have_settled_the_places(api, club):
    rows = [("Ann", "54,32 %"), ("Bob", "54,1%"), ("Cy", "54,10"), ("Di", "36,5")]
    text = "Date;Jeu;Joueur;IMPs;%\n" + "".join(f"14.03.2020;bridge;{name};1;{share}\n" for name, share in rows)

    reply = load(club, text)

    assert points(api) == {"Ann": 54, "Bob": 54, "Cy": 54, "Di": 37}
    assert (reply["sheets"][0]["rounded"], reply["sheets"][0]["ignored"]) == (4, ["IMPs"])
    with_places = [f"2020-03-14,bridge,{row}\n" for row in ("Ann,54,1", "Bob,54,2-3", "Cy,54,2e ex æquo", "Di,37,4")]
    assert load(club, "date,game,player,points,place\n" + "".join(with_places))["events"] == 0

    book, saved = Workbook(), io.BytesIO()
    book.active.append(["Date", "Game", "Player", "Score"])
    for name, share, shown in [
        ("Ann", 0.5432, "0.00%"),
        ("Bob", 0.541, "0%"),
        ("Cy", 54.1, '0" %"'),
        ("Di", 36.5, "0"),
    ]:
        book.active.append(["2020-03-14", "bridge", name, share])
        book.active.cell(book.active.max_row, 4).number_format = shown
    book.save(saved)
    assert load(club, saved.getvalue())["events"] == 0


def test_a_copy_saved_again_in_another_order_and_format_adds_nothing(api, club):
    load(club, RESULTS)
    rows = [line.split(",") for line in RESULTS.splitlines()[1:]][::-1]
    typed = [
        [int(score), name.upper(), float(table), "Bridge", datetime.date.fromisoformat(day)]
        for day, _, table, name, score in rows
    ]

    again = load(club, workbook(Feuil1=[["Score", "Joueur", "Table", "Jeu", "Date"], *typed]))

    assert (again["events"], again["skipped"], again["tables"]) == (0, 3, [])


def test_a_file_that_has_grown_adds_only_its_new_tables(api, club):
    load(club, RESULTS)

    reply = load(club, RESULTS + "2020-03-21,bridge,2,Bob,5\n2020-03-21,bridge,2,Di,6\n")

    assert (len(reply["tables"]), reply["skipped"], reply["nights"]) == (1, 3, [])
    assert [night["open"] for night in api.items("/nights")] == [False, False]


def test_changed_figures_replace_the_old_only_when_asked(api, club):
    load(club, RESULTS)
    mended = RESULTS.replace("700", "70")

    with pytest.raises(Refusal, match="Line 2: This table of 2020-03-14 was imported before with other figures"):
        load(club, mended)
    assert len(load(club, mended, replace=True)["replaced"]) == 1
    assert load(club, RESULTS)["events"] == 0
    assert points(api)["Ann"] == 70


def test_a_dry_run_shows_what_would_be_added_and_stores_nothing(api, club):
    api.players("Zoé Martin", "Bob")
    size = api.size()

    reply = load(replace(club, dry_run=True), "Name,Shoes\nZoe Martin,1\nBOB,2\n")

    assert (reply["players"], reply["skipped"], reply["events"]) == (["Zoe Martin"], 1, 1)
    assert reply["lookalikes"] == [{"name": "Zoe Martin", "like": ["Zoé Martin"]}]
    assert reply["sheets"] == [{"name": None, "kind": "roster", "rows": 2, "rounded": 0, "ignored": ["Shoes"]}]
    assert api.size() == size


def test_a_fault_in_the_last_row_stores_nothing(api, club):
    size = api.size()

    with pytest.raises(Refusal, match="Line 8: Cy already has a result at this table, on line 7"):
        load(club, RESULTS + "2020-03-21,bridge,1,Cy,3\n")
    assert api.size() == size


def test_a_night_that_a_person_closed_stays_closed(api, club):
    api.post(f"/nights/{api.night('2020-03-21')}/close")

    with pytest.raises(Refusal, match="Line 6: The night of 2020-03-21 is closed"):
        load(club, RESULTS)


def test_namesakes_are_told_apart_by_id(api, club):
    _, second = api.players("Ann", "Ann")

    with pytest.raises(Refusal, match=r"Line 2: More than one player is or was called Ann.*#2"):
        load(club, "name;chips\nAnn;40\n")
    load(club, f"name;chips\n{second};40\n")
    assert api.balances()[second] == 40


def test_opening_balances_are_booked_once(api, club):
    sheet = "Nom;Solde (EUR);Jetons\nAnn;-12,50;40\nBob;1 003,10 €;\nCy;0;0\nTotal;990,60;40\n"

    assert load(club, sheet)["balances"] == 3
    assert load(club, workbook(S=[["Player", "Owes", "Chips"], ["Ann", 12.5, 40], ["Bob", -1003.1]]))["events"] == 0
    known = names(api)
    assert {known[id]: cash for id, cash in api.balances("cash").items() if id in known} == {
        "Ann": -1250,
        "Bob": 100310,
    }
    for changed, rule in [("-13", "opened_twice"), ("-12,505", "fractional")]:
        with pytest.raises(Refusal) as caught:
            load(club, sheet.replace("-12,50", changed))
        assert caught.value.rule == rule


def test_only_the_treasurer_brings_in_balances(club):
    with pytest.raises(Forbidden):
        load(replace(club, caller=Caller("someone", frozenset([DIRECTOR]))), "name,balance\nAnn,5\n")


def test_a_retry_gets_the_first_reply(club):
    retrying = replace(club, idempotency=Idempotency("once", RESULTS.encode()))

    first = load(retrying, RESULTS)

    assert first["players"] == ["Ann", "Bob", "Cy", "Di"]
    assert load(retrying, RESULTS) == first


def test_the_api_takes_a_spreadsheet_and_the_order_of_its_dates(api):
    sheet = b"Date;Game;Player;Place\n03/04/2020;Piquet;Ann;1\n"

    assert api.send("POST", "/imports", 422, data=sheet)["rule"] == "ambiguous_date"
    reply = api.send("POST", "/imports", 201, data=sheet, query_string={"date_order": "mdy"})
    assert reply["nights"] == ["2020-03-04"]
