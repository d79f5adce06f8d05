"""The night that a file goes on."""

import datetime
import json
from base64 import b64decode

import pytest

from events.refusal import Refusal
from service.usecases.context import rehearsing
from service.usecases.files.importing import import_file
from tests.support import shif
from tests.support.databases import on_sqlite

pytestmark = on_sqlite
OLD, GIVEN = "2012-01-24", datetime.date(2026, 3, 7)
DEAL = '[Board "1"]\n[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]\n'
SCORES = DEAL + '[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2 420\n3 4 -400\n'
DATED = {
    "hand record": f'[Date "2012.01.24"]\n{DEAL}',
    "scores": f'[Date "2012.01.24"]\n{SCORES}',
    "record": json.dumps(shif.RECORD.json | {"date": OLD}),
    "sheet": f"Date,Game,Player,Points\n{OLD},bridge,Eve,5\n",
}


def added_since(api, size):
    return " ".join(b64decode(event["record"]).decode() for event in api.items("/events")[size:])


@pytest.mark.parametrize("text", [DEAL, SCORES, json.dumps(shif.RECORD.json)], ids=range(3))
def test_falling_back_on_today_is_a_warning(api, club, text):
    today = api.get("/settings")["today"]

    reply = import_file(rehearsing(club), text.encode())

    assert reply["preview"]["nights"] == [today]
    assert reply["warnings"][0].startswith(f"Line 1: The file gives no date here, so this goes on today, {today}.")
    assert "goes on" not in str(import_file(club, text.encode(), GIVEN))


@pytest.mark.parametrize("kind", DATED)
def test_a_chosen_night_outranks_the_files_date(api, club, kind):
    other, chosen = api.night(str(GIVEN)), api.night(str(GIVEN), name="Evening")
    size = api.size()

    reply = import_file(club, DATED[kind].encode(), night=chosen)

    assert f"The file says {OLD}, but this goes on the night that was chosen, {GIVEN}." in reply["warnings"][0]
    assert len(api.items("/nights")) == 2
    assert [f'"{night}"' in added_since(api, size) for night in (other, chosen)] == [False, True]
    assert import_file(club, DATED[kind].encode(), night=str(GIVEN))["events"] == 0


@pytest.mark.parametrize("kind", DATED)
def test_a_given_date_outranks_only_that_of_a_hand_record(api, club, kind):
    import_file(club, DATED[kind].encode(), GIVEN)

    assert [night["date"] for night in api.items("/nights")] == [str(GIVEN) if kind == "hand record" else OLD]


def test_an_unknown_night_is_refused(club):
    with pytest.raises(Refusal, match="neither a night's id nor a date"):
        import_file(club, DEAL.encode(), night="Tuesday")
