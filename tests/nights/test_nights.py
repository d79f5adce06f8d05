from dataclasses import replace
from datetime import UTC, datetime

import pytest

from events.refusal import Forbidden
from service.usecases.callers import TREASURER, Caller
from service.usecases.context import operator_of
from service.usecases.nights.closing import close_night
from service.usecases.proofs.backups import last_backup
from service.usecases.proofs.checkpoints import checkpoint_covering
from tests.support.databases import reading

SHIF = "shif-shof-shum"
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def settings(api, night):
    return api.get(f"/nights/{night}")["settings"]


def test_a_night_copies_the_one_before_it_and_keeps_its_own(api):
    games = [{"game": "bridge", "options": {"scoring": "chicago"}, "chip_value": 0}]
    march = api.night("2026-03-07", settings={"entry_fee": 300, "games": games})
    may = api.night("2026-05-02", settings={"entry_fee": 500})
    backdated, june = api.night("2026-04-04"), api.night("2026-06-06")

    api.post(f"/nights/{may}/changes", {"settings": {"entry_fee": 700}})

    assert [settings(api, night)["entry_fee"] for night in (march, backdated, may, june)] == [300, 300, 700, 500]
    assert settings(api, june)["games"] == [games[0] | {"options": {"scoring": "chicago", "dealing": "clockwise"}}]
    assert api.get("/nights/draft", date="2026-05-09")["settings"] == settings(api, may)
    assert [night["id"] for night in api.items("/nights", limit=3)] == [june, may, backdated, march]


def test_a_night_can_be_redated_and_renamed(api):
    night = api.night(name="Spring cup")

    api.post(f"/nights/{night}/changes", {"date": "2026-03-13"})
    assert api.items("/nights") == [
        {"id": night, "date": "2026-03-13", "name": "Spring cup", "open": True, "cancelled": False, "publication": None}
    ]
    api.post(f"/nights/{night}/changes", {"name": ""})
    assert api.get(f"/nights/{night}")["name"] is None


def test_a_night_runs_past_midnight_in_the_clubs_time_zone(api):
    api.post("/settings", {"time_zone": "Pacific/Auckland"})
    night, (ann,) = api.night("2026-03-14"), api.players("Ann")
    api.installation.clock = lambda: datetime(2026, 3, 14, 11, 30, tzinfo=UTC)

    api.post(f"/nights/{night}/check-ins", {"player": ann})

    assert api.items(f"/nights/{night}/check-ins")[0]["arrived"] == "2026-03-15T00:30:00+13:00"
    assert (api.get("/settings")["today"], api.get("/nights/draft")["date"]) == ("2026-03-15", "2026-03-14")


def test_a_currency_brings_its_digits_until_cash_is_booked(api):
    api.post("/settings", {"currency": "JPY", "title": "Клуб «Пики»"})
    assert api.get("/settings").items() >= {"currency": "JPY", "minor_digits": 0, "title": "Клуб «Пики»"}.items()
    night = api.night(settings={"entry_fee": 500})
    api.post(f"/nights/{night}/check-ins", {"name": "Gil", "fee": "paid"})

    assert api.post("/settings", {"currency": "EUR"}, 422)["rule"] == "cash_booked"


def test_bad_settings_are_refused(api):
    size = api.size()
    for path, body, rule in [
        ("/settings", {"time_zone": "Europe"}, "unknown_time_zone"),
        ("/settings", {"currency": "euro"}, "bad_currency"),
        ("/settings", {}, "no_change"),
        ("/nights", {"entry_fee": -1}, "malformed"),
        ("/nights", {"entry_fee": 1.5}, "malformed"),
        ("/nights", {"games": [{"game": "snap"}]}, "unknown_game"),
        ("/nights", {"games": [{"game": SHIF}, {"game": SHIF}]}, "repeated_game"),
        ("/nights", {"games": [{"game": SHIF, "options": {"jokers": 2}}]}, "unknown_field"),
    ]:
        sent = {"date": "2026-03-14", "settings": body} if path == "/nights" else body
        assert api.post(path, sent, 422)["rule"] == rule
    assert api.size() == size


def test_closing_lists_the_tables_in_play_and_ends_them_when_asked(api):
    night, players = api.night(), api.players(*NAMES)
    api.act(api.table(night, SHIF, players), {"type": "result", "winner": players[0]})
    dealt, untouched = api.table(night, SHIF, players), api.table(night, "bridge", players)
    api.act(dealt, {"type": "deal", "by": players[0]})
    assert f"pot:{dealt}" in api.balances()

    assert [table["number"] for table in api.get(f"/nights/{night}/unfinished")["tables"]] == [2, 3]
    assert api.post(f"/nights/{night}/close", status=422)["tables"] == [dealt, untouched]
    closed = api.post(f"/nights/{night}/close", {"end_tables": True})

    assert (closed["ended"], closed["unsettled_counts"], closed["prizes_settled"]) == ([dealt, untouched], [], True)
    assert [table["finished"] for table in api.items(f"/nights/{night}/tables", limit=2)] == [True] * 3
    assert not any(account.startswith("pot:") for account in api.balances())
    assert api.get("/audit")["ok"]


def test_closing_signs_a_checkpoint_and_takes_a_backup(api):
    context = operator_of(api.installation, api.club)

    position = api.post(f"/nights/{api.night()}/close")["position"]

    assert last_backup(context)["occasion"] == "close"
    with reading(api) as log:
        assert checkpoint_covering(log, position).size == position + 1


def test_a_closed_night_takes_nothing_until_it_is_reopened_with_a_reason(api):
    night, players = api.night(), api.players(*NAMES)
    api.post(f"/nights/{night}/close")
    for path, body in [
        ("/tables", {"night": night, "game": SHIF, "players": players}),
        (f"/nights/{night}/check-ins", {"player": players[0]}),
        (f"/nights/{night}/changes", {"name": "Late"}),
        (f"/nights/{night}/close", {}),
    ]:
        assert api.post(path, body, 422)["rule"] == "night_closed"
    assert api.items("/nights", open=True) == []
    assert api.post(f"/nights/{night}/reopen", {"reason": " "}, 422)["rule"] == "blank_text"

    api.post(f"/nights/{night}/reopen", {"reason": "A slip turned up."})

    api.table(night, SHIF, players)
    assert [reopening["reason"] for reopening in api.get(f"/nights/{night}")["reopenings"]] == ["A slip turned up."]
    assert api.post(f"/nights/{night}/reopen", {"reason": "Again"}, 422)["rule"] == "night_open"


def test_an_open_dispute_is_listed_and_does_not_stop_the_closing(api):
    night, players = api.night(), api.players(*NAMES)
    table = api.table(night, SHIF, players)
    api.act(table, {"type": "result", "winner": players[0]})
    dispute = api.post(f"/tables/{table}/disputes", {"step": 0, "text": "Bob won."})["id"]

    assert api.get(f"/nights/{night}/unfinished")["disputes"] == [
        {"id": dispute, "table": table, "number": 1, "status": "open"}
    ]
    assert api.post(f"/nights/{night}/close")["disputes"] == [dispute]


def test_a_treasurer_closes_a_night_but_ends_no_table(api):
    night = api.night()
    table = api.table(night, SHIF, api.players(*NAMES))
    treasurer = replace(operator_of(api.installation, api.club), caller=Caller("t", frozenset([TREASURER])))

    with pytest.raises(Forbidden):
        close_night(treasurer, night, end_tables=True)
    api.act(table, {"type": "end"})
    close_night(treasurer, night)

    assert not api.get(f"/nights/{night}")["open"]
