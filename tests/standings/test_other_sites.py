"""What a club's own website can read and frame."""

from tests.support.corrections import bridge_table, result
from tests.support.databases import on_sqlite
from tests.support.pages import Reader

pytestmark = on_sqlite


def published_night(api):
    table = bridge_table(api)
    api.act(table.id, result("3NT", table.north, 9), {"type": "end"})
    api.post(f"/nights/{table.night}/publications")
    return table.night


def test_the_index_names_the_winners_of_what_stands(api):
    night = published_night(api)
    api.night("2026-03-21")

    [listed] = api.client.get(f"{api.prefix}/published").json["items"]

    assert (listed["night"], listed["date"], listed["version"]) == (night, "2026-03-14", 1)
    assert {row["name"] for row in listed["winners"]} == {"North", "South"}
    api.post(f"/nights/{night}/publication-withdrawals", {"version": 1, "note": "Too early"})
    for club in (api.club, "no-such-club"):
        assert api.client.get(f"/api/v1/clubs/{club}/published").json == {"items": [], "next": None}
    assert "North" not in Reader(api).read("/results/embed") + Reader(api).read("/results/embed", night=night)


def test_only_published_results_can_be_read_by_other_sites(api):
    night = published_night(api)
    public = ["/published", f"/published/{night}", "/published/none", "/published-competitions"]
    replies = {path: api.client.get(api.prefix + path, headers=api.headers) for path in (*public, "/feed", "/players")}
    assert [path for path in replies if replies[path].headers.get("Access-Control-Allow-Origin") == "*"] == public


def test_only_the_embedded_results_may_be_framed(api):
    night, client = published_night(api), Reader(api).client
    pages = [f"/{api.club}{path}" for path in ("/results", f"/results/{night}", "/history", "/sign-in", "/nowhere")]
    for path in (*pages, f"{api.prefix}/published", f"{api.prefix}/feed", "/healthz"):
        assert "frame-ancestors 'none'" in client.get(path).headers["Content-Security-Policy"], path

    embedded = client.get(f"/{api.club}/results/embed?language=fr")

    assert "frame-ancestors" not in embedded.headers["Content-Security-Policy"]
    assert "North" in embedded.text
    assert '<html lang="fr">' in embedded.text
    assert "<form" not in embedded.text
    assert "Set-Cookie" not in embedded.headers
