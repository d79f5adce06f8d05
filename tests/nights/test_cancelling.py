"""Nights that were opened by mistake."""

import pytest

from service.usecases.files.importing import import_file
from tests.support import shif
from tests.support.corrections import signed_in
from tests.support.pages import Reader
from tests.support.seasons import enter_order, open_season, table


def cancel(api, night, status=201):
    return api.post(f"/nights/{night}/cancel", {"reason": "The wrong day"}, status)


def faults(api):
    return [
        found for found in api.get("/audit")["findings"] if found["check"] == "left_due" or found["severity"] == "error"
    ]


def test_a_cancelled_night_counts_nowhere_but_for_cash_and_comes_back_whole(api):
    ann, bob = api.players("Ann", "Bob")
    season, earlier = open_season(api), api.night("2026-03-07", settings={"entry_fee": 200})
    night = api.night(settings={"entry_fee": 300})
    for player, fee in ((ann, "paid"), (bob, "owes")):
        api.post(f"/nights/{night}/check-ins", {"player": player, "fee": fee})
    results = enter_order(api, night, bob, ann)
    api.post(f"/nights/{night}/prizes", {"amounts": [100]})
    unplayed = api.table(night, "picket", [ann, bob])

    def figures():
        door = [(line["player"], line["fee"]) for line in api.items(f"/nights/{night}/check-ins")]
        return api.balances("cash"), table(api, "score", season=season), table(api, "wins"), door

    before = figures()
    cancel(api, night)

    assert figures()[:3] == ({ann: 300, "cash-box": -300}, [], [])
    assert [one["id"] for one in api.items("/nights")] == [earlier]
    assert [one["id"] for one in api.items("/nights", cancelled="true")] == [night]
    assert api.get("/nights/draft", date="2026-03-21")["settings"]["entry_fee"] == 200
    assert api.get(f"/players/{ann}")["nights"] == 0
    assert api.get(f"/nights/{night}")["cancellation"]["reason"] == "The wrong day"
    for tab in ("", "/door", "/seating", "/close", "/settings", "/cards", "/duplicate", "/due"):
        assert "This night was cancelled" in Reader(api).read(f"/nights/{night}{tab}")
    for path, body in (
        (f"/tables/{unplayed}/actions", {"type": "end"}),
        (
            f"/results/{results}/replacements",
            {"reason": "Back", "rows": [{"player": one, "place": 1} for one in (ann, bob)]},
        ),
        (f"/nights/{night}/publications", {}),
        (f"/nights/{night}/cancel", {"reason": "Again"}),
    ):
        assert api.post(path, body, 422)["rule"] == "night_cancelled"
    assert faults(api) == []

    api.post(f"/nights/{night}/restore")
    assert (figures(), faults(api)) == (before, [])
    assert api.post(f"/nights/{night}/restore", status=422)["rule"] == "not_cancelled"


def test_a_merge_made_meanwhile_reaches_a_night_when_it_is_restored(api):
    ann, bob = api.players("Ann", "Bob")
    season, night = open_season(api), api.night(settings={"entry_fee": 300})
    api.post(f"/nights/{night}/check-ins", {"player": ann, "fee": "owes"})
    annie = api.post(f"/nights/{night}/check-ins", {"name": "Annie", "fee": "owes"})["player"]
    enter_order(api, night, annie, bob)
    api.post(f"/nights/{night}/close")
    cancel(api, night)
    api.post(f"/players/{annie}/merge", {"into": ann})

    api.post(f"/nights/{night}/restore")

    assert table(api, "score", season=season) == [(ann, 100), (bob, 0)]
    assert (api.balances("cash"), faults(api)) == ({ann: -300, "fees": 300}, [])
    assert not api.get(f"/nights/{night}")["open"]


def test_a_night_is_not_restored_while_two_opponents_are_merged(api):
    night, (ann, bob) = api.night(), api.players("Ann", "Bob")
    enter_order(api, night, ann, bob)
    cancel(api, night)
    api.post(f"/players/{bob}/merge", {"into": ann})

    assert api.post(f"/nights/{night}/restore", status=422)["rule"] == "repeated_player"


