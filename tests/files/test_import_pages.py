import re
from io import BytesIO

from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader, words

pytestmark = on_sqlite
RESULTS = "Date,Game,Player,Points\n03/04/2026,Bridge,Ann,920\n03/04/2026,Bridge,Bob,160\n"


def upload(page, content, status=200, **fields):
    sent = {"csrf": page.csrf, "back": "/riverside/club/import", "form": "import", **fields}
    sent["file"] = (BytesIO(content.encode()), "old.csv")
    reply = page.client.post("/riverside/club/import", data=sent, follow_redirects=True)
    assert reply.status_code == status, words(reply.text)
    return reply.text


def previewed(html):
    return re.search('name="previewed" value="([^"]+)"', html)[1]


def test_only_what_was_previewed_is_imported(api):
    page = Reader(api)
    refused = words(upload(page, RESULTS, 422))
    assert re.search("Line 2.*Choose the order below", refused)
    preview = upload(page, RESULTS, date_order="dmy")
    assert "Players 2 Nights 1 Tables 1 Goes on the night of: 3 Apr 2026" in words(preview)
    assert "2 Ann 3 Apr 2026 Bridge 920" in words(preview)
    assert "New players: Ann, Bob New nights: 3 Apr 2026" in words(preview)
    assert "4 Mar 2026" in upload(page, RESULTS, date_order="mdy", previewed=previewed(preview))
    assert api.items("/players") == []
    lands_on = re.findall('name="lands_on" value="([^"]+)"', preview)
    finished = upload(page, RESULTS, date_order="dmy", previewed=previewed(preview), lands_on=lands_on)
    [night] = api.items("/nights")
    assert ("old.csv has been imported" in finished, night["date"]) == (True, "2026-04-03")
    links = re.findall('href="/riverside/([^"]+)"', re.search('id="added".*?</section>', finished, re.DOTALL)[0])
    assert links == [f"nights/{night['id']}", "roster"]
    assert "nothing new" in upload(page, RESULTS, date_order="dmy")
    assert "Tick the box below" in upload(page, RESULTS.replace("920", "930"), 422, date_order="dmy")


def test_a_file_of_records_may_be_larger_than_a_form(api):
    record = '{"game": "bridge", "players": ["<b>&=1+1", "Bob", "Cy", "Di"], "actions": []}\n'
    assert f"Line 1, Bridge: {AWKWARD_NAME}, Bob" in words(upload(Reader(api), record + (" " * 1000 + "\n") * 3000))
    too_much = {"data": {"file": (BytesIO(bytes(34 << 20)), "huge.pbn")}, "headers": {"Accept": "application/json"}}
    assert Reader(api).client.post("/riverside/club/import", **too_much).json["rule"] == "too_large"


def test_an_archive_is_told_from_other_files(api):
    assert "holds a whole club" in upload(Reader(api), api.get("/exports/archive").decode(), 422)


def test_the_date_on_the_page_outranks_the_files_unless_it_only_fills_gaps(api):
    page, choices = Reader(api), {"date_order": "dmy", "date": "2026-05-01"}

    assert "night of: 1 May 2026" in words(upload(page, RESULTS, **choices))
    assert "night of: 3 Apr 2026" in words(upload(page, RESULTS, **choices, fills_gaps="yes"))
