"""Where the reader of a spreadsheet is not sure, it asks or warns, with the line."""

import io
from decimal import Decimal

import pytest
from openpyxl import Workbook

from events.refusal import Refusal
from service.usecases.club.settings import change_settings
from service.usecases.context import rehearsing
from service.usecases.files.importing import import_file
from tests.support.databases import on_sqlite
from tests.support.sheets import workbook

pytestmark = on_sqlite
RESULTS = "Date,Game,Player,Points\n"


def load(club, content, **choices):
    return import_file(club, content.encode() if isinstance(content, str) else content, **choices)


def understood(club, content, *fields, **choices):
    """Give some fields of a preview's rows, and the lines that it warns of."""
    reply = load(rehearsing(club), content, **choices)
    rows = [tuple(map(row["values"].get, fields)) for row in reply["preview"]["rows"]]
    return rows, [int(warning.partition(":")[0].split()[-1]) for warning in reply.get("warnings", [])]


def one_balance(value, shown):
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["Name", "Balance"])
    book.active.append(["Eve", value])
    book.active["B2"].number_format = shown
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("currency", "content", "amount"),
    [
        ("BHD", "Name;Balance\nEve;7.250\n", "7.25"),
        ("TND", "Name;Balance\nEve;-7,250\n", "-7.25"),
        ("KWD", "Name,Balance\nEve,7.250 KWD\n", "7.25"),
        ("CZK", "Name;Balance\nEve;1 200,50 Kč\n", "1200.5"),
        ("SEK", "Name;Balance\nEve;-20 kr\n", "-20"),
        ("CAD", "Name,Balance (CAD)\nEve,($4.10)\n", "-4.1"),
        ("RUB", "Имя;Баланс, руб.\nЕва;150 руб.\n", "150"),
        ("EUR", "Name,Balance\nEve,0.300000000000001\n", "0.3"),
        ("EUR", one_balance(100.1 - 100, "General"), "0.1"),
        ("EUR", one_balance(10 / 3, "#,##0.00"), "3.33"),
        ("EUR", one_balance(-2.5, "#,##0.00 [$€-40C]"), "-2.5"),
    ],
    ids=lambda value: "xlsx" if isinstance(value, bytes) else None,
)
def test_an_amount_is_read_in_the_clubs_currency(club, currency, content, amount):
    change_settings(club, currency=currency)

    [(found,)], warned = understood(club, content, "balance")

    assert (Decimal(found), warned) == (Decimal(amount), [])


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("Name,Balance\nEve,€5\nFay,$5\n", 3),
        ("Name,Balance\nEve,5 zł\n", 2),
        ("Name,Balance (GBP)\nEve,5\n", 1),
        ("Name,Balance (dollars)\nEve,5\n", 1),
        ("Name,Balance in cents\nEve,500\n", 1),
        ("Name,Balance,Currency\nEve,5,EUR\nFay,5,USD\n", 3),
        (one_balance(5, '"£"0.00'), 2),
    ],
    ids=range(7),
)
def test_another_currency_is_refused(club, content, line):
    change_settings(club, currency="EUR")

    with pytest.raises(Refusal) as caught:
        load(club, content)
    assert (caught.value.rule, caught.value.details["line"]) == ("other_currency", line)


