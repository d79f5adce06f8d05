"""A refused form is shown again on its own page."""

import pytest

from tests.support.databases import on_sqlite
from tests.support.pages import Reader

pytestmark = on_sqlite


def refused(pages, path, back, status=422, **fields):
    reply = pages.client.post(path, data={"csrf": pages.csrf, "back": back, **fields})
    assert reply.status_code == status
    return reply.text


def test_the_page_keeps_its_own_query_and_links_whatever_the_form_sent(api):
    night, (ann, bob) = api.night(), api.players("Ann", "Bob")
    back = f"/riverside/books/{night}/player?player={ann}"

    page = refused(Reader(api), "/riverside/books/entries", back, kind="payment", player=bob, amount="much")

    assert "<title>Ann" in page
    assert f'action="/riverside/books/{night}/buy-ins"' in page
    assert f'name="back" value="{back}"' in page


def test_a_form_that_is_on_every_page_is_shown_again_where_it_was(api):
    page = refused(Reader(api), "/riverside/sign-out", "/riverside/club/import", 403, csrf="stale")

    assert 'id="form-error">This form did not come from a page here.' in page
    assert '<a href="/riverside/club/import" aria-current="page">' in page


@pytest.mark.parametrize("back", ["/riverside/roster/nobody", "/riverside", "/riverside/", "/healthz", "/no/such/page"])
def test_the_refusal_stands_alone_if_the_form_has_no_page(api, back):
    page = refused(Reader(api), "/riverside/roster", back)

    assert "This cannot be done" in page
    assert page.count("Fill this in.") == 1
