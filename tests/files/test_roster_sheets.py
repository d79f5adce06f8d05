import csv
import io
from dataclasses import replace

import pytest

from service.pages.language import LANGUAGES, language
from service.usecases.context import operator_of
from service.usecases.files.export import Selection
from service.usecases.files.exporting import export
from service.usecases.files.importing import import_file
from tests.support.api import Api
from tests.support.databases import on_sqlite

pytestmark = on_sqlite
ROSTER = """Name,Status,Federation number,Email,Phone
Gus,Guest,,,+33 1 23
Jo Hart,Member,0041,jo@x.example,
Jo Hart,Member,42,,020 7946
Kit Dunn,Member,,,
Kit Dunn,Guest,,kit@x.example,
Kit Dunn,Member,,,
"""


def load(club, content):
    return import_file(club, content.encode() if isinstance(content, str) else content)


def exported(club, kind="roster-csv"):
    export(club, kind, out := io.BytesIO(), Selection())
    return out.getvalue()


def people(club):
    """List the roster's rows, without the labels of namesakes."""
    _, *rows = csv.reader(io.StringIO(exported(club).decode("utf-8-sig")))
    return sorted([name.partition(" (#")[0], *(cell.lstrip("'") for cell in rest)] for name, *rest in rows)


def test_a_roster_keeps_its_details_and_its_namesakes(club):
    load(club, ROSTER)

    assert people(club) == sorted(line.split(",") for line in ROSTER.splitlines()[1:])
    assert load(club, ROSTER)["events"] == 0


@pytest.mark.parametrize(
    ("kind", "code"), list(zip(("roster-csv", "roster-xlsx", "roster-csv"), LANGUAGES, strict=True))
)
def test_the_export_imports_as_the_same_people(api, club, kind, code):
    load(club, "Name\nZoe\n")
    load(club, ROSTER)
    saved = exported(replace(club, translate=language(code)), kind)
    other = operator_of(api.installation, Api.for_new_club(api.installation, "hilltop", api.app).club)

    assert "warnings" not in load(other, saved)
    assert people(other) == people(club)
    assert [load(context, saved)["events"] for context in (club, other)] == [0, 0]


def test_a_number_comes_before_a_name(api, club):
    load(club, ROSTER)

    reply = load(club, "Name,EBU number,Chips\nJo Webb,41,5\nJo Hart,42,7\n")

    assert (reply["players"], reply["contacts"]) == ([], 0)
    assert reply["warnings"] == ["Line 2: 'Jo Webb' is taken to be Jo Hart, who has that number."]
    assert sorted(chips for chips in api.balances().values() if chips > 0) == [5, 7]


def test_a_later_roster_changes_details_and_clears_none(club):
    load(club, "Name,Email,Phone\nGus,old@x.example,020 7946\n")

    reply = load(club, "Name,Status,Licence,Email,Phone\nGus,guest,7,new@x.example,\n")

    assert people(club) == [["Gus", "Member", "7", "new@x.example", "020 7946"]]
    assert reply["contacts"] == 1
    assert "another status" in reply["warnings"][0]


def test_one_number_for_a_household_makes_nobody_vanish(club):
    reply = load(club, "Name,Membership number\nEve Hart,7\nGus Hart,7\n")

    assert (reply["players"], len(reply["warnings"])) == (["Eve Hart", "Gus Hart"], 2)


def test_a_row_typed_twice_stays_one_person_once_merged(api, club):
    load(club, "Name\nEve\nEve\n")
    first, second = (player["id"] for player in api.items("/players"))
    api.post(f"/players/{second}/merge", {"into": first})

    assert load(club, "Name\nEve\nEve\n")["events"] == 0


def test_a_patronymic_finds_someone_who_was_entered_without_it(api, club):
    api.players("Ян Ким")

    assert load(club, "Фамилия;Имя;Отчество\nКим;Ян;Ильич\n")["players"] == []
