"""Reading the kinds of file that banks write. The files here are made up, and their values are read by eye."""

import datetime
import io
import json

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from events.refusal import Refusal
from service.cli.main import cardnight
from service.usecases.bank.reading import read_statement
from tests.support.needs import shared

MARCH = [("2026-03-02", -4500), ("2026-03-14", 120000)]
KINDS = {
    "two unsigned columns, newest first": (
        'Date,Details,Paid out,Paid in,Balance\n14/03/2026,Subs,,"£1,200.00","£1,255.00"\n'
        "02/03/2026,Hall,£45.00,,£55.00",
        125500,
    ),
    "a signed debit column under titles": (
        "Compte;123456\nSolde au 31/03/2026;1 255,00 €\n\nDate;Date de valeur;Libellé;Débit euros;Crédit euros\n"
        "02/03/2026;03/03/2026;Salle;-45,00;\n14/03/2026;15/03/2026;Cotisations;;+1 200,00\n;;Total;-45,00;1 200,00",
        125500,
    ),
    "a foreign amount, and a line that failed": (
        "Дата операции;Статус;Сумма операции;Валюта операции;Сумма платежа;Валюта платежа;Описание\n"
        "14.03.2026 10:00:00;OK;1200,00;RUB;1200,00;RUB;Взносы\n05.03.2026 10:00:00;FAILED;-9,00;RUB;-9,00;RUB;Чай\n"
        "02.03.2026 09:00:00;OK;-0,50;EUR;-45,00;RUB;Зал",
        None,
    ),
    "an amount in the account's currency, beside the purchase's": (
        "Дата операции;Валюта операции;Сумма в валюте операции;Сумма в валюте счёта\n"
        "02.03.2026;EUR;-0,50;-45\n14.03.2026;RUB;1200;1200",
        None,
    ),
    "a column that says debit or credit": (
        "Date,Description,Amount,Transaction Type\n3/2/2026,Hall,45.00,debit\n3/14/2026,Subs,1200.00,credit",
        None,
    ),
    "DR and CR after the figures": (
        "Posting Date,Narrative,Amount,Running Bal.\n02-Mar-26,Hall,45.00 DR,45.00 DR\n"
        "14-Mar-26,Subs,1200.00 CR,1155.00 CR",
        115500,
    ),
    "balances as rows": (
        "Date,Description,Debit,Credit\n2026-03-01,Balance brought forward,,100.00\n"
        "2026-03-02,Balance transfer,45.00,\n"
        "2026-03-14,TOTAL SUBS,,1200.00\n2026-03-31,Closing balance,,1255.00",
        125500,
    ),
    "a fee that is not in the amount, and a pending line": (
        "Started Date,Completed Date,Description,Amount,Fee,State,Balance\n"
        "2026-03-01,2026-03-02,Hall,-44.60,0.40,COMPLETED,55.00\n2026-03-03,,Tea,-2.00,0.00,PENDING,\n"
        "2026-03-14,2026-03-14,Subs,1201.00,1.00,COMPLETED,1255.00",
        125500,
    ),
    "a fee that is in the amount": (
        "Date,Text,Amount,Fee,Balance\n2026-03-02,Hall,-45,0,55\n2026-03-14,Subs,1200,1,1255",
        125500,
    ),
    "a line that is only a fee": (
        "Date,Text,Money In,Money Out,Fee,Balance\n2026-03-02,Card,,,-45,55\n2026-03-14,Subs,1200,,,1255",
        125500,
    ),
    "a summary with dates above the header": (
        "Description,,Summary Amt.\nBeginning balance as of 03/01/2026,,100.00\n\n"
        "Date,Description,Amount,Running Bal.\n03/02/2026,Hall,-45.00,55.00\n03/14/2026,Subs,1200.00,1255.00",
        125500,
    ),
    "a balance in the same cell as its title": (
        "Solde au 31/03/2026 1 255,00 €\nDate;Libellé;Sens;Montant\n02/03/2026;Salle;-;45,00\n14/03/2026;X;+;1200,00",
        125500,
    ),
    "Russian marks for debit and credit": ("Дата;Д/К;Сумма\n02.03.2026;Д;45,00\n14.03.2026;К;1200,00", None),
    "a dated total, a footer, and a balance that is pending": (
        "Date,Text,Debit,Credit,Balance\n02/03/2026,Hall,45,,55\n14/03/2026,Subs,,1200,1255\n"
        "15/03/2026,Tea,2,,Pending\n31/03/2026,Total,45,1200,\nOverdraft limit,,500",
        125500,
    ),
    "a comma in a last column of words": ("Date,Amount,Memo\n2026-03-02,-45,Hall, March\n2026-03-14,1200,X", None),
    "headings run together": (
        "dateOp;dateVal;label;amount\n2026-03-02;2026-03-03;Salle;-45\n2026-03-14;2026-03-15;X;1200",
        None,
    ),
    "time stamps and brackets": (
        "Date,Memo,Amount\n20260302120000[0:GMT],Hall,($45.00)\n20260314120000[0:GMT],X,$1200",
        None,
    ),
}