@pytest.mark.parametrize(
    ("content", "names", "warned"),
    [
        ("Name,Owes\nEve,2\nFay,3\nTotal due,5\n", ["Eve", "Fay"], [4]),
        ("Nom;Solde\nLuc Somme;2\nSous-total A;2\n", ["Luc Somme"], [3]),
        ("Name,Owes\nEve,2\nFay,3\nGesamt,5\n", ["Eve", "Fay", "Gesamt"], [4]),
        ("Name,Owes\nEve,2\nFay,3\nGesamt,5\nAnzahl,2\n", ["Eve", "Fay", "Gesamt", "Anzahl"], [4]),
        ("Name,Owes\nEve,2\nOutstanding,2\nOwed to us,2\n", ["Eve"], [3, 4]),
        ("Name,Owes\nEve,2\nChecked 3 May,\n", ["Eve", "Checked 3 May"], [3]),
        ("Name,Category\nEve,Visitor\n", ["Eve"], [1]),
        ("Date,Game,Place,Player,Points\n2020-01-02,bridge,1,Eve,5\n,,2,Fay,-\n,,-,Gus,0\n", ["Eve", "Fay"], [3, 4]),
        ("Date,Game,Pair,%\n2020-01-02,bridge,Eve Hart–Fay Dunn,5\n", ["Eve Hart", "Fay Dunn"], []),
        (RESULTS + "2020-01-02,bridge,Hart - Dunn,5\n", ["Hart - Dunn"], [2]),
        (RESULTS + "2020-01-02,bridge,Eve Hart-Fay Dunn,5\n", ["Eve Hart-Fay Dunn"], [2]),
        ("Name,EBU number\nEve,1\nEve,2\n", ["Eve", "Eve"], []),
        ("Name;Balance\nEve;1.200\n", ["Eve"], [2]),
        ("Name,Amount\nEve,2\n", ["Eve"], [1]),
        ("Eve\nName\nZoe\n", ["Zoe"], [1]),
        ("Name,Address\nEve,Here\n,There\n", ["Eve"], [3]),
        ("Name,Balance\nEve & Fay,2\n", ["Eve & Fay"], [2]),
        (RESULTS + "2020-01-02,bridge,Eve,5\n,,Fay,–\n,,Gus,absent\n", ["Eve"], [3, 4]),
        (RESULTS + "2020-01-02,bridge,Eve Hart/Fay Dunn,5\n", ["Eve Hart", "Fay Dunn"], []),
        (RESULTS + "2020-01-02,bridge,Eve Hart-Lee - Fay Dunn,5\n", ["Eve Hart-Lee", "Fay Dunn"], []),
        (RESULTS + "2020-01-02,bridge,Eve and Gus Hart,5\n", ["Eve", "Gus Hart"], [2]),
        ("Date,Game,Player,Partner,%\n2020-01-02,bridge,Eve,Fay,50\n,,Fay,Eve,50\n", ["Eve", "Fay"], []),
        (RESULTS + "2020-01-02,bridge,Eve D'Arcy,5\n2020-01-09,bridge,Eve D’Arcy,5\n", ["Eve D'Arcy"], []),
        ("Name\nEve\nFay\nEve\n", ["Eve", "Fay", "Eve"], [4]),
        ("Name,Email\nEve,e@x.example\nEve,e@x.example\n", ["Eve"], [3]),
        ("Фамилия;Имя;Отчество\nКим;Ян;Ильич\nКим;Ян;Львович\n", ["Ян Ильич Ким", "Ян Львович Ким"], []),
    ],
)
def test_no_row_is_dropped_or_invented_in_silence(club, content, names, warned):
    assert understood(club, content)[1] == warned
    assert load(club, content)["players"] == names
    assert load(club, content)["events"] == 0


@pytest.mark.parametrize(
    "content", ["Name,Joined,Amount\nEve,2020,45\n", "Name,Position,Email\nEve,Chair,e@x.example\n"]
)
def test_a_roster_with_an_amount_or_a_rank_is_a_roster(club, content):
    reply = load(club, content)

    assert (reply["sheets"][0]["kind"], reply["balances"], reply["tables"]) == ("roster", 0, [])
    assert "is not read, as its meaning is unclear" in reply["warnings"][0]


def test_only_a_known_word_makes_a_member(club):
    statuses = ["Life member", "", "Guest (paid)", "Non-member", "Invitées", "Former member", "Lapsed"]
    content = "Name,Status\n" + "".join(
        f"Player {letter},{status}\n" for letter, status in zip("ABCDEFG", statuses, strict=True)
    )

    assert understood(club, content, "status") == ([("member",), (None,), *[("guest",)] * 5], [7, 8])


def test_a_time_stamp_counts_in_the_clubs_time_zone(club):
    change_settings(club, time_zone="Pacific/Auckland")
    content = RESULTS + "2020-01-02T20:00:00Z,bridge,Eve,5\n2020-01-09 20:00,bridge,Eve,5\n"
    record = '{"game": "bridge", "players": ["A", "B", "C", "D"], "date": "2020-01-02T20:00:00+00:00"}'

    assert understood(club, content, "date") == ([("2020-01-03",), ("2020-01-09",)], [2])
    assert load(rehearsing(club), record)["preview"]["nights"] == ["2020-01-03"]


