"""Pages without a browser: quick, for what needs no script or layout."""

import re
from functools import cached_property
from html import unescape

# It would be markup on a page, and holds a formula for a spreadsheet.
AWKWARD_NAME = "<b>&=1+1"
HEAVIEST_PAGE = 150_000


class Reader:
    """Holds the API's token as a pass, so that what the API recorded can be looked at."""

    def __init__(self, api, kind="staff"):
        self.client, self.prefix = api.app.test_client(), f"/{api.club}"
        if kind:
            self.client.set_cookie(kind, api.token, path=self.prefix)

    @cached_property
    def csrf(self):
        return csrf_token(self.client)

    def html(self, path, status=200, **query):
        reply = self.client.get(self.prefix + path, query_string=query or None, follow_redirects=True)
        assert reply.status_code == status, words(reply.text)
        return reply.text

    def read(self, path, status=200, **query):
        return words(self.html(path, status, **query))

    def send(self, path, status=200, back=None, **fields):
        """Post a form, and give the words of the page that follows."""
        sent = {"csrf": self.csrf, "back": self.prefix + (back or "/"), **fields}
        reply = self.client.post(self.prefix + path, data=sent, follow_redirects=True)
        assert reply.status_code == status, words(reply.text)
        return words(reply.text)


def csrf_token(client):
    """Open a page, as a browser does before it sends a form. Even a missing page has the form for the language."""
    return re.search('name="csrf" value="([^"]+)"', client.get("/_/no-such-page").text)[1]


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html.partition("<main")[2].partition(">")[2])).split())
