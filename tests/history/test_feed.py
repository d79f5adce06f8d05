import re
from html import unescape

import jsonschema_rs

from events.catalogue import EVENT_TYPES
from service.usecases.history import feed
from tests.support.access import as_player, with_roles
from tests.support.api import Api
from tests.support.corrections import misrecorded_rubber
from tests.support.databases import on_sqlite
from tests.support.every_event import every_event
from tests.support.pages import Reader


def texts(api, **query):
    return [event["text"] for event in api.items("/feed", **query)]


def test_a_follower_resumes_from_any_position_and_at_the_tail(api):
    api.players("Ann", "Bob", "Cy")
    first = api.get("/feed", limit=2)
    rest = api.get("/feed", after=first["next"], limit=2)
    assert [[event["position"] for event in page["items"]] for page in (first, rest)] == [[0, 1], [2, 3]]
    assert (rest["next"], rest["reached"]) == (None, 3)
    assert api.get("/feed", after=3) == api.get("/feed", after=99) == {"items": [], "next": None, "reached": 3}

    [di] = api.players("Di")

    [new] = api.get("/feed", after=rest["reached"])["items"]
    assert (new["type"], new["stream"], new["data"]) == ("player.added", di, {"status": "member"})
    assert (new["text"], new["actor_name"]) == ("Di is added as a member.", "the club's first token")
    assert api.get("/feed", 422, after="soon")["rule"] == "malformed"


@on_sqlite
def test_a_caller_who_sees_little_is_moved_on_past_the_rest(api, monkeypatch):
    monkeypatch.setattr(feed, "MOST_EXAMINED", 3)
    *_, ann = api.players("Bob", "Cy", "Di", "Ann")
    api.post("/ledger/entries", {"night": api.night(), "kind": "issue", "player": ann, "amount": 40})
    link = as_player(api, ann)

    assert link.get("/feed") == {"items": [], "next": "2", "reached": 2}
    assert texts(link) == ["Ann is added as a member.", "Chips issued: Ann. Chips: 40."]


@on_sqlite
def test_a_corrected_entry_reads_as_it_was_made_and_is_marked(api):
    table = misrecorded_rubber(api)
    api.post(f"{table.path}/corrections", table.mend)

    events = [event for event in api.items("/feed") if event["table"] == table.id]

    [wrong], correction = [event for event in events if event["superseded"]], events[-1]
    assert wrong["data"]["action"]["contract"] == "3H"
    assert "3H" in wrong["text"]
    assert re.fullmatch(r"The record is corrected\. It now says: .*4H.*", correction["text"])
    assert correction["texts"] == {"reason": "It was four hearts"}
    assert with_roles(api, "results").items("/feed")[-1]["texts"] == {}


@on_sqlite
def test_entries_still_read_after_seats_are_swapped(api):
    table = misrecorded_rubber(api)
    before = texts(api)
    api.post(f"{table.path}/corrections", {"reason": "Mixed up", "changes": [{"swap": [table.north, table.east]}]})
    assert texts(api)[: len(before)] == before


@on_sqlite
def test_an_erased_name_is_gone(api):
    [ann] = api.players("Annabel")
    api.post(f"/players/{ann}/rename", {"name": "Annabelle"})
    api.post(f"/players/{ann}/erasure")
    assert "Annabel" not in str(api.items("/feed")) + Reader(api).html("/history", player=ann)


@on_sqlite
def test_every_event_reads_in_words_fits_the_openapi_document_and_leads_to_a_page(installation, app):
    app.extensions["cardnight"] = installation
    api = Api(installation, "every-event", every_event(installation).token, app)
    document = api.client.get("/api/v1/openapi.json").json
    schema = jsonschema_rs.validator_for({**document, "$ref": "#/components/schemas/FeedEvent"})

    events = api.items("/feed", limit=1000)

    assert [event["position"] for event in events] == list(range(api.size()))
    assert {event["type"] for event in events} == EVENT_TYPES.keys()
    events += with_roles(api, "results").items("/feed", limit=1000)
    assert [event for event in events if not schema.is_valid(event)] == []
    assert [event for event in events if re.search(r"[0-9a-f]{14}|None|^An entry is made\.$", event["text"])] == []
    assert not schema.is_valid(events[0] | {"data": {"size": "many"}})

    reader, html, types, links = Reader(api), "", {event["position"]: event["type"] for event in events}, {}
    while before := re.search(r'before=(\d+)[^"]*">Earlier', html) or not html:
        html = reader.html("/history", **{"before": before[1]} if html else {})
        for position, address in re.findall(r'id="event-(\d+)">\s*<time.*\s*<div>\s*<a href="([^"]+)"', html):
            links[types.get(int(position))] = unescape(address).removeprefix(reader.prefix)
    assert {name for name, one in EVENT_TYPES.items() if name.startswith("table.")} <= links.keys()
    # One page of each kind is enough, apart from replays, whose addresses name the event.
    for address in {link if "position=" in link else link.split("/")[1]: link for link in links.values()}.values():
        reader.html(address)


@on_sqlite
def test_every_operation_has_an_id_of_its_own(api):
    paths = api.client.get("/api/v1/openapi.json").json["paths"].values()
    ids = [operation["operationId"] for path in paths for method, operation in path.items() if method != "parameters"]
    assert len(ids) == len(set(ids))
    assert {"tables_record_action", "feed_read_feed"} <= set(ids)
