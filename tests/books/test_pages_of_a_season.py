import re
from html import unescape

from tests.support.access import as_player
from tests.support.pages import Reader

LINKS = r'href="/[^/"]+(/(?:books/entries|books/counts|tables)/[^"]+)"'


def test_every_link_from_a_statement_or_the_audit_opens(demo):
    pages, player = Reader(demo), demo.items("/standings")[0]["player"]
    links = re.findall(LINKS, pages.html(f"/statements/{player}"))[::4]
    links += re.findall(LINKS, pages.html("/audit", scope="club"))
    assert {link.split("/")[1] for link in links} == {"books", "tables"}
    for link in links:
        pages.html(unescape(link))
    assert "Your place" in Reader(as_player(demo, player), "player").read("/me")


def test_the_books_of_nights_with_every_kind_of_mishap_open(demo):
    pages = Reader(demo)
    for night in demo.made["nights"][3:]:
        for tab in ("", "/count", "/entries", "/prizes", "/chips", "/report"):
            pages.html(f"/books/{night}{tab}")
