import datetime
import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.refusal import Refusal, Unreadable
from service.formats.reading import holds_tables
from service.formats.sheets.entries import Stated
from service.formats.sheets.figures import Numbers
from service.usecases.files.sheet_contents import Spreadsheet
from tests.support.sheets import with_part, workbook

DAY = datetime.date(2026, 3, 14)
CLEAN = "date,game,table,player,points\n2026-03-14,bridge,1,Zoé Noël,1200\n2026-03-14,bridge,1,Bob,-30\n"
ROWS = [
    ["Date", "Game", "Table", "Player", "Points"],
    [DAY, "bridge", 1, "Zoé Noël", 1200],
    [DAY, "bridge", 1.0, "Bob", -30],
]
NUMBERS = Numbers([], None, pytest.fail)
SHEET = "xl/worksheets/sheet1.xml"


def read(content, **stated):
    data = content.encode() if isinstance(content, str) else content
    return [entry for sheet in Spreadsheet(data, {}).read(Stated(**stated), None) for entry in sheet.entries]


def refusal(content):
    with pytest.raises(Unreadable) as caught:
        read(content)
    return caught.value


SAVED = {
    "clean": CLEAN,
    "excel": ("sep=;\n" + CLEAN.replace(",", ";")).replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "bars": CLEAN.replace(",", " | "),
    "titled": "Spring results, by table\n\n" + CLEAN.replace("\n", ",\n,,,,\n") + "Total,,,,1170\n",
    "header on each page": CLEAN.replace("1200\n", "1200\n" + CLEAN.splitlines()[0] + "\n"),
    "french": "JOUEUR;Pts;Jeu;N° table;Date\n Zoé  Noël ;1\u00a0200,00;Bridge;01;14 mars 2026\nBob;-30;;;\n".encode(
        "cp1252"
    ),
    "russian": "Дата;Игра;Стол;Игрок;Очки\n14.03.2026;Бридж;Стол 1;Zoé Noël;1.200\n14.03.26;бридж;1;Bob;−30\n",
    "two name columns": 'Nom,Prénom,Date,Jeu,Table,Pts\nNoël,Zoé,3/14/2026,bridge,1,"1,200"\n,Bob,,,,(30)\n',
    "xlsx": workbook(
        Notes=[["Kept by the secretary"]], Spring=[["Results"], [], *ROWS, ["Total", None, None, None, "=SUM(E4:E5)"]]
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_results_read_the_same_however_they_were_saved(name):
    data = SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name]

    assert not holds_tables(data)
    assert [(entry.name, *entry.sitting, *entry.figures) for entry in read(data)] == [
        ("Zoé Noël", DAY, "bridge", "1", "", None, 1200, None),
        ("Bob", DAY, "bridge", "1", "", None, -30, None),
    ]


def test_a_roster_in_the_cyrillic_windows_page_is_read():
    entries = read("Фамилия;Имя;Статус\nПетров;Иван;член клуба\nОрлова;Анна;гость\n".encode("cp1251"))

    assert [entry.name for entry in entries] == ["Иван Петров", "Анна Орлова"]


def test_a_single_column_keeps_its_commas():
    assert [entry.name for entry in read("Members\nName\nLee, Ann\n'=1+1\n")] == ["Lee, Ann", "=1+1"]


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-14",
        "2026/3/14",
        "20260314",
        "46095",
        "2026-03-14T19:30:00",
        "14/03/2026 19:30",
        "3/14/26",
        "14-Mar-26",
        "Saturday, March 14th, 2026",
        "sam. 14 mars 2026",
        "14 марта 2026 г.",
        "14.03.2026 г.",
        "Sat 14/03/2026",
        "mar. 14 mars 26",
        "14.мар.26",
    ],
)
def test_the_usual_spellings_of_a_date_are_read(written):
    assert read(f"Date;Game;Player;Place\n{written};bridge;Ann;1\n")[0].sitting.date == DAY


def test_day_and_month_are_settled_by_other_rows_or_by_the_user_and_never_guessed():
    unclear = "date,game,player,place\n03/04/2026,bridge,Ann,1\n"

    assert str(refusal(unclear)).startswith("Line 2: In '03/04/2026', day and month cannot be told apart.")
    assert read(unclear, date_order="mdy")[0].sitting.date == datetime.date(2026, 3, 4)
    assert read(unclear + "17/04/2026,bridge,Ann,1\n")[0].sitting.date == datetime.date(2026, 4, 3)
    assert refusal(unclear + "17/04/2026,bridge,Ann,1\n04/24/2026,bridge,Ann,1\n").rule == "mixed_dates"


@pytest.mark.parametrize(
    "written",
    ["-1234.5", "-1234,50", "-1 234,50 €", "(1,234.50)", "1.234,5-", "-$1,234.50", "−1'234.50", "-1.2345E+03"],
)
def test_the_usual_spellings_of_a_number_are_read(written):
    assert NUMBERS.read(written) == Decimal("-1234.5")


def test_the_usual_spellings_of_a_place_are_read():
    assert {NUMBERS.place(written) for written in ["2", "2.0", "2nd", "=2", "2=", "2e", "2-е", "2.", Decimal(2)]} == {2}


