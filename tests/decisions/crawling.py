"""Opening a club's pages by following their links."""

import re
from html import unescape
from urllib.parse import parse_qs, urljoin, urlsplit

from tests.support.pages import Reader

LINK = re.compile(r'<a [^>]*?href="([^"]+)"')
OWN_PAGES = ("night_id", "table_id", "dispute_id")


def pages_that_fail(api):
    """Open each kind of page of every night, table and dispute as staff, and list those that do not open."""
    reader, routes = Reader(api), api.app.url_map.bind("")
    waiting, seen, failed = [f"{reader.prefix}/", f"{reader.prefix}/disputes?status=ruled"], set(), []
    while waiting:
        address = urlsplit(waiting.pop())
        view, ids = routes.match(address.path)
        owner = tuple(map(ids.get, OWN_PAGES))
        kind = (view, frozenset(parse_qs(address.query))) if address.query else (view, owner)
        if kind in seen:
            continue
        seen.add(kind)
        reply = reader.client.get(address.geturl(), follow_redirects=True)
        if reply.status_code != 200:
            failed.append(f"{address.geturl()}: {reply.status}")
        elif reply.mimetype == "text/html":
            links = (urljoin(address.geturl(), unescape(link)) for link in LINK.findall(reply.text))
            waiting += (link for link in links if link.startswith(f"{reader.prefix}/"))
    assert len({view for view, _ in seen}) > 30
    return failed
