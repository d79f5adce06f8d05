"""A night counts in the season if its player was a member then, however that came to be known."""

import pytest

from tests.support.access import with_roles
from tests.support.pages import Reader
from tests.support.seasons import enter_order, open_season, table


@pytest.fixture
def slip(api):
    """Ann, a member, was let in as the new guest Annie, and beat Bob."""
    ann, bob = api.players("Ann", "Bob")
    season, night = open_season(api), api.night(settings={"entry_fee": 300})
    annie = api.post(f"/nights/{night}/check-ins", {"name": "Annie", "fee": "owes"})["player"]
    enter_order(api, night, annie, bob)
    return ann, annie, bob, season, night


def scores(api, season):
    assert [found for found in api.get("/audit")["findings"] if found["severity"] == "error"] == []
    return dict(table(api, "score", season=season))


def left_due(api, night):
    return [due["message"] for due in api.items(f"/nights/{night}/due")]


def test_a_merge_previews_the_night_it_gives_back_and_its_undoing_takes_it_away(api, slip):
    ann, annie, bob, season, night = slip
    size = api.size()

    preview = api.post(f"/players/{annie}/merge", {"into": ann}, 200, preview="true")

    [shown] = preview["nights"]
    assert (api.size(), shown["night"], shown["guest_before"], shown["guest_after"]) == (size, night, True, False)
    assert {row["player"]: row["after"] for row in shown["season_standings"]} == {
        ann: {"place": 1, "score": 100},
        bob: {"place": 2, "score": 0},
    }
    assert {line["player"]: line["amount"] for line in preview["balances"]} == {ann: -300, annie: 300}
    assert "Will count as a member" in Reader(api).read(f"/roster/{annie}/merge", into=ann)
    api.post(f"/players/{annie}/merge", {"into": ann})
    assert scores(api, season) == {ann: 100, bob: 0}
    api.post(f"/players/{annie}/unmerge")
    assert (scores(api, season), left_due(api, night)) == ({bob: 0}, [])


def test_a_director_previews_no_balances(api, slip):
    ann, annie, *_ = slip
    director = with_roles(api, "director")

    assert director.post(f"/players/{annie}/merge", {"into": ann}, 200, preview="true")["balances"] == []


@pytest.mark.parametrize("joined", ["kept", "merged"])
def test_a_guest_who_joined_later_stays_a_guest_on_the_earlier_night(api, slip, joined):
    ann, annie, bob, season, _ = slip
    if joined == "kept":
        ann = api.post("/players", {"name": "Anna", "status": "guest"})["id"]
    api.post(f"/players/{ann if joined == 'kept' else annie}/status", {"status": "member", "since": "2026-04-01"})

    api.post(f"/players/{annie}/merge", {"into": ann})

    assert scores(api, season) == {bob: 0}


def test_a_member_merged_into_a_guest_keeps_their_nights(api, slip):
    _, _, bob, season, _ = slip
    bobby = api.post("/players", {"name": "Bobby", "status": "guest"})["id"]

    api.post(f"/players/{bob}/merge", {"into": bobby})
    api.post(f"/players/{bobby}/status", {"status": "member", "since": "2026-04-01"})

    assert scores(api, season) == {bobby: 0}


def test_a_switch_at_the_door_wins_over_a_merge_and_its_undoing(api, slip):
    ann, annie, bob, season, night = slip
    api.post(f"/nights/{night}/check-ins", {"player": ann, "fee": "exempt"})
    api.post(f"/players/{annie}/merge", {"into": ann})

    api.post(f"/nights/{night}/check-ins/{ann}/changes", {"guest": True})

    assert (scores(api, season), left_due(api, night)) == ({bob: 0}, [])
    api.post(f"/players/{annie}/unmerge")
    assert left_due(api, night) == []
    api.post(f"/players/{annie}/merge", {"into": ann})
    assert (scores(api, season), left_due(api, night)) == ({bob: 0}, [])


def test_a_night_follows_a_backdated_status_and_its_own_mended_date(api, slip):
    _, annie, bob, season, night = slip
    api.post(f"/nights/{night}/close")

    api.post(f"/players/{annie}/status", {"status": "member", "since": "2026-03-10"})
    assert scores(api, season) == {annie: 100, bob: 0}

    api.post(f"/nights/{night}/reopen", {"reason": "It was a week earlier"})
    api.post(f"/nights/{night}/changes", {"date": "2026-03-07"})
    assert scores(api, season) == {bob: 0}


def test_an_old_merge_is_left_due_until_someone_settles_it(api, slip, monkeypatch):
    ann, annie, bob, season, night = slip
    with monkeypatch.context() as old:
        old.setattr("service.usecases.decisions.settling.settle", lambda *_: None)
        api.post(f"/players/{annie}/merge", {"into": ann})
    api.post(f"/players/{bob}/merge", {"into": (robert := api.players("Robert")[0])})
    api.post(f"/nights/{night}/changes", {"name": "Spring", "date": "2026-03-14"})

    assert scores(api, season) == {robert: 0}
    assert left_due(api, night) == ["Ann counts as a guest on this night, but was a member."]
    assert "left_due" in [found["check"] for found in api.get("/audit")["findings"]]
    basis = api.post(f"/nights/{night}/settlements", status=200, preview="true")["basis"]
    api.post(f"/nights/{night}/settlements", {"basis": basis})
    assert scores(api, season) == {ann: 100, robert: 0}


def test_a_merge_compares_no_night_on_which_only_a_name_changes(api):
    ann, annie, bob = api.players("Ann", "Annie", "Bob")
    alone, shared = api.night("2026-03-07"), api.night("2026-03-14")
    for night, winner in ((alone, annie), (shared, annie), (shared, ann)):
        enter_order(api, night, winner, bob)

    nights = api.post(f"/players/{annie}/merge", {"into": ann}, 200, preview="true")["nights"]

    assert [{row["player"] for row in night["night_standings"]} >= {annie} for night in nights] == [False, True]
    assert "Nights on which only the name changes: 1." in Reader(api).read(f"/roster/{annie}/merge", into=ann)
