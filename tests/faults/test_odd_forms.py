"""Every form of the pages, sent as it stands but for an odd value or two, and every link likewise."""

import inspect
import re
from collections import Counter, defaultdict, deque
from contextlib import suppress
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import parse_qsl, urlsplit

from werkzeug.exceptions import HTTPException

from tests.faults.busy_club import BusyClub, in_sending_order
from tests.faults.effort import SOAK, times
from tests.support.access import PASSWORD
from tests.support.pages import Reader, csrf_token

ODD = [
    *("", " ", "\0", "a\0b", "\r\nX: y", "\u202e", "é♠😀", "x" * 20_000, "<b>'\"{0}%s", "../..", "²", "٣", "ß"),
    *("0", "1", "2", "-1", "1.5", "1,5", "1e9", "nan", "2147483648", "9" * 12, "9" * 15, "-" + "9" * 15, "9" * 5000),
    *("0001-01-01", "9999-12-31", "2026-02-30", "2026-03-14", "25:61", "1:2:3", "1 2", "on"),
    *("null", "[]", "{}", "[1]", "[{}]", "[null]", '{"type": []}', '{"type": "end"}', '[{"step": 0}]', "[" * 2000),
]
FILLERS = {"date": "2026-03-14", "password": PASSWORD}
PAGES_OF_A_KIND = times(2, 8)


class Markup(HTMLParser):
    """A page's links, and its forms with the values that each field offers."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.links, self.forms, self._fields, self._menu = address, [], [], defaultdict(list), None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if "formaction" in given:
            self.forms.append((given.get("formmethod", self.forms[-1][0]).upper(), given["formaction"], self._fields))
        if tag == "a" and given.get("href", "").startswith("/"):
            self.links.append(given["href"])
        elif tag == "form":
            self._fields = defaultdict(list)
            self.forms.append((given.get("method", "get").upper(), given.get("action") or self.address, self._fields))
        elif tag == "select":
            self._menu = given.get("name")
        elif tag == "option" and self._menu:
            self._fields[self._menu].append(given.get("value") or "")
        elif tag in ("input", "textarea", "button") and "name" in given:
            filler = FILLERS.get(given.get("type"), "3")
            self._fields[given["name"]].append(given.get("value") or (filler if "required" in given else ""))
            if given.get("type") == "checkbox":
                self._fields[given["name"]].append("")


class Visit:
    def __init__(self, club, random):
        self.club, self.random, self.app = club, random, club.api.app
        self.rules = [rule for rule in self.app.url_map.iter_rules() if "_page." in rule.endpoint]
        self.client, self.faults, self.statuses = Reader(club.api).client, [], Counter()
        self.csrf = csrf_token(self.client)
        self.forms = defaultdict(list)  # by method and endpoint

    def crawl(self):
        queue, seen = deque(self._address(rule) for rule in self.rules if "GET" in rule.methods), defaultdict(set)
        queue += [f"/{self.club.api.club}/tables/{table}/correct" for table in self.club.rest]
        while queue:
            address = queue.popleft()
            fields = {name: [value] for name, value in parse_qsl(urlsplit(address).query)}
            alike = seen[self._note("GET", address, fields), *sorted(fields)]
            if address not in alike and len(alike) < PAGES_OF_A_KIND:
                alike.add(address)
                links = self._read(address, self._send("GET", address)).links
                queue += self.random.sample(links, len(links))

    def send_oddly(self, method, rule):
        """Scripts add fields that no markup shows, so a word from the view's own source may be sent as well."""
        random = self.random
        address, offered = random.choice(self.forms[method, rule.endpoint] or [(self._address(rule), {})])
        fields = {name: random.choice(values) for name, values in offered.items()}
        fields = {name: value for name, value in fields.items() if value}
        words = re.findall(
            r'\("(\w+)"[,)]', inspect.getsource(inspect.getmodule(self.app.view_functions[rule.endpoint]))
        )
        if not offered:
            fields = {word: self._odd() for word in words if random.random() < 0.8}
        names = sorted(offered.keys() - {"csrf", "key", "form"})
        for _ in range(random.choice([1, 1, 2])):
            name = random.choice((names if random.random() < 0.8 else words) or words or ["back"])
            fields[name] = self._odd() if random.random() < 0.9 else [self._odd(), self._odd()]
        if method == "GET":
            return self._send(method, urlsplit(address).path, query_string=fields)
        if "file" in offered:
            fields["file"] = BytesIO(random.choice(ODD).encode()), random.choice(["a.csv", "a.pbn", "é"])
        reply = self._send(method, address, data=fields | {"csrf": self.csrf, "key": str(random.random())})
        # Some forms appear only on a preview, or once another form has been sent.
        following = urlsplit(reply.location or "")._replace(fragment="").geturl()
        if SOAK and following.startswith(f"/{self.club.api.club}/"):
            self._read(following, self._send("GET", following))
        elif reply.status_code == 200:
            self._read(address, reply)
        return reply

    def _read(self, address, reply):
        page = Markup(address, reply.text if reply.mimetype == "text/html" else "")
        for form in page.forms:
            self._note(*form)
        return page

    def _odd(self):
        if self.random.random() < 0.8:
            return self.random.choice(ODD)
        return self.club.pick(self.random, self.random.choice(["player", "player", "table", "night", "game"]))

    def _send(self, method, address, **sent):
        api = self.club.api
        self.client.set_cookie("staff", api.token, path=f"/{api.club}")
        self.client.set_cookie("player", self.club.player.token, path=f"/{api.club}")
        reply = self.client.open(address, method=method, buffered=True, **sent)
        self.statuses[reply.status_code] += 1
        if reply.status_code >= 500:
            self.faults.append(re.sub(r"(.)\1{20,}", r"\1...", f"{method} {address} {sent!a}"))
        if address.endswith(("/sign-out", "/revocation")):
            self.club.sign_in_again()
        return reply

    def _note(self, method, address, fields):
        with suppress(HTTPException):
            endpoint, _ = self.app.url_map.bind("localhost").match(urlsplit(address).path, method)
            self.forms[method, endpoint].append((address.partition("#")[0], fields))
            return endpoint
        return None

    def _address(self, rule):
        fixed = {"club": self.club.api.club, "suffix": "csv", "secret": "unknown", "token": self.club.player.token}
        values = {
            name: fixed.get(name) or self.club.pick_for(self.random, name, rule.rule) for name in sorted(rule.arguments)
        }
        return rule.build(values)[1]


