import csv
import datetime
import io

import pytest
from openpyxl import load_workbook

from service.formats.sheets import writing
from tests.support.access import as_player
from tests.support.seasons import enter_nights, open_season


def as_csv(api, kind, **query):
    return list(csv.reader(io.StringIO(api.get(f"/exports/{kind}-csv", **query).decode("utf-8-sig"))))


def as_cells(api, kind, **query):
    return list(load_workbook(io.BytesIO(api.get(f"/exports/{kind}-xlsx", **query))).active.iter_rows())


@pytest.fixture
def players(api):
    sly, zoe = api.players("=1+1", "Zoé")
    night = api.night()
    for kind, player, amount in [("issue", sly, 100), ("payment", sly, 1250), ("fine", sly, 30), ("issue", zoe, 5)]:
        api.post(
            "/ledger/entries", {"night": night, "kind": kind, "player": player, "amount": amount, "reason": "@risk"}
        )
    return sly, zoe


def test_standings_have_totals_and_a_formula_like_name_stays_text(api, players):
    sly, zoe = players
    season = open_season(api, formula={"name": "points"}, best=1)
    enter_nights(api, {sly: [-20, -5], zoe: [70, 10]})

    assert as_csv(api, "standings") == [
        ["Place", "Player", "Tables", "Wins", "Margin", "Points", "Chips"],
        ["1", "Zoé", "2", "2", "2", "80", "0"],
        ["2", "'=1+1", "2", "0", "-2", "-25", "0"],
        ["", "Total", "4", "2", "0", "55", "0"],
    ]
    _, _, second, total = as_cells(api, "standings", season=season)
    assert (second[1].value, second[1].data_type) == ("=1+1", "s")
    assert [cell.value for cell in second[7:10] + total[7:10]] == [-5, 1, 1, 65, 2, 2]


def test_statements_run_to_each_players_total(api, players):
    rows = as_csv(api, "statements")

    assert [[row[0], *row[3:]] for row in rows[3:]] == [
        ["'=1+1", "Fine", "-30", "0.00", "70", "12.50", "'@risk"],
        ["'=1+1", "Total", "70", "12.50", "", "", ""],
        ["Zoé", "Chips issued", "5", "0.00", "5", "0.00", "'@risk"],
        ["Zoé", "Total", "5", "0.00", "", "", ""],
        ["", "Total", "75", "12.50", "", "", ""],
    ]


def test_a_personal_link_exports_only_its_own_statement(api, players):
    sly, zoe = players
    own = as_player(api, zoe)

    assert {row[0] for row in as_csv(own, "statements")[1:]} == {"Zoé"}
    own.get("/exports/statements-csv", 403, player=sly)
    own.get("/exports/ledger-xlsx", 403)


def test_the_ledger_totals_each_account_and_sums_to_zero(api, players):
    cells = as_cells(api, "ledger")

    rows = [[cell.value for cell in row] for row in cells]
    assert rows[1][1].date() == datetime.date(2026, 3, 14)
    assert {row[3]: (row[4], row[5]) for row in rows if row[2] == "Total"} == {
        "[bank]": (-105, 0),
        "[cash-box]": (0, -12.5),
        "[fines]": (30, 0),
        "=1+1": (70, 12.5),
        "Zoé": (5, 0),
        None: (0, 0),
    }
    assert "f" not in {cell.data_type for row in cells for cell in row}
    api.get("/exports/ledger-xlsx", 404, night="none")


def test_text_cannot_start_a_formula_under_another_separator():
    out = io.BytesIO()
    writing.write_csv(out, "", ["Name"], [["Ann;=1+1"], ["\t=1"], [-3]])

    assert out.getvalue().decode("utf-8-sig").splitlines() == ["Name", "Ann;'=1+1", "'\t'=1", "-3"]


def test_rows_past_a_sheets_limit_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(writing, "ROWS_A_SHEET", 2)
    out = io.BytesIO()
    writing.write_xlsx(out, "Ledger", ["N"], [[1], [2], [3]])

    assert [list(sheet.values) for sheet in load_workbook(out)] == [[("N",), (1,), (2,)], [("N",), (3,)]]


def test_the_roster_lists_details_as_text_and_leaves_out_the_merged_and_the_erased(api):
    api.post("/players", {"name": "Zoé", "number": "00412", "email": "zoe@example.org", "phone": "+33 1 99 00 12 34"})
    api.post("/players", {"name": "Zoé", "status": "guest"})
    twin = api.post("/players", {"name": "Annie", "phone": "555"})["id"]
    ann, gone = api.players("Ann", "Gone")
    api.post(f"/players/{twin}/merge", {"into": ann})
    api.post(f"/players/{gone}/erasure")

    assert as_csv(api, "roster") == [
        ["Name", "Status", "Federation number", "Email", "Phone"],
        ["Ann", "Member", "", "", "555"],
        ["Zoé", "Member", "00412", "zoe@example.org", "'+33 1 99 00 12 34"],
        ["Zoé (#2)", "Guest", "", "", ""],
    ]
    assert [cell.value for cell in as_cells(api, "roster")[2][2:]] == ["00412", "zoe@example.org", "+33 1 99 00 12 34"]