def read(text, **choices):
    found, _ = read_statement(text if isinstance(text, bytes) else text.encode(), **choices)
    return sorted((line["date"], line["amount"]) for line in found["lines"]), found["closing"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_known_header_needs_no_choices(kind):
    text, closing = KINDS[kind]

    assert read(text) == (MARCH, closing)


def test_stated_columns_find_their_way_past_titles_and_an_unknown_header():
    text = (
        "Konto;1\nVon:;01.03.2026\nKontostand vom 31.03.2026:;1.255,00 EUR\n"
        "Tag;Wer;Betrag\n02.03.2026;Saal;-45,00\n14.03.2026;Ann Lee;1.200,00"
    )
    found, _ = read_statement(text.encode(), columns="date=1,amount=3")

    assert [tuple(line.values()) for line in found["lines"]] == [(*MARCH[0], "Saal"), (*MARCH[1], "Ann Lee")]
    assert found["closing"] == 125500


def test_a_short_year_may_come_first():
    assert read("26/03/02,Hall,-45\n26/03/14,Subs,1200", columns="date=1,amount=3", date_order="ymd") == (MARCH, None)


def test_a_workbook_is_read_like_a_csv_file():
    book, file = Workbook(), io.BytesIO()
    for row in [
        ("Date", "Text", "Amount"),
        (datetime.date(2026, 3, 2), "Hall", -45),
        (datetime.date(2026, 3, 14), "X", 1200.0),
    ]:
        book.active.append(row)
    book.save(file)

    assert read(file.getvalue()) == (MARCH, None)


def test_a_balance_may_stand_only_on_the_last_line_of_a_day():
    text = "Date,Text,Amount,Balance\n2026-03-02,A,-5,\n2026-03-02,B,-5,90\n2026-03-03,C,1,\n2026-03-03,D,2,93"

    assert read(text)[1] == 9300


@pytest.mark.parametrize(
    ("rows", "rule", "line"),
    [
        ("2026-03-02,A,-5,95\n2026-03-03,B,-5,90\n2026-03-04,C,-5,80", "broken_balance", 4),
        ("2026-03-02,A,£5,\n2026-03-03,B,€5,", "other_currency", 3),
        ("02/03/2026,A,5,", "ambiguous_date", 2),
        ("2026-03-02,A,5,\n2026-02-30,B,5,", "bad_date", 3),
        ("2026-03-02,A,5,\n2026-03-03,B,five,", "bad_number", 3),
        ("2026-03-02,A,#DIV/0!,", "bad_number", 2),
        ("2026-03-02,A,5.125,\n2026-03-02,A,5.1,", "fractional", 2),
        ("2026-03-02,A,5,\n2026-03-03,B,1,200.00,7", "extra_cells", 3),
        ("2026-03-02,A,5,\n,,5,", "undated_line", 3),
    ],
)
def test_a_fault_is_refused_with_its_line(rows, rule, line):
    with pytest.raises(Refusal) as refused:
        read(f"Date,Text,Amount,Balance\n{rows}")

    assert (refused.value.rule, refused.value.details["line"]) == (rule, line)


def test_a_split_amount_is_not_taken_for_a_split_text():
    with pytest.raises(Refusal) as refused:
        read("Date,Amount,Reference,Memo\n2026-03-02,5,A,B\n2026-03-03,1,200.00,C,D")

    assert refused.value.rule == "extra_cells"


def test_the_command_reads_real_banks_files():
    folder = shared("bank")
    for expected in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        arguments = ["read-statement", str(folder / expected["file"]), "--json", *expected["flags"].split()]
        found = json.loads(CliRunner().invoke(cardnight, arguments).stdout)

        assert [[line["date"], line["amount"]] for line in found["lines"]] == expected["lines"]
        assert found["closing"] == expected["closing"]


@pytest.mark.parametrize(
    ("rows", "closing", "is_doubted"),
    [
        ("02,-45,,55\n03,-2,Pending,53\n14,1200,,1253", 125500, False),
        ("15,-2,Pending,1253\n14,1200,,1255\n02,-45,,55", 125500, False),
        ("02,-45,,\n03,-2,Pending,\n14,1200,,1253\n14,-1,Pending,1252", 125500, False),
        ("02,-45,,55\n03,-2,Pending,55\n14,1200,,1255", 125500, False),
        ("01,-2,Pending,98\n02,-45,,53\n14,1200,,1253", None, True),
    ],
)
def test_the_closing_balance_leaves_out_pending_rows_that_the_running_balance_counts(rows, closing, is_doubted):
    text = "\n2026-03-".join(["Date,Amount,Status,Balance", *rows.splitlines()])
    _, warnings = read_statement(text.encode())

    assert read(text) == (MARCH, closing)
    assert any("may include this pending line" in warning for warning in warnings) == is_doubted


def test_digits_may_be_grouped_as_in_india():
    text = 'Date,Amount,Balance\n2026-03-02,-45.00,"99,999.00"\n2026-03-14,"1,200.00","1,01,199.00"'

    assert read(text) == (MARCH, 10119900)
