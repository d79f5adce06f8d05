"""A new page cannot go without its look in a browser."""

import re
from pathlib import Path

import pytest

from service.app import create_app
from service.usecases.installation import Installation

FILES = {"site.download", "audit.download", "personal.statement_file", "seasons.download", "years.download"}
REDIRECTS = {"books.find_statement", "demo.welcome", "personal.enter"}


def test_some_test_finds_each_page_usable(tmp_path):
    """`must_be_usable` fails on any page but that of the view which it is given, so its calls can be trusted."""
    with Installation(tmp_path) as installation:
        rules = [rule for rule in create_app(installation).url_map.iter_rules() if "GET" in rule.methods]
    views = {rule.endpoint.replace("_page.", ".") for rule in rules if "_page." in rule.endpoint}
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    looked_at = set(re.findall(r'\.must_be_usable\(\s*"([\w.]+)"', tests))

    assert {view for view in views - looked_at if not view.endswith(".poll")} == FILES | REDIRECTS


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("<button></button>", "button-name"),
        ("<font color='#1a1a1a'>Lost in the dark</font>", "color-contrast"),
        ("<hr width='400'>", "sideways"),
    ],
)
def test_a_faulty_page_is_not_found_usable(device, club, fault, complaint):
    phone = device().open(f"/{club.club}/")
    phone.page.evaluate("(fault) => document.querySelector('main').insertAdjacentHTML('afterend', fault)", fault)
    with pytest.raises(AssertionError, match=complaint):
        phone.must_be_usable("entrance.home")
