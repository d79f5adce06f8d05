"""Work that once grew too fast. These tests count calls and statements, and never time."""

import datetime
import re
import sys
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from events.bank.items import OUTSTANDING, PROPOSED, Item
from events.bank.matching import explain
from events.games.play import start
from events.games.registry import find_game
from events.standings.season_race import race
from events.standings.season_table import TIE_BREAKS, season_table
from events.standings.seasons import DEFAULT_RULES, pinned_rules
from events.tables.table import fold_table
from service.simulation import simulator
from service.storage.year_cash import nights_changed_since
from service.usecases.audit.auditing import audit
from service.usecases.books.entering import buy_in
from service.usecases.books.posting import standing_entries
from service.usecases.books.prizes import award_prizes
from service.usecases.books.screens import stacks_over_night
from service.usecases.books.transactions import stack_moves
from service.usecases.callers import DIRECTOR
from service.usecases.context import command, query
from service.usecases.duplicate.evening_views import usual_choices
from service.usecases.nights.clock import start_clock, stop_clock
from service.usecases.nights.closing import review_night
from service.usecases.nights.door import check_in, list_attendance
from service.usecases.nights.nights import change_night, list_nights
from service.usecases.roster.merge_preview import preview_merge
from service.usecases.standings.publishing import publish
from service.usecases.standings.seasons import follow_season
from service.usecases.tables.consequences import figures_of
from service.usecases.tables.correcting import take_back
from service.usecases.tables.pad import show_pad
from service.usecases.tables.recording import append_action, record_action, seat_table
from tests.standings.test_tie_breaks import night_results
from tests.support.hall import Hall
from tests.support.pages import Reader, words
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


def test_a_nights_entries_of_other_kinds_are_not_decoded(api, club):
    night = api.night(settings={"entry_fee": 300})
    buy_in(club, night, check_in(club, night, name="Ann", fee="owes")["player"], 10, 100)

    with counting() as calls:
        _fees_thrice(club, night)

    assert calls["decode_with"] == 1


def test_a_preview_does_not_ask_which_prizes_were_paid(api, club):
    night, (ann, bob, cy) = api.night(), api.players("Ann", "Bob", "Cy")
    enter_order(api, night, ann, bob)
    award_prizes(club, night, [500], paid=True)

    with counting() as calls:
        [merged] = preview_merge(club, ann, cy)["nights"]

    assert {row["player"]: row["after"] for row in merged["prizes"]} == {ann: None, cy: {"cash": 500}}
    assert calls["prize_cash"] == 0


@query(DIRECTOR)
def _figures(_club, log, night, earlier=None):
    return figures_of(log, night, earlier=earlier)


def test_a_preview_scores_again_only_the_night_that_changed(api, club):
    players, _ = api.players("Ann", "Bob"), open_season(api)
    nights = [api.night(f"2026-03-0{day}") for day in (1, 2, 3)]
    for night in nights:
        enter_order(api, night, *players)
    before = _figures(club, nights[1])
    enter_order(api, nights[1], *reversed(players))

    with counting() as calls:
        after = _figures(club, nights[1], before)

    assert after == _figures(club, nights[1])
    assert after.season_standings != before.season_standings
    assert calls["_one_night"] == 1


def test_the_list_of_nights_ranks_no_unchanged_night_again(api, club):
    night, players = api.night(), api.players("Ann", "Bob")
    enter_order(api, night, *players)
    publish(club, night)

    def outdated():
        with counting() as calls:
            [listed] = list_nights(club, with_publications=True)["items"]
        return listed["publication"]["outdated"], calls["standings"] + calls["changed_figures"]

    assert outdated() == (False, 0)
    enter_order(api, night, *reversed(players))
    assert outdated()[0]


@query(DIRECTOR)
def _changed_since(_club, log, position):
    return nights_changed_since(log, position), log.size - 1


def test_a_signed_year_reads_only_its_own_nights_that_were_touched_later(api, club):
    moved, visited, _ = (api.night(f"2026-03-0{day}") for day in (1, 2, 3))
    _, signed_at = _changed_since(club, 0)
    check_in(club, visited, name="Ann")
    for night in (moved, api.night("2026-03-04")):
        change_night(club, night, date=datetime.date(2026, 3, 5))

    with counting() as calls:
        assert _changed_since(club, signed_at)[0] == {moved}

    assert calls["records"] == 2


def test_matching_shelves_only_the_entries_within_reach_of_a_line():
    old = [Item(position, "2020-01-01", 500) for position in range(50)]

    with counting() as calls:
        groups = explain([Item(99, "2026-03-02", 700)], [*old, Item(98, "2026-03-01", 700)], [], [], "2026-03-02")

    assert Counter(group.kind for group in groups) == {PROPOSED: 1, OUTSTANDING: 50}
    assert calls["_amount"] < 50


def test_a_pads_keys_and_a_tables_code_are_drawn_once_for_each_language(api):
    hall, reader = Hall(api, 4), Reader(api)
    pad, cards = f"/tables/{hall.open_round()[0]}", f"{hall.path}/cards"
    keys = re.compile(r'name="cards\[\]"[^>]*><span>(.*?)</span>').findall
    english = reader.html(pad)
    reader.html(cards)

    with counting() as calls:
        assert words(reader.html(pad)) == words(english)
        reader.html(cards)
    reader.client.set_cookie("language", "ru")

    assert calls["drawn_once"] > 0
    assert calls["svg_inline"] == 0
    assert calls["name_of"] < 2 * len(keys(english))
    assert keys(reader.html(pad)) != keys(english)


def test_a_pads_poll_tells_of_the_clock_without_redrawing_the_pad(api, club):
    hall, reader = Hall(api, 4), Reader(api)
    address = f"/{api.club}/tables/{hall.open_round()[0]}/news"

    polls = [reader.client.get(address)]
    start_clock(club, hall.night, 30)
    polls.append(reader.client.get(address))
    stop_clock(club, hall.night)
    polls.append(reader.client.get(address))

    assert [poll.headers["Cardnight-Clock"] for poll in polls] == ["off", "on", "off"]
    assert len({poll.text for poll in polls}) == 1
