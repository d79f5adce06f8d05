"""Work that once grew too fast. These tests count calls and statements, and never time."""

import sys
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from events.games.play import start
from events.games.registry import find_game
from events.standings.season_table import TIE_BREAKS, race, season_table
from events.standings.seasons import DEFAULT_RULES, pinned_rules
from events.tables.table import fold_table
from service.simulation import simulator
from service.usecases.audit.auditing import audit
from service.usecases.books.entering import buy_in
from service.usecases.books.posting import standing_entries
from service.usecases.books.screens import stacks_over_night
from service.usecases.books.transactions import stack_moves
from service.usecases.callers import DIRECTOR
from service.usecases.context import command, query
from service.usecases.duplicate.evening_views import usual_choices
from service.usecases.nights.closing import review_night
from service.usecases.nights.door import check_in, list_attendance
from service.usecases.standings.seasons import follow_season
from service.usecases.tables.correcting import take_back
from service.usecases.tables.pad import show_pad
from service.usecases.tables.recording import append_action, record_action, seat_table
from tests.standings.test_tie_breaks import night_results
from tests.support.hall import Hall
from tests.support.pages import Reader
from tests.support.seasons import enter_order, open_season


@contextmanager
def counting():
    """Count the calls of Python functions, by name. Each statement on the driver's cursor is a call of `rows`."""
    calls, before = Counter(), sys.getprofile()
    sys.setprofile(lambda frame, event, _: calls.update([frame.f_code.co_name] if event == "call" else []))
    try:
        yield calls
    finally:
        sys.setprofile(before)


def random_nights(count, most_points):
    random = Random(count)
    tables = ({player: random.randrange(most_points) for player in random.sample("ABCDEFGH", 5)} for _ in range(count))
    return list(night_results(*tables))


@pytest.mark.parametrize("tie_break", TIE_BREAKS)
@pytest.mark.parametrize("chosen", [{}, {"best": 3, "of": 10}, {"best": 2, "total": "average"}])
def test_the_race_is_the_season_as_it_stood_after_each_night(chosen, tie_break):
    rules, nights = pinned_rules(DEFAULT_RULES, {**chosen, "tie_breaks": [tie_break]}), random_nights(12, 3)
    nights[4] = nights[4]._replace(guests=frozenset("AB"))

    assert [[(player, *standing) for player, standing in table.items()] for table in race(rules, nights)] == [
        [(one.player, one.score, one.place) for one in season_table(rules, nights[:count])] for count in range(1, 13)
    ]


@pytest.mark.parametrize("most_points", [20, 10**6], ids=["many ties", "no ties"])
def test_a_race_four_times_as_long_is_about_four_times_the_work(most_points):
    rules, work = pinned_rules(DEFAULT_RULES, {"formula": {"name": "points"}, "best": 20}), []
    for nights in (random_nights(50, most_points), random_nights(200, most_points)):
        with counting() as calls:
            list(race(rules, nights))
        work.append(calls.total())

    assert work[1] < 6 * work[0]


def test_a_seasons_page_scores_each_night_once(api, club):
    players, season = api.players("Ann", "Bob"), open_season(api)
    for day in (1, 2, 3):
        enter_order(api, api.night(f"2026-03-0{day}"), *players)

    with counting() as calls:
        rows, leaders = follow_season(club, season)

    assert [row["score"] for row in rows] == [300, 0]
    assert leaders["players"][0]["scores"] == [100, 200, 300]
    assert calls["_one_night"] == 3


@command(DIRECTOR)
def _play_unfinished(_club, log, night, record):
    table = seat_table(log, night, start(find_game("picket"), record["players"], record["options"]), record["players"])
    for action in record["actions"][:-1]:
        table = append_action(log, table, action)
    return {"id": table.id, "steps": table.play.steps}


@pytest.fixture
def long_table(api, club):
    record = simulator("picket").simulate(Random(1), api.players("Ann", "Bob", "Cy", "Di"), 8)
    return _play_unfinished(club, api.night(), record)


