import pytest

from tests.support.api import Api
from tests.support.databases import on_sqlite


@on_sqlite
@pytest.mark.parametrize("name", ["api", "check", "healthz", "language", "setup", "static"])
def test_no_club_name_is_taken_by_an_address(api, name):
    club = Api.for_new_club(api.installation, name, api.app)
    table = club.table(club.night(), "picket", club.players("Annika", "Bob"))
    club.client.set_cookie("staff", club.token, path=f"/{name}")

    for path in ("", "nights", f"tables/{table}", f"tables/{table}/replay"):
        page = club.client.get(f"/{name}/{path}", follow_redirects=True)
        assert (page.status_code, page.mimetype) == (200, "text/html")
        assert "Content-Security-Policy" in page.headers
    assert "Annika" in page.text
    assert club.client.get("/healthz").json == {"status": "ok"}
