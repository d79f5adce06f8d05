"""A file that the first release imported is not added again."""

import pytest

from tests.support.bridge_files import PBN, score_table
from tests.support.databases import on_sqlite

HEADING = "%HRTitleDate 2026.03.04\n"
DATED = {
    "play": PBN,
    "scores": score_table(1, "1 2 4H N 10 420 -", "3 4 4H N 9 -50 -"),
}


@on_sqlite
@pytest.mark.parametrize("text", DATED.values(), ids=list(DATED))
def test_a_file_whose_date_the_first_release_did_not_find_is_recognised(api, text):
    """That release skipped the heading, so it stored what the file gives without one."""

    def events_added(content):
        return api.send("POST", "/imports?date=2026-03-14", 201, data=content.encode())["events"]

    undated = text.replace('[Date "2026.03.14"]\n', "")
    assert events_added(undated) > 0
    assert events_added(HEADING + undated) == 0