def end_and_undo(club, table, times):
    for _ in range(times):
        record_action(club, table, {"type": "end"})
        take_back(club, table)


def test_ending_and_undoing_never_plays_the_table_again(club, long_table):
    end_and_undo(club, long_table["id"], 1)
    with counting() as entering:
        end_and_undo(club, long_table["id"], 9)
    with counting() as auditing:
        audit(club)

    assert long_table["steps"] > 80
    assert entering["advance"] < long_table["steps"]
    assert auditing["advance"] < 4 * long_table["steps"]


@query(DIRECTOR)
def _events_of(_club, log, stream):
    return log.stream(stream)


def test_an_undo_leaves_what_playing_the_table_again_would(club, long_table, monkeypatch):
    take_back(club, long_table["id"])
    events = _events_of(club, long_table["id"])
    quick = fold_table(events)
    monkeypatch.setattr("events.tables.table.Table.play_if_undone", lambda *_: None)

    assert fold_table(events) == quick
    assert "outcomes" not in {finding["check"] for finding in audit(club)["findings"]}


def test_a_pad_and_the_door_look_up_no_player_alone(api, club):
    hall = Hall(api, 16)
    table = hall.open_round()[0]
    for read in (lambda: show_pad(club, table), lambda: list_attendance(club, hall.night)):
        with counting() as calls:
            read()
        # Each `get` that the snapshot cannot answer builds a statement by key.
        assert calls["select_by_key"] < 16


def test_only_the_doors_own_list_works_out_debts(api, club):
    night = api.night(settings={"entry_fee": 300})
    check_in(club, night, name="Ann", fee="owes")

    with counting() as closing:
        review_night(club, night)
    with counting() as door:
        Reader(api).html(f"/nights/{night}/door")

    assert (closing["debts_of"], door["debts_of"]) == (0, 1)


@query(DIRECTOR)
def _fees_thrice(_club, log, night):
    return [standing_entries(log, night, "fee") for _ in range(3)]


def test_a_nights_books_are_decoded_once_when_read_in_a_row(api, club):
    night = api.night(settings={"entry_fee": 300})
    check_in(club, night, name="Ann", fee="owes")

    with counting() as calls:
        assert list(map(len, _fees_thrice(club, night))) == [1, 1, 1]

    assert calls["decode_with"] == 1


@query(DIRECTOR)
def _stack_moves(_club, log, night):
    return [changed for _, changed in stack_moves(log, night)]


def test_a_move_of_chips_carries_only_the_stacks_that_it_changed(api, club):
    night, (ann, bob, cy) = api.night(), api.players("Ann", "Bob", "Cy")
    for player, chips in ((ann, 10), (bob, 20), (cy, 30), (ann, 40)):
        buy_in(club, night, player, chips, 100)

    found = stacks_over_night(club, night, most_points=3)

    assert len({len(changed) for changed in _stack_moves(club, night)}) == 1
    assert found["in_play"] == [30, 100]
    assert [(one["name"], one["stacks"], one["lowest"], one["highest"]) for one in found["players"]] == [
        ("Ann", [10, 50], 10, 50),
        ("Bob", [20, 20], 20, 20),
        ("Cy", [None, 30], 30, 30),
    ]


def test_the_usual_choices_read_only_the_latest_movement(api, club):
    for day, shows_scores in ((2, False), (3, True), (1, False)):
        movement = {"pairs": 10, "boards": 15, "offer": "mitchell-5x3-2", "shows_scores": shows_scores}
        api.post(f"/nights/{api.night(f'2026-03-0{day}')}/duplicate/movement", movement)
    tonight = api.night()

    with counting() as calls:
        choices = usual_choices(club, tonight)

    assert choices == {"pairs": None, "boards": 15, "shows_scores": True}
    assert calls["decode"] == 2  # tonight, and that movement
