"""Russian has its own alphabet, so a Latin word on a Russian page is one that missed translation."""

import re
from collections import Counter, deque
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

from service.storage.erasure import texts_with_events
from tests.support.access import as_player
from tests.support.databases import reading
from tests.support.pages import Reader

# Names of programs, devices, formats and languages; addresses; keys and checkpoints; the bidding box's own signs.
KEPT = re.compile(
    r"Bridge Base Online|Cardnight|English|Français|API|QR|CSV|Excel|hledger|PBN|LIN|USEBIO|«backups»"
    r"|Unicode \(UTF-\d+\)|KOI8-R|\(Mac\)|\(Windows[^)]*\)|iPhone|iOS|Enter|zip"
    r"|(http://)?localhost\S*|cardnight/\S+( \d+ \S+ — \S+ \S+)?|\bXX?\b"
)
SHOWN_ATTRIBUTES = ("aria-label", "alt", "title", "placeholder", "label", "data-confirm")
LISTS_OF_CODES = ("time_zone", "currency")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.links, self._in_codes = [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag != "option":
            self._in_codes = tag == "kbd" or attributes.get("name") in LISTS_OF_CODES
        if tag == "a" and "href" in attributes:
            self.links.append(attributes["href"])
        self.texts += filter(None, map(attributes.get, SHOWN_ATTRIBUTES))

    def handle_endtag(self, tag):
        self._in_codes &= tag != "kbd"

    def handle_data(self, data):
        if not self._in_codes:
            self.texts.append(" ".join(data.split()))


def in_russian(reader):
    reader.client.set_cookie("language", "ru")
    return reader


def one_page_of_each_kind(demo, client, starts):
    """Follow links. Pages are of one kind if they differ only in ids and figures, and show the same game."""
    games = {
        table["id"]: table["game"] for night in demo.made["nights"] for table in demo.items("/tables", night=night)
    }
    routes, waiting, kinds = demo.app.url_map.bind(""), deque(starts), Counter()
    while waiting:
        address = urlsplit(waiting.popleft())
        view, ids = routes.match(address.path)
        kind = view, games.get(ids.get("table_id")), frozenset(parse_qs(address.query))
        kinds[kind] += 1
        if kinds[kind] == 1 and (reply := client.get(address.geturl(), follow_redirects=True)).mimetype == "text/html":
            page = Page(reply.text)
            yield view, page
            links = (urljoin(address.geturl(), link) for link in page.links)
            waiting += (link for link in links if link.startswith(f"/{demo.club}/"))


def typed_by_people(demo):
    with reading(demo) as log:
        texts = [text for _, text, _ in texts_with_events(log)]
    texts += [*demo.made["logins"], str(demo.installation.folder / "backups")]
    return re.compile("|".join(map(re.escape, sorted(texts, key=len, reverse=True))))


def test_no_page_of_the_demo_club_has_an_english_word_of_ours(demo):
    reader, typed = in_russian(Reader(demo)), typed_by_people(demo)
    player = as_player(demo, demo.items("/standings")[0]["player"])
    reader.client.set_cookie("player", player.token, path=reader.prefix)
    starts = [reader.prefix + path for path in ("/", "/me", "/check", "/audit?scope=club", "/disputes?status=ruled")]
    pages = list(one_page_of_each_kind(demo, reader.client, starts))
    texts = {text: view for view, page in pages for text in page.texts}
    english = {
        text: view for text, view in texts.items() if re.search("[A-Za-z]{2}", typed.sub("", KEPT.sub("", text)))
    }
    assert english == {}
    assert len({view for view, _ in pages}) > 40


def test_a_refusal_gives_roles_in_russian(api):
    player = Reader(as_player(api, api.players("Ann")[0]), "staff")
    assert "Для этого нужна одна из ролей: Администратор" in in_russian(player).read("/club/tokens", 403)
