import json

import pytest

from events.refusal import Unreadable
from service.formats.reading import read_tables
from service.formats.stated_dates import stated_date
from tests.support.bridge_files import verdicts

RECORD = {"game": "bridge", "players": ["Zoë", "Bob", "Cy", "Di"], "options": {"scoring": "duplicate"}}
RECORD["actions"] = [{"type": "result", "contract": "4S", "declarer": "Zoë", "tricks": 10}]
CLEAN = json.dumps(RECORD, indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        f"// Tuesday\n[{CLEAN},\n]",
        CLEAN.replace("10\n", "10, # made\n").replace(" ", "\u00a0"),
        CLEAN.replace('"4S"', "“4 ♠”").replace('"game"', "'Game'"),
        CLEAN.replace('r": "Zoë"', 'r": " ZOE\u0308"').replace("result", "Result").replace("duplicate", "Duplicate"),
    ],
)
def test_a_record_typed_by_hand_reads_like_a_clean_one(typed):
    assert verdicts(typed) == verdicts(CLEAN)
    assert verdicts(typed)[0]["points"]["Zoë"] == 420


def test_a_fault_in_a_later_record_gets_its_line_in_the_file():
    with pytest.raises(Unreadable, match="line 4"):
        verdicts('{"game": "bridge"}\n\n{"game":\n oops}')


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("14.03.2026", "2026-03-14"),
        ("3/14/2026", "2026-03-14"),
        ("2026-03", "None"),
        ("14 mars 2026", "2026-03-14"),
        ("March 14, 2026", "2026-03-14"),
    ],
)
def test_dates_are_read_where_they_are_clear(typed, date):
    assert str(next(read_tables(json.dumps(RECORD | {"date": typed}).encode())).date) == date


def test_day_and_month_are_never_guessed():
    with pytest.raises(Unreadable, match="not a clear date"):
        verdicts(json.dumps(RECORD | {"date": "03/04/2026"}))


@pytest.mark.parametrize("text", ["26.03.04", "0", "46095", "03/04/2026", "2026.02.30", "spring 2026"])
def test_a_date_that_could_be_misread_is_no_stated_date(text):
    with pytest.raises(ValueError, match=text):
        stated_date(text)
