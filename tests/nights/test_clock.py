from datetime import UTC, datetime, timedelta

import pytest

from service.usecases.installation import Installation
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.hall import Hall


class Timed(Hall):
    def __init__(self, api):
        self.now = datetime(2026, 3, 14, 19, tzinfo=UTC)
        api.installation.clock = lambda: self.now
        super().__init__(api)
        self.tables = self.open_round()
        self.press("start", minutes=30)

    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)

    def press(self, button, status=201, **body):
        return self.api.post(f"{self.path}/clock/{button}", body, status)

    @property
    def clock(self):
        return self.api.get(f"{self.path}/clock")

    @property
    def minutes(self):
        """What the round has left, and then each table with extra time."""
        left = self.clock["left_ms"] / 60_000
        return left, {one["physical_number"]: left + one["seconds"] / 60 for one in self.clock["extra"]}


@pytest.fixture
def hall(api):
    return Timed(api)


def test_the_clock_runs_pauses_and_gives_one_table_more(hall):
    hall.wait(10)
    hall.press("pause")
    hall.wait(7)
    assert (hall.clock["state"], hall.minutes) == ("paused", (20, {}))

    hall.press("resume")
    hall.press("extra-time", minutes=50, physical_number=2)
    hall.press("extra-time", minutes=-45, physical_number=2)
    hall.wait(22)
    hall.end(hall.tables[0])

    assert hall.minutes == (-2, {2: 3})
    assert hall.clock["waiting_for"] == [2]
    assert hall.api.get("/audit")["findings"] == []


@on_sqlite
def test_the_clock_outlasts_a_restart_and_a_laptop_that_is_put_back(hall):
    with Installation(hall.api.installation.folder) as restarted:
        again = Api(restarted, hall.api.club, hall.api.token)
        for minutes, left in ((12, 18), (-60, 30)):
            restarted.clock = lambda minutes=minutes: hall.now + timedelta(minutes=minutes)
            assert again.get(f"{hall.path}/clock")["left_ms"] == left * 60_000


@on_sqlite
def test_a_last_hand_called_early_spares_extra_time_and_can_be_mended(hall):
    hall.press("extra-time", minutes=4, physical_number=1)
    assert [one["rule"] for one in hall.press("last-hand")["warnings"]] == ["time_left"]
    hall.wait(1)
    assert hall.minutes == (-1, {1: 3})

    hall.press("extra-time", minutes=29)

    assert hall.minutes == (29, {1: 33})


@on_sqlite
def test_the_clock_ends_with_its_round_and_one_started_early_is_the_next_rounds(hall):
    hall.press("extra-time", minutes=5, physical_number=1)
    hall.end(*hall.tables)
    assert hall.clock["state"] == "stopped"
    second = hall.open_round()
    assert hall.clock["state"] == "stopped"

    hall.end(*second)
    hall.press("start", minutes=20)
    hall.open_round()
    assert hall.minutes == (20, {})

    hall.api.post(f"{hall.path}/close", {"end_tables": True})
    assert hall.press("start", 422, minutes=5)["rule"] == "night_closed"


@on_sqlite
def test_a_night_with_no_tables_is_timed_until_it_closes(api):
    path = f"/nights/{api.night()}"
    api.post(f"{path}/clock/start", {"minutes": 15})
    assert "warnings" not in api.post(f"{path}/clock/extra-time", {"minutes": 2, "physical_number": 7})
    assert api.get(f"{path}/clock")["extra"] == [{"physical_number": 7, "seconds": 120}]

    api.post(f"{path}/close")

    assert api.get(f"{path}/clock")["state"] == "stopped"


@on_sqlite
def test_a_slip_at_the_clock_gets_its_reason_and_stores_nothing(hall):
    size = hall.api.size()

    assert hall.press("resume", 422)["rule"] == "no_change"
    assert hall.press("start", 422, minutes=5, warning_minutes=5)["rule"] == "late_warning"
    assert hall.press("extra-time", 422, minutes=0)["rule"] == "no_change"
    assert hall.press("extra-time", 422, minutes=-1, physical_number=1)["rule"] == "no_extra_time"
    assert hall.api.size() == size
    assert hall.press("extra-time", minutes=1, physical_number=9)["warnings"][0]["rule"] == "table_not_in_play"
    hall.press("stop")
    assert hall.press("pause", 422)["rule"] == "no_clock"
