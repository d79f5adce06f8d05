"""The examiner's pack, and `verify --report` on the archive in it."""

import io
import re
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from service.cli.main import cardnight
from tests.support.access import with_roles
from tests.support.databases import on_sqlite
from tests.support.years import YEAR, book, by_hledger, small_year

pytestmark = on_sqlite
PAPERS = {"read-me.html", "accounts.html", "reconciliation.html", "audit.html"}
PAPERS |= {"accounts.xlsx", "cash-book.xlsx", "books.journal"}


@pytest.fixture
def year(api):
    till = small_year(api)
    book(api, "expense", 100, "2026-02-01", category="Cards")
    year = api.post("/years", YEAR)["position"]
    till.reverse(till.rent)
    return year


def pack_of(api, **query):
    return ZipFile(io.BytesIO(api.get("/ledger/examiners-pack", **query)))


def verify(*arguments):
    return CliRunner().invoke(cardnight, ["verify", *arguments])


def test_a_treasurers_pack_has_no_archive(api, year):
    pack = pack_of(with_roles(api, "treasurer"), **YEAR, language="fr")

    assert set(pack.namelist()) == PAPERS
    assert "1,00\u00a0£GB" in pack.read("audit.html").decode()


def test_the_command_writes_the_pack(api, year, tmp_path):
    options = ["--year", str(year), "--language", "fr", "--data", str(api.installation.folder)]
    done = CliRunner().invoke(cardnight, ["export", "examiners-pack", "-o", str(tmp_path / "pack.zip"), *options])

    assert done.exit_code == 0, done.output
    with ZipFile(tmp_path / "pack.zip") as pack:
        assert set(pack.namelist()) == PAPERS | {"archive.cardnight", "year.checkpoint"}
        assert "34,00\u00a0£GB" in pack.read("accounts.html").decode()


def test_an_examiner_works_the_signed_figures_out_again(api, year, tmp_path, monkeypatch):
    pack = pack_of(with_roles(api, "auditor"), year=year)
    pack.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    report, archive = tmp_path / "examination.html", tmp_path / "archive.cardnight"
    assert set(pack.namelist()) == PAPERS | {"archive.cardnight", "year.checkpoint"}
    assert by_hledger(pack.read("books.journal").decode(), "2025-01-01", "2026-01-01")[1:] == (-3400, 17600)

    [command] = re.findall("cardnight verify ([^<]+)", pack.read("read-me.html").decode())
    assert verify(*command.split(), "--checkpoint", "year.checkpoint").exit_code == 0
    page = report.read_text("utf-8")
    for words in ("exactly those that were signed", "only been added to", "−£34.00", "£11.00", "£1.00 on 1 February"):
        assert words in page
    assert ("Tea &lt;b&gt;" in page, "Tea <b>" in page, "href=" in page) == (True, False, False)

    assert verify(archive.name, "--report", archive.name).exit_code == 2
    archive.write_bytes(archive.read_bytes().replace(b"4500", b"4400"))
    assert verify(archive.name, "--report").exit_code == 1
    page = report.read_text("utf-8")
    assert ("has been altered" in page, "Surplus" in page) == (True, False)
