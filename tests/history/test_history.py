import datetime

from service.usecases.history import history
from service.usecases.history.history import PHONES, Filters, show_history
from service.usecases.nights.nights import open_night
from service.usecases.tables.recording import open_table, record_action
from tests.support.access import as_scorer
from tests.support.corrections import misrecorded_rubber
from tests.support.databases import on_sqlite, sqlite_steps
from tests.support.pages import AWKWARD_NAME, Reader
from tests.support.records import act


def types(club, **filters):
    return [line["event"]["type"] for line in show_history(club, Filters(**filters))["lines"]]


def test_a_night_a_table_and_a_player_each_have_their_own_lines(api, club):
    table = misrecorded_rubber(api)
    api.post(f"{table.path}/corrections", table.mend)
    ed, flo = api.players("Ed", "Flo")
    picket = api.table(table.night, "picket", [ed, flo])
    as_scorer(api, picket).act(picket, act("shuffle", ed), act("result", chips={ed: 5, flo: -5}), act("end"))
    api.night("2026-03-21")

    rubber = ["table.corrected", *["table.action"] * 4, "table.opened"]
    assert types(club, table=table.id) == rubber
    assert types(club, player=table.north) == [*rubber, "night.checked_in", "player.added"]
    assert types(club, night=table.night, kind="nights") == ["night.checked_in", "night.checked_in", "night.opened"]
    assert types(club, kind="corrections") == ["table.corrected"]
    assert types(club, night=table.night, actor=PHONES) == ["table.action"] * 2
    assert types(club, actor=PHONES, details=True) == ["table.action"] * 3
    in_full = types(club, night=table.night, player=ed, kind="play", details=True)
    assert in_full == [*["table.action"] * 3, "table.opened"]


@on_sqlite
def test_a_players_history_follows_a_merge_and_its_undoing(api, club):
    ann, double = api.players("Ann", "Anne")
    api.post(f"/players/{double}/merge", {"into": ann})
    assert types(club, player=ann) == types(club, player=double) == ["player.merged", "player.added", "player.added"]
    assert "The roster’s entry for Anne is merged into Ann." in Reader(api).read("/history")

    api.post(f"/players/{double}/unmerge")
    lines = show_history(club, Filters(player=ann))["lines"]
    assert [line["event"]["stream"] for line in lines] == [double, double, ann]


@on_sqlite
def test_pages_follow_each_other_and_a_long_search_says_where_it_stopped(api, club, monkeypatch):
    api.players("Ann", "Bob", "Cy", "Di")
    first = show_history(club, Filters(), limit=3)
    second = show_history(club, Filters(), first["earlier"], limit=3)
    assert [line["event"]["position"] for page in (first, second) for line in page["lines"]] == [4, 3, 2, 1, 0]
    assert second["earlier"] is None

    monkeypatch.setattr(history, "MOST_EXAMINED", 2)
    stopped = show_history(club, Filters(actor="operator"))
    assert (stopped["lines"], stopped["earlier"]) == ([], 3)
    assert stopped["searched_to"]


@on_sqlite
def test_a_date_leaves_out_what_was_entered_after_it(api, club, monkeypatch):
    api.post("/settings", {"time_zone": "Europe/Paris"})
    for hour, name in ((22, "Before Midnight"), (23, "After Midnight")):
        moment = datetime.datetime(2099, 1, 10, hour, 30, tzinfo=datetime.UTC)
        monkeypatch.setattr(api.installation, "clock", lambda moment=moment: moment)
        api.players(name)

    [line] = show_history(club, Filters(kind="roster", until=datetime.date(2099, 1, 10)))["lines"]
    assert line["event"]["text"] == "Before Midnight is added as a member."


@on_sqlite
def test_a_page_costs_the_same_in_an_older_club(api, club):
    players = api.players("Ann", "Bob")

    def play(nights):
        for _ in range(nights):
            night = open_night(club, datetime.date(2026, 3, 14))["id"]
            record_action(club, open_table(club, night, "picket", players)["id"], act("end"))
        return night

    def costs():
        chosen = (Filters(night=first_night, details=True), Filters(player=players[0]), Filters())
        return [
            sqlite_steps(club, lambda log, one=one: show_history.__wrapped__(club, log, one, limit=5)) for one in chosen
        ]

    first_night = play(1)
    play(65)
    young = costs()
    play(40)

    assert all(old < 1.1 * cost for old, cost in zip(costs(), young, strict=True)), (costs(), young)


@on_sqlite
def test_the_page_keeps_typed_words_as_they_are_and_names_a_wrong_filter(api):
    api.players(AWKWARD_NAME, "Fine")
    reader = Reader(api)
    assert f"{AWKWARD_NAME} is added as a member." in reader.read("/history")
    assert "no night" in reader.read("/history", 404, night="nowhere")
    assert "is not a date" in reader.read("/history", 422, until="soon")
    assert "Choose one of the kinds" in reader.read("/history", 422, kind="gossip")
    assert "Nothing in the history matches." in reader.read("/history", kind="money")
    reader.client.set_cookie("language", "ru")
    assert "Fine" in reader.read("/history")