@pytest.mark.parametrize(
    ("stamp", "day"),
    [
        ("2020-01-02 9:59 UTC", "02"),
        ("2020/01/02 8:00:00 PM GMT+1", "03"),
        ("2020/01/02 12:30:00 AM GMT+1", "02"),
        ("Thu Jan 02 2020 06:29:00 GMT-0430", "02"),
        ("Thu Jan 02 2020 06:30:00 GMT-0430", "03"),
    ],
)
def test_a_time_stamp_is_read_as_forms_and_programs_write_it(club, stamp, day):
    change_settings(club, time_zone="Pacific/Auckland")  # whose day begins at 11:00 UTC in January

    assert understood(club, f"{RESULTS}{stamp},bridge,Eve,5\n", "date")[0] == [(f"2020-01-{day}",)]


def test_details_that_a_spreadsheet_took_for_figures_are_mended_or_doubted(club):
    content = "Name,EBU number,Phone\nEve,4120.0,4.47701E+11\n"

    assert understood(club, content, "number", "phone") == ([("4120", None)], [2])


def test_a_column_of_pair_numbers_is_not_taken_for_names(club):
    with pytest.raises(Refusal, match="No column is headed Name"):
        load(club, "Date,Game,Pair,%\n2020-01-02,bridge,1 NS,50\n")


def test_stated_columns_beat_the_header(club):
    content = "Name,Joined,Amount,Points\nEve,2020,45,3\n"

    assert understood(club, content, "name", "balance", columns="name=1, owes=3") == ([("Eve", "-45")], [])


@pytest.mark.parametrize(
    ("content", "choices", "warned"),
    [
        ("7;Eve;2,50\n8;Fay;3\n", {}, [1]),
        ("7;Eve;2,50\n8;Fay;3\n", {"header_line": 0}, []),
        ("Kasse\nNr;Mitglied;Guthaben\n7;Eve;2,50\n8;Fay;3\n", {}, [2]),
        ("Nr;Mitglied;2020\n7;Eve;2,50\n8;Fay;3\n", {"header_line": 1}, []),
    ],
)
def test_stated_columns_serve_a_sheet_with_no_known_header(club, content, choices, warned):
    found = understood(club, content, "name", "balance", columns="name=2,balance=3", **choices)

    assert found == ([("Eve", "2.50"), ("Fay", "3")], warned)


@pytest.mark.parametrize("columns", ["name", "name=0", "who=1", "name=1,status=1", "name=1,name=2", "name=3"])
def test_columns_that_cannot_be_meant_are_refused(club, columns):
    with pytest.raises(Refusal) as caught:
        load(club, "Eve,guest\n", columns=columns)
    assert (caught.value.rule, caught.value.details["field"]) == ("bad_columns", "columns")


def test_columns_are_for_one_sheet_of_a_workbook(club):
    book = workbook(Notes=[["Kept by Gus"]], People=[["Name", "Paid"], ["Eve", 4]])

    assert load(rehearsing(club), book)["warnings"][0].startswith("Sheet 'Notes', row 1: This sheet is left out")
    with pytest.raises(Refusal, match="Choose the sheet"):
        load(club, book, columns="name=1,balance=2")
    assert understood(club, book, "balance", sheet="People", columns="name=1,balance=2") == ([("4",)], [])


def test_a_record_in_a_code_fence_is_not_taken_for_a_sheet(club):
    assert len(load(club, '```json\n{"game": "bridge", "players": ["A", "B", "C", "D"]}\n```\n')["tables"]) == 1


def test_a_stated_encoding_also_tells_the_format(club):
    record = '{"game": "bridge", "players": ["A", "B", "C", "D"]}'

    assert len(load(club, record.encode("cp500"), encoding="cp500")["tables"]) == 1
    assert load(club, "Имя\nЯн\n".encode("cp866"), encoding="cp866")["players"] == ["Ян"]


def test_the_api_shows_a_preview_and_the_columns_of_a_refused_sheet(api):
    sheet, query = "Who;Sum\nHélène Lefèvre;2\n".encode("cp1252"), {"preview": "true"}

    [outline] = api.send("POST", "/imports", 422, data=sheet, query_string=query)["preview"]["sheets"]
    preview = api.send("POST", "/imports", 200, data=sheet, query_string=query | {"columns": "name=1,chips=2"})[
        "preview"
    ]

    assert outline["columns"][1] == {"number": 2, "heading": "", "field": None, "samples": ["Sum", "2"]}
    assert preview["encoding"] == "cp1252"
    assert preview["rows"] == [{"sheet": None, "line": 2, "values": {"name": "Hélène Lefèvre", "chips": "2"}}]