def test_no_odd_value_in_a_form_or_a_link_gets_a_5xx(installation, app, random, report):
    faults, statuses, accepted = [], Counter(), set()
    for number in range(times(1, 6)):
        visit = Visit(BusyClub(installation, f"club-{number}", app, random.random()), random)
        visit.crawl()
        routes = [(method, rule) for rule in visit.rules for method in ("GET", "POST") if method in rule.methods]
        sends = [route for _ in range(times(3, 8)) for route in random.sample(routes, len(routes))]
        for method, rule in in_sending_order(sends, number, lambda route: route[1].rule):
            if visit.send_oddly(method, rule).status_code < 400 and method == "POST":
                accepted.add(rule.endpoint)
        audit = visit.club.api.get("/audit")
        faults += visit.faults + [str(finding) for finding in audit["findings"] if finding["severity"] == "error"]
        statuses += visit.statuses

    forms = sum(method == "POST" for method, _ in routes)
    report(f"{statuses.total()} requests {dict(sorted(statuses.items()))}; {len(accepted)} of {forms} forms accepted")
    print("Never accepted:", *sorted({rule.endpoint for how, rule in routes if how == "POST"} - accepted), sep="\n")
    assert not faults, "\n".join(faults)
    assert len(accepted) > forms * times(0.3, 0.7), "too few forms get past the first refusal"