def test_play_publications_and_the_treasurers_entries_are_mended_first(api):
    played = shif.played(api)
    night, [player] = played.night, api.players("Zed")
    api.post(f"/nights/{night}/publications")
    issued = api.post("/ledger/entries", {"night": night, "kind": "issue", "player": player, "amount": 50})

    assert cancel(api, night, 422)["rule"] == "night_played"
    void = api.post(
        f"/tables/{played.id}/rulings", {"kind": "void", "step": 0, "whole_table": True, "reason": "A trial"}
    )
    assert cancel(api, night, 422)["rule"] == "night_has_entries"
    api.post(f"/ledger/entries/{issued['position']}/reversal", {"reason": "A trial"})
    assert cancel(api, night, 422)["rule"] == "night_published"
    api.post(f"/nights/{night}/publication-withdrawals", {"version": 1, "note": "A trial"})
    cancel(api, night)
    assert (api.balances(), faults(api)) == ({}, [])
    refused = api.post(f"/tables/{played.id}/rulings/{void['id']}/withdrawal", {"reason": "Real after all"}, 422)
    assert refused["rule"] == "night_cancelled"


def test_an_import_passes_a_cancelled_night_by(api, club):
    sheet = b"Date,Game,Player,Points\n2026-03-14,bridge,Ann,420\n2026-03-14,bridge,Bob,0\n"
    import_file(club, sheet)
    [first] = api.items("/nights")
    cancel(api, first["id"])

    import_file(club, sheet)

    assert [night["id"] != first["id"] for night in api.items("/nights")] == [True]
    assert [points for _, points in table(api, "points")] == [420, 0]


@pytest.mark.parametrize("way", ["opened", "redated", "restored"])
def test_a_second_night_on_one_date_is_warned_of(api, way):
    other = api.night("2026-03-14" if way == "restored" else "2026-03-07")
    if way == "restored":
        cancel(api, other)
    assert "warnings" not in api.post("/nights", {"date": "2026-03-14"})
    path = {"opened": "/nights", "redated": f"/nights/{other}/changes", "restored": f"/nights/{other}/restore"}[way]

    reply = api.post(path, {} if way == "restored" else {"date": "2026-03-14"})

    assert [warning["rule"] for warning in reply["warnings"]] == ["second_night"]


def test_a_date_mended_after_reopening_moves_the_night_to_its_season(api):
    ann, bob = api.players("Ann", "Bob")
    wrong, right, night = open_season(api, 2025), open_season(api), api.night("2025-03-14")
    enter_order(api, night, ann, bob)
    api.post(f"/nights/{night}/publications")
    api.post(f"/nights/{night}/close")

    api.post(f"/nights/{night}/reopen", {"reason": "The wrong year"})
    api.post(f"/nights/{night}/changes", {"date": "2026-03-14"})

    assert [table(api, "score", season=season) for season in (wrong, right)] == [[], [(ann, 100), (bob, 0)]]
    assert api.get(f"/nights/{night}")["publication"]["outdated"]
    Reader(api, None).read(f"/seasons/{right}", 404)


def test_the_books_and_tables_of_a_cancelled_night_say_so(api):
    night, reader = api.night(), Reader(api)
    unplayed = api.table(night, "picket", api.players("Ann", "Bob"))
    paths = [f"/books/{night}{tab}" for tab in ("", "/count", "/entries", "/prizes", "/chips", "/report")]
    paths += [f"/tables/{unplayed}{tab}" for tab in ("", "/replay", "/correct/entries", "/rulings")]
    assert [path for path in paths if "cancelled" in reader.read(path)] == []

    cancel(api, night)

    assert [path for path in paths if "This night was cancelled" not in reader.read(path)] == []
    phone = Reader(signed_in(api, "scorer", table=unplayed), "table")
    assert "This night was cancelled" in phone.read(f"/tables/{unplayed}/replay")