@pytest.mark.parametrize(
    ("content", "rule", "line"),
    [
        ("name,balance\nAnn,12,50\n", "extra_cells", 2),
        ("name\tbalance\nAnn\t1.234\n", "ambiguous_number", 2),
        ('name,status\nAnn,member\n"Bob,guest\nCy,member\n', "open_quote", 3),
        ("name,balance\n,5\n", "no_name", 2),
        ("name,balance\nAnn,5\nplayer,points\n", "second_header", 3),
        ("date,game,player,total\n2026-03-14,bridge,Ann,5\n", "missing_column", 1),
        ("date,game,player,points,score\n", "repeated_column", 1),
        ("player,points\nAnn,5\n", "no_date", 2),
        (CLEAN.replace(",1,Zoé", ",,Zoé"), "no_table", 3),
        (CLEAN.replace(",1,Zoé", ",#REF!,Zoé"), "no_table", 2),
        ("name,balance in EUR\nAnn,some\n", "bad_number", 2),
        (CLEAN.replace("-30", "3.5").replace("points", "chips"), "fractional", 3),
        ("name,balance\nAnn,5%\n", "bad_number", 2),
        ("name,balance\nAnn,5 CR\n", "other_currency", 2),
        ("name,balance\nAnn,€5\nBob,£5\n", "other_currency", 3),
        ("name,balance\nAnn,5-3\n", "bad_number", 2),
        ("name,chips\nAnn,5k\n", "bad_number", 2),
        ("\nAnn Lee\nBob Ray\n", "no_header", 2),
        ("Ann,member\nBob,guest\n", "no_header", 1),
        (CLEAN.replace("-30", "#DIV/0!"), "bad_number", 3),
        (CLEAN.replace("-30", ""), "no_result", 3),
        (CLEAN.replace("2026-", "26-"), "bad_date", 2),
        (CLEAN.replace("03-14", "02-30"), "bad_date", 2),
        (CLEAN.replace("bridge", "snap"), "unknown_game", 2),
        ("name\n" + "x" * 50_001, "long_line", 2),
        (workbook(Sheet=[["Name", "Balance"], ["Ann", "=2+3"]]), "bad_number", 2),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_a_fault_is_named_with_its_line(content, rule, line):
    found = refusal(content)

    assert (found.rule, found.details["line"]) == (rule, line)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (lambda xml: xml + b" " * (65 << 20), "unpacks_too_large"),
        (lambda _: b"<a>" * 51, "too_deep"),
        (lambda _: b"<worksheet><row>" + b"<c/>" * 200_001, "too_many_cells"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "damaged_workbook"),
        (lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999999"'), "too_many_rows"),
        (lambda xml: xml[:-60], "damaged_workbook"),
    ],
)
def test_a_workbook_past_the_limits_is_refused(change, rule):
    assert refusal(with_part(workbook(Sheet=ROWS), SHEET, change)).rule == rule


def test_other_files_are_told_apart():
    assert refusal(bytes(range(256))).rule == "unknown_format"
    assert refusal("who,what\nAnn,5\n").rule == refusal("status,balance\nmember,5\n").rule == "no_header"
    assert refusal(b"\xd0\xcf\x11\xe0" + bytes(600)).rule == "other_spreadsheet"
    assert refusal("name\n" + "a\n" * 100_001).rule == "too_many_rows"


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data))
        noise = chance.choice([b"", b'"', b"\n", b",", b";", b"\x00", b"9" * 30, b"e9", b"-", chance.randbytes(2)])
        data[start : start + chance.randint(0, 3)] = noise
    return bytes(data)


def read_or_refuse(data):
    try:
        return bool(read(data))
    except Refusal as refused:
        assert "\n" not in str(refused)  # noqa: PT017
        return False


def test_a_damaged_file_gives_a_result_or_a_refusal():
    chance, book = random.Random(1), workbook(Sheet=ROWS)
    texts = [data.encode() if isinstance(data, str) else data for name, data in SAVED.items() if name != "xlsx"]
    files = [mutated(chance.choice(texts), chance) for _ in range(600)]
    files += [mutated(book, chance) for _ in range(30)]
    files += [with_part(book, SHEET, lambda xml: mutated(xml, chance)) for _ in range(60)]

    assert set(map(read_or_refuse, files)) == {True, False}


@given(st.lists(st.text("0123456789٣²./-, e()'€мартMar", max_size=14) | st.text(max_size=8), min_size=5, max_size=5))
def test_any_cells_give_a_result_or_a_refusal(cells):
    good = ["2026-03-14", "1", "Ann", "5", "1"]
    for index, cell in enumerate(cells):
        row = ";".join([*good[:index], cell, *good[index + 1 :]])
        read_or_refuse(f"game;date;table;player;points;place\nbridge;{row}\n".encode())


@pytest.mark.parametrize(
    "header", ["Balance b/f", "Opening balance 2026", "Solde au 01/01/2026", "Баланс на 1 мая", "Solde en CHF"]
)
def test_a_balance_is_read_whichever_day_its_header_names(header):
    [entry] = read(f"Name;{header}\nAnn;12,50\n")
    assert entry.balances == (("cash", Decimal("12.5"), ""),)


def test_a_column_of_statuses_is_no_roster():
    assert refusal("status\nmember\nguest\n").rule == "no_header"
